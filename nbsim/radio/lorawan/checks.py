"""LoRaWAN's own rules, from the trace alone."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from nbsim.core.steps import Side
from nbsim.radio.lorawan.settings import LoRaWanSettings
from nbsim.radio.lpwan import checks
from nbsim.radio.lpwan.events import Frame
from nbsim.radio.technology import TracedRun, Violation


def check(cell: LoRaWanSettings, run: TracedRun) -> Iterator[Violation]:
    frames = checks.Frames(run)
    return checks.violations(cell, frames, _problems(cell, frames))


def _problems(cell: LoRaWanSettings, frames: checks.Frames) -> checks.Problems:
    in_second: set[Frame] = set()
    for own in frames.by_device.values():
        uplinks = [frame for frame in own if frame.sender is Side.CLIENT]
        yield from checks.over_duty_cycle(uplinks, cell.duty_cycle, cell.duty_cycle_by)
        for before, frame in pairwise(own):
            window = (frame.time_us - before.end_us) / 1e6 - cell.rx1_delay_s + 1
            factors = {1.0: before.spreading_factor, 2.0: cell.rx2_spreading_factor}
            if frame.sender is Side.CLIENT:
                if before.sender is Side.CLIENT and window <= 2:
                    yield frame, "does not wait for the receive windows"
            elif (before.sender, before.fate) != (Side.CLIENT, "heard"):
                yield frame, "answers no uplink"
            elif factors.get(window) != frame.spreading_factor:
                yield frame, "misses both receive windows"
            elif window == 2:
                in_second.add(frame)
    for is_second, share in ((False, cell.duty_cycle), (True, cell.downlink_duty_cycle)):
        band = [frame for frame in frames.down if (frame in in_second) == is_second]
        yield from checks.over_duty_cycle(band, share, cell.duty_cycle_by)
    heard = [frame for frame in frames.up if frame.fate == "heard"]
    beside = Counter[Frame]()
    for frame, other, _ in checks.overlapping(sorted(heard + frames.down, key=lambda f: f.time_us)):
        if other.sender is not frame.sender:
            yield frame, "needs a gateway that sends and receives at once"
        beside[frame] += other.time_us <= frame.time_us
    yield from (
        (each, "finds no demodulator") for each in heard if beside[each] >= cell.demodulators
    )
    for frame in frames.up + frames.down:
        yield from _form(cell, frame)


def _form(cell: LoRaWanSettings, frame: Frame) -> checks.Problems:
    factor, is_up = frame.spreading_factor or 0, frame.sender is Side.CLIENT
    khz, limits = (125, cell.uplink_bytes) if is_up else (cell.downlink_khz, cell.downlink_bytes)
    is_slow = (factor, khz) in ((11, 125), (12, 125), (12, 250))
    nibbles = 2 * (frame.cargo.size_bytes + 13) - factor + (11 if is_up else 7)
    symbols = 20.25 + 5 * math.ceil(nibbles / (factor - 2 * is_slow))
    if checks.length_us(frame) != symbols * 2**factor * 1000 / khz:
        yield frame, "has the wrong airtime"
    if frame.cargo.size_bytes > limits[factor - 7]:
        yield frame, "is too long for its spreading factor"
