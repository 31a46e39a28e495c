"""The rules that hold on both radios, from the trace alone. Each gives a frame that breaks it."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from nbsim.core.steps import Side
from nbsim.core.trace import TracedConnection, of_kind
from nbsim.radio.lpwan.events import Frame
from nbsim.radio.lpwan.settings import LpwanSettings
from nbsim.radio.technology import TracedRun, Violation

Problems = Iterator[tuple[Frame, str]]


class Frames:
    """Of one run, in the order of their starts."""

    def __init__(self, run: TracedRun) -> None:
        self.run = run
        everything = sorted(of_kind(Frame, run.trace), key=lambda frame: frame.time_us)
        self.up, self.down = ([each for each in everything if each.sender is side] for side in Side)
        self.by_device: dict[int, list[Frame]] = defaultdict(list)
        for frame in everything:
            self.by_device[frame.device].append(frame)


def violations(cell: LpwanSettings, frames: Frames, own: Problems) -> Iterator[Violation]:
    """With those of the radio's `own` rules."""
    problems = [*own, *_collisions(cell, frames.up), *_overlaps(frames.down, "the gateway")]
    for sent in frames.by_device.values():
        problems += _overlaps(sent, "the device")
    for frame, problem in problems:
        yield Violation(
            frame.time_us / 1000, "frames", f"a frame of device {frame.device} {problem}"
        )
    for device, connections in frames.run.connections.items():
        for each in connections:
            for problem in _totals(each):
                yield Violation(each.wake.time_us / 1000, "frames", f"device {device} {problem}")


def length_us(frame: Frame) -> int:
    return frame.end_us - frame.time_us


def over_duty_cycle(frames: Sequence[Frame], share: float, by: str) -> Problems:
    """`frames` are those of one sender in one band."""
    if by == "hour" and share < 1:
        yield from over_limit(frames, map(length_us, frames), share * 3.6e9, 3600, "duty cycle")
    if by == "frame":
        for before, frame in pairwise(frames):
            if frame.time_us - before.time_us < length_us(before) / share - 1:
                yield frame, "breaks the duty cycle"


def over_limit(
    frames: Sequence[Frame], amounts: Iterable[int], most: float, period_s: int, name: str
) -> Problems:
    totals, ends_us = [0, *accumulate(amounts)], [frame.end_us for frame in frames]
    for index, frame in enumerate(frames):
        first = bisect_right(ends_us, frame.time_us - period_s * 1_000_000)
        if totals[index + 1] - totals[first] > most and totals[index] - totals[first] > 0:
            yield frame, f"breaks the {name}"


def overlapping(frames: Sequence[Frame]) -> Iterator[tuple[Frame, Frame, int]]:
    """Each pair, in both orders, with the time that they share."""
    on_air: list[Frame] = []
    for frame in frames:
        on_air = [other for other in on_air if other.end_us > frame.time_us]
        for other in on_air:
            shared_us = min(frame.end_us, other.end_us) - frame.time_us
            yield from ((frame, other, shared_us), (other, frame, shared_us))
        on_air.append(frame)


def _overlaps(frames: Sequence[Frame], owner: str) -> Problems:
    return ((frame, f"overlaps another of {owner}") for frame, _, _ in overlapping(frames))


def _collisions(cell: LpwanSettings, uplinks: Sequence[Frame]) -> Problems:
    alike: dict[Frame, float] = {}  # the energy of its like, as a share of its own
    for frame, other, shared_us in overlapping(uplinks):
        if frame.channel == other.channel:
            share = (
                shared_us
                / length_us(frame)
                * 10 ** ((other.received_dbm - frame.received_dbm) / 10)
            )
            is_alike = frame.spreading_factor == other.spreading_factor
            alike[frame] = alike.get(frame, 0) + share * is_alike
    capture_db = math.inf if cell.capture_db is None else cell.capture_db
    for frame in uplinks:
        if frame.fate == "collided" and frame not in alike:
            yield frame, "collides with nothing"
        if frame.fate == "heard" and alike.get(frame, 0) > 1.000001 * 10 ** (-capture_db / 10):
            yield frame, "survives a collision"


def _totals(connection: TracedConnection) -> Iterator[str]:
    heard_bytes, airtime_us = Counter[object](), dict.fromkeys(Side, 0)
    for frame in connection.of(Frame):
        airtime_us[frame.sender] += length_us(frame)
        if frame.cargo.purpose != "copy":
            was_heard = False
        if frame.fate == "heard" and not was_heard:
            was_heard = True
            heard_bytes[frame.cargo.packet] += frame.cargo.size_bytes
    for packet in connection.arrived_us:
        if heard_bytes[packet] < packet.payload_bytes:
            yield f"gets {packet.payload_bytes} bytes across in {heard_bytes[packet]}"
    time = connection.sleep.usage.radio_time
    if not time or [sum(time.sending_us.values()), time.receiving_us] != [*airtime_us.values()]:
        yield "meters other times than those of its frames"
