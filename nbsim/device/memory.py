"""The RAM and code that a device's public-key operations need."""

from collections.abc import Iterable
from dataclasses import dataclass

from nbsim.core.steps import Operation
from nbsim.device.processor import Processor


@dataclass(frozen=True, slots=True)
class Memory:
    """The TLS library's own code and buffers come on top. None: an algorithm has no figure."""

    ram_bytes: int | None
    code_bytes: int | None
    without_ram_figure: tuple[str, ...]
    without_code_figure: tuple[str, ...]


def memory_needed(processor: Processor, operations: Iterable[Operation]) -> Memory:
    """Operations run one at a time, so RAM is that of the largest. Code adds up by algorithm."""
    # Parsing a certificate is the TLS library's work.
    used = [each for each in operations if each.name != "parse_certificate"]
    ram = {each: processor.bytes_for(each.algorithm, each.name) for each in used}
    code = {each.algorithm: processor.bytes_for(each.algorithm, "code") for each in used}
    without_ram = tuple(dict.fromkeys(each.algorithm for each in ram if ram[each] is None))
    without_code = tuple(algorithm for algorithm in code if code[algorithm] is None)
    return Memory(
        ram_bytes=None if without_ram else max(filter(None, ram.values()), default=0),
        code_bytes=None if without_code else sum(filter(None, code.values())),
        without_ram_figure=without_ram,
        without_code_figure=without_code,
    )
