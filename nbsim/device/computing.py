"""How long each side computes around each step of an exchange."""

from collections.abc import Iterator
from dataclasses import dataclass

from nbsim.core.steps import Exchange, Operation, Side, Step
from nbsim.crypto.algorithms import shipped_algorithm
from nbsim.device.memory import Memory, memory_needed
from nbsim.device.processor import Processor


@dataclass(frozen=True, slots=True)
class Computing:
    before_sending_us: tuple[int, ...]
    """For each step, on its sender's processor."""
    on_arrival_us: tuple[int, ...]
    """For each step, on its receiver's."""
    unknown: tuple[Side, ...]
    """The sides with an operation that has no figure. Their times are lower bounds."""
    notes: tuple[str, ...]
    memory: Memory
    """The device's."""


def plan_computing(
    exchange: Exchange, processors: dict[Side, Processor], ram_limit_bytes: int | None = None
) -> Computing:
    """The limit is the device's."""
    steps = exchange.steps
    work = {side: [each for step in steps for each in _work(side, step)] for side in Side}
    processors = {
        side: processor.fitted_to(work[side], ram_limit_bytes if side is Side.CLIENT else None)
        for side, processor in processors.items()
    }
    missing: dict[Side, dict[str, None]] = {}
    caveats: dict[str | None, None] = {}

    def time_us(side: Side, step: Step) -> int:
        total_us = processors[side].records_us(step.records)
        for operation in _work(side, step):
            figure_us = processors[side].time_us(operation)
            if figure_us is None:
                missing.setdefault(side, {})[f"{operation.algorithm} ({operation.name})"] = None
            caveats[processors[side].caveat(operation.algorithm)] = None
            total_us += figure_us or 0
        return total_us

    before_sending_us = [time_us(step.sender, step) for step in steps]
    on_arrival_us = [time_us(step.sender.peer, step) for step in steps]
    senders = [step.sender for step in steps[: exchange.handshake_steps]]
    for side in set(senders):
        before_sending_us[senders.index(side)] += processors[side].fixed_us(side)
    notes = [
        f"{processors[side].name} has no figure for {', '.join(names)}: "
        f"that computing is missing from the {side}'s times."
        for side, names in missing.items()
    ]
    notes += filter(None, caveats)
    memory = memory_needed(processors[Side.CLIENT], work[Side.CLIENT])
    return Computing(
        tuple(before_sending_us), tuple(on_arrival_us), tuple(missing), tuple(notes), memory
    )


def _work(side: Side, step: Step) -> Iterator[Operation]:
    """A composite signature takes the work of both its parts. A certificate is parsed once."""
    for operation in step.before_sending if side is step.sender else step.on_arrival:
        algorithm = shipped_algorithm(operation.algorithm)
        if algorithm and algorithm.parts and operation.name != "parse_certificate":
            yield from (Operation(operation.name, part.name) for part in algorithm.parts)
        else:
            yield operation
