"""What a link was doing at each instant, for a packet that waited in it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent, RadioState, Transmission
from nbsim.radio.carrier import CONTROL_TO_DATA_MS, UPLINK_TO_CONTROL_MS
from nbsim.radio.downlink import Downlink
from nbsim.simulation.clock import SimpyClock
from nbsim.study.explain.story import Story, start_us, stop_us
from nbsim.study.explain.waits import Stretch, Wait
from nbsim.transport.plain_link import PlainLinkSettings, PlainNetwork

# The least gap of TS 36.213 16.4.2. A longer one is the scheduler's choice.
_DOWNLINK_TO_ACK_MS = 12
_STATES = {
    RadioState.QUEUED: Wait.QUEUE,
    RadioState.ACCESS: Wait.ACCESS,
    RadioState.IDLE: Wait.ACCESS,  # waiting to be paged
}


class Stay(NamedTuple):
    """From when a packet was handed to the link until the link was done with it."""

    entered_us: int
    left_us: int


class Timeline:
    """Layers of stretches, of which the first that covers an instant names it."""

    def __init__(self, layers: Iterable[Iterable[Stretch]], is_anchor: bool = False) -> None:
        self._layers = [sorted(layer) for layer in layers]
        self._downlink = Downlink(is_anchor)

    def spent_us(self, from_us: int, to_us: int, depth: int = 0) -> Counter[Wait]:
        spent: Counter[Wait] = Counter()
        if from_us >= to_us:
            return spent
        if depth == len(self._layers):  # the packet is ready, and nothing is on the air for it
            return Counter({Wait.GRANT: to_us - from_us})
        layer = self._layers[depth]
        first = max(0, bisect_right(layer, from_us, key=lambda each: each.start_us) - 1)
        for stretch in map(layer.__getitem__, range(first, len(layer))):
            if stretch.start_us >= to_us:
                break
            start, stop = max(stretch.start_us, from_us), min(stretch.stop_us, to_us)
            if start < stop:
                spent.update(self.spent_us(from_us, start, depth + 1))
                used_us = stop - start
                if stretch.is_downlink:
                    used_us = self._valid_us(stop) - self._valid_us(start)
                spent[stretch.wait] += used_us
                spent[Wait.GAPS] += stop - start - used_us
                from_us = stop
        spent.update(self.spent_us(from_us, to_us, depth + 1))
        return spent

    def _valid_us(self, time_us: int) -> int:
        """How much of the time until now lay in valid downlink subframes."""
        time_ms, rest_us = divmod(time_us, US_PER_MS)
        before, after = self._downlink.index(time_ms), self._downlink.index(time_ms + 1)
        return before * US_PER_MS + (after - before) * rest_us


class LinkTime(NamedTuple):
    stays: dict[Side, dict[Packet, Stay]]
    """Each sender's packets, in order. The rest of a packet's way is the backhaul."""
    timelines: dict[Side, Timeline]


def link_time(story: Story) -> LinkTime:
    return _on_a_plain_link(story, story.plan.link) if story.plan.link else _on_a_cell(story)


def _on_a_plain_link(story: Story, link: PlainLinkSettings) -> LinkTime:
    """Replays all devices' packets, since lost ones take their time and leave no arrival."""
    network = PlainNetwork(SimpyClock(), link)
    free_us = dict.fromkeys(Side, 0)
    stays: dict[Side, dict[Packet, Stay]] = {side: {} for side in Side}
    sending: dict[Side, list[Stretch]] = {side: [] for side in Side}
    for event in story.run.trace:
        if isinstance(event, PacketEvent) and event.what == "sent":
            turn_us = max(free_us[event.sender], event.time_us)
            left_us = free_us[event.sender] = turn_us + network.airtime_us(event.packet)
            if event.packet in story.sent_us:
                stays[event.sender][event.packet] = Stay(event.time_us, left_us)
                sending[event.sender].append(Stretch(turn_us, left_us, Wait.AIRTIME))
    return LinkTime(stays, {side: Timeline([sending[side]]) for side in Side})


def _on_a_cell(story: Story) -> LinkTime:
    backhaul_us = round(story.plan.cell.backhaul_ms * US_PER_MS)
    stays: dict[Side, dict[Packet, Stay]] = {side: {} for side in Side}
    for event in story.of(PacketEvent):
        if event.what == "sent":
            left_us = story.arrived_us.get(event.packet, story.slept_us + backhaul_us)
            stays[event.sender][event.packet] = (
                Stay(event.time_us, left_us - backhaul_us)
                if event.sender is Side.CLIENT
                else Stay(event.time_us + backhaul_us, left_us)
            )
    transmissions = sorted(story.of(Transmission), key=start_us)
    data = [each for each in transmissions if each.purpose == "data"]
    is_anchor = all(each.carrier == 0 for each in transmissions)
    again = {event.exchange for event, _ in story.blocks if event.attempt > 1}
    layers = [
        [Stretch(*spell, wait) for state, wait in _STATES.items() for spell in story.spells(state)],
        [part for each in data for part in _copies(each, each.exchange in again, is_anchor)],
        _gaps(data, min(story.plan.cell.uplink_delays_ms) - 1),
        _requests(transmissions, story.woke_us),
    ]
    # A device is half duplex: what it does in one direction holds up the other as well.
    return LinkTime(stays, dict.fromkeys(Side, Timeline(layers, is_anchor)))


def _copies(transmission: Transmission, is_again: bool, is_anchor: bool) -> Iterator[Stretch]:
    """The first copy is airtime. The others are repetitions, as is all of a second attempt."""
    is_downlink = transmission.channel in ("NPDCCH", "NPDSCH")
    frame = Downlink(is_anchor and is_downlink)
    first_ms = 0 if is_again else transmission.airtime_ms // transmission.repetitions
    for start_ms, stop_ms in transmission.spans_ms:
        first = frame.index(start_ms)
        turn_ms = min(frame.time_ms(first + first_ms), stop_ms)
        first_ms -= frame.index(turn_ms) - first
        yield Stretch(start_ms * US_PER_MS, turn_ms * US_PER_MS, Wait.AIRTIME, is_downlink)
        yield Stretch(turn_ms * US_PER_MS, stop_ms * US_PER_MS, Wait.REPETITIONS, is_downlink)


def _gaps(data: list[Transmission], control_to_uplink_ms: int) -> Iterator[Stretch]:
    """The pauses that the standard demands. An uplink burst also pauses for others' preambles."""
    channels = defaultdict(set)
    for each in data:
        channels[each.exchange].add(each.channel)
    covered_us = 0
    for each in data:
        gap_ms = {
            "NPDCCH": CONTROL_TO_DATA_MS
            if "NPDSCH" in channels[each.exchange]
            else control_to_uplink_ms,
            "NPDSCH": _DOWNLINK_TO_ACK_MS,
        }.get(each.channel)
        from_us = max(covered_us, start_us(each) if gap_ms is None else stop_us(each))
        to_us = stop_us(each) + (gap_ms or UPLINK_TO_CONTROL_MS) * US_PER_MS
        if from_us < to_us:
            yield Stretch(from_us, to_us, Wait.GAPS)
            covered_us = to_us


def _requests(transmissions: list[Transmission], woke_us: int) -> Iterator[Stretch]:
    """Random access, with the wait for each of its transmissions."""
    quiet_since_us = woke_us
    for each in transmissions:
        if each.purpose == "access" and quiet_since_us < stop_us(each):
            yield Stretch(quiet_since_us, stop_us(each), Wait.REQUEST)
        quiet_since_us = max(quiet_since_us, stop_us(each))
