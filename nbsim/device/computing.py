"""How long each side computes around each step of an exchange."""

from dataclasses import dataclass
from itertools import chain

from nbsim.core.steps import Exchange, Side, Step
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


def plan_computing(exchange: Exchange, processors: dict[Side, Processor]) -> Computing:
    missing: dict[Side, dict[str, None]] = {}
    caveats: dict[str | None, None] = {}

    def time_us(side: Side, step: Step) -> int:
        total_us = processors[side].records_us(step.records)
        for operation in step.before_sending if side is step.sender else step.on_arrival:
            figure_us = processors[side].time_us(operation)
            if figure_us is None:
                missing.setdefault(side, {})[f"{operation.algorithm} ({operation.name})"] = None
            caveats[processors[side].caveat(operation.algorithm)] = None
            total_us += figure_us or 0
        return total_us

    steps = exchange.steps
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
    own = (step.before_sending if step.sender is Side.CLIENT else step.on_arrival for step in steps)
    memory = memory_needed(processors[Side.CLIENT], chain.from_iterable(own))
    return Computing(
        tuple(before_sending_us), tuple(on_arrival_us), tuple(missing), tuple(notes), memory
    )
