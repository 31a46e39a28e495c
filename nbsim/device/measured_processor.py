"""A processor model from the timings of this machine."""

import yaml

from nbsim.crypto.timing import Benchmark
from nbsim.device.processor import ANY_ALGORITHM

FIRST_LINE = "# Mean CPU time of each operation on one core, measured by `nbsim bench`."
_PARSING_NOTE = """\
  # Assumption: 150,000 cycles at 3 GHz, after mbedTLS 2.7 (Gerasymchuk, "TLS For IoT").
"""
_PARSING_US = 50


def processor_model_text(benchmark: Benchmark) -> str:
    """The text of a model file, which a scenario can name as a `processor`."""
    means_us: dict[str, dict[str, float]] = {}
    for timing in benchmark.timings:
        means_us.setdefault(timing.algorithm, {})[timing.operation] = timing.mean_us
    description = f"{benchmark.machine}, with {benchmark.libraries}"
    return (
        f"{FIRST_LINE}\n"
        + yaml.safe_dump({"description": description}, width=100)
        + yaml.safe_dump({"time_us": means_us}, default_flow_style=None, sort_keys=False, width=100)
        + f"{_PARSING_NOTE}  {ANY_ALGORITHM}: {{parse_certificate: {_PARSING_US}}}\n"
    )
