"""Sigfox's own rules, from the trace alone."""

from collections.abc import Iterator
from dataclasses import replace

from nbsim.core.steps import Side
from nbsim.radio.lpwan import checks
from nbsim.radio.lpwan.events import Frame
from nbsim.radio.sigfox.settings import SigfoxSettings
from nbsim.radio.technology import TracedRun, Violation

_FRAME_BYTES = {0: 14, 1: 15, 4: 18, 8: 22, 12: 26}  # by the most payload


def check(cell: SigfoxSettings, run: TracedRun) -> Iterator[Violation]:
    frames = checks.Frames(run)
    return checks.violations(cell, frames, _problems(cell, frames))


def _problems(cell: SigfoxSettings, frames: checks.Frames) -> checks.Problems:
    yield from checks.over_duty_cycle(frames.down, cell.downlink_duty_cycle, cell.duty_cycle_by)
    for own in frames.by_device.values():
        messages: list[list[Frame]] = []  # each with its copies, its downlink and the confirmation
        for frame in own:
            if frame.sender is Side.CLIENT and frame.cargo.purpose not in ("copy", "confirmation"):
                if messages and frame.time_us - messages[-1][-1].end_us < cell.pause_s * 1e6 - 1:
                    yield frame, "does not keep the pause"
                messages.append([])
            messages[-1].append(frame)
            yield from _form(cell, frame)
        bursts = []  # a message's uplink frames as one, since a pause follows only the last
        for first, *rest in messages:
            yield from _sequence(cell, [first, *rest])
            more_us = sum(checks.length_us(each) for each in rest if each.sender is Side.CLIENT)
            bursts.append(replace(first, end_us=first.end_us + more_us))
        uplinks, downlinks = ([each for each in own if each.sender is side] for side in Side)
        spaced = bursts if cell.duty_cycle_by == "frame" else uplinks
        yield from checks.over_duty_cycle(spaced, cell.duty_cycle, cell.duty_cycle_by)
        firsts = [message[0] for message in messages]
        for counted, most in ((firsts, cell.uplinks_per_day), (downlinks, cell.downlinks_per_day)):
            if most != "unlimited":
                yield from checks.over_limit(counted, [1] * len(counted), most, 86_400, "quota")


def _sequence(cell: SigfoxSettings, message: list[Frame]) -> checks.Problems:
    copies, rest = message[: cell.copies], message[cell.copies :]
    if [each.cargo.purpose for each in message].count("copy") != cell.copies - 1:
        yield message[0], "has the wrong number of copies"
    elif rest:
        opens_us = copies[0].end_us + 20e6
        if all(each.fate != "heard" for each in copies):
            yield rest[0], "answers no uplink"
        if not opens_us <= rest[0].time_us < rest[0].end_us <= opens_us + 25e6:
            yield rest[0], "misses the receive window"
        if len(rest) != 1 + (rest[0].fate == "heard"):
            yield rest[0], "is not confirmed once if it arrives"


def _form(cell: SigfoxSettings, frame: Frame) -> checks.Problems:
    sizes, rate = (_FRAME_BYTES, cell.uplink_bps) if frame.sender is Side.CLIENT else ({8: 28}, 600)
    size_bytes = next((sizes[most] for most in sizes if frame.cargo.size_bytes <= most), 0)
    if abs(checks.length_us(frame) - 8e6 * size_bytes / rate) > 1:
        yield frame, "has the wrong airtime"
