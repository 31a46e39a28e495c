"""Where the time went.

Much happens at once in a handshake, so we follow its critical path backwards. The last flight
arrived in a packet; that packet was sent because another arrived, a processor finished or a timer
rang; and so on, back to the wake-up. Work beside that path held nothing up, and is not counted.
"""

from bisect import bisect_left
from collections import Counter

from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import ComputingEvent, PacketEvent, StepEvent
from nbsim.radio.account import Stay, Wait
from nbsim.study.explain.story import Story

_Moment = tuple[Side, int]
"""A side, and the index of one of its events. At -1, there is nothing further back."""


def time_spent_us(story: Story) -> dict[Wait, int]:
    """The parts add up to the time from the wake-up to `story.end_us`."""
    spent = _Path(story).follow()
    return {wait: spent[wait] for wait in Wait}


class _Path:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._stays = {side: story.account.stays(side) for side in Side}
        self._activity = {side: story.account.activity(side) for side in Side}
        self._busy_since_us = {side: _busy_since_us(self._stays[side]) for side in Side}
        self._computing = {
            side: [each for each in story.traced.of(ComputingEvent) if each.side is side]
            for side in Side
        }
        self._events = _events_by_side(story)
        self._sendings = {
            event.packet: (side, index)
            for side in Side
            for index, event in enumerate(self._events[side])
            if isinstance(event, PacketEvent) and event.what == "sent"
        }
        self._spent: Counter[Wait] = Counter()
        self._cursor_us = story.end_us  # all after it is counted
        # Until the link is up, nothing else can be what the handshake waits for.
        connected_us = story.account.connected_us
        self._floor_us = story.end_us if connected_us is None else min(connected_us, story.end_us)

    def follow(self) -> Counter[Wait]:
        side, index = self._last_arrival() if self._story.is_finished else self._last_hope()
        while index >= 0 and self._cursor_us > self._floor_us:
            side, index = self._cause(side, index)
        activity = self._activity[Side.CLIENT]
        self._spent.update(activity.spent_us(self._story.woke_us, self._floor_us))
        return self._spent

    def _last_arrival(self) -> _Moment:
        exchange = self._story.group.exchange
        timed_steps = exchange.handshake_steps or len(exchange.steps)
        arrived = [
            event.step
            for event in self._story.traced.of(StepEvent)
            if event.what == "arrived" and event.step < timed_steps
        ]
        side = exchange.steps[arrived[-1]].sender.peer if arrived else Side.CLIENT
        return side, self._trigger(side, self._story.end_us)

    def _last_hope(self) -> _Moment:
        """A handshake that failed was last waiting for the link, a processor or a timer."""
        end_us = self._story.end_us
        for side, stays in self._stays.items():
            for packet, stay in stays.items():
                if stay.left_us >= end_us:
                    return self._cross(side, packet)
        for side in Side:
            if self._computing_since_us(side, end_us) < end_us:
                return self._compute(side, end_us, len(self._events[side]))
        return self._wait_for_timer(Side.CLIENT, len(self._events[Side.CLIENT]))

    def _cause(self, side: Side, index: int) -> _Moment:
        """Counts the time between an event and its cause, and says what that was."""
        event = self._events[side][index]
        if isinstance(event, StepEvent) and event.what == "sent":
            ready_us = event.time_us - self._story.group.exchange.steps[event.step].delay_us
            self._count(Wait.BACKHAUL, ready_us)
            return self._compute(side, ready_us, index)
        if isinstance(event, PacketEvent) and event.what == "arrived":
            return self._cross(event.sender, event.packet)
        return self._wait_for_timer(side, index)

    def _wait_for_timer(self, side: Side, index: int) -> _Moment:
        """An answer leaves at the instant of its cause. Anything later has waited for a timer."""
        self._count(Wait.TIMERS, self._events[side][index - 1].time_us if index else 0)
        return side, index - 1

    def _cross(self, sender: Side, packet: Packet) -> _Moment:
        """A packet behind others of its own would have left no sooner had it come earlier."""
        self._count(Wait.BACKHAUL, self._stays[sender][packet].left_us)
        since_us = max(self._busy_since_us[sender][packet], self._floor_us)
        self._spent.update(self._activity[sender].spent_us(since_us, self._cursor_us))
        self._cursor_us = min(self._cursor_us, since_us)
        self._count(Wait.BACKHAUL, self._story.traced.sent_us[packet])
        return self._sendings[packet]

    def _compute(self, side: Side, until_us: int, index: int) -> _Moment:
        since_us = self._computing_since_us(side, until_us)
        self._count(Wait.COMPUTING, since_us)
        return side, min(self._trigger(side, since_us), index - 1)

    def _computing_since_us(self, side: Side, time_us: int) -> int:
        for event in reversed(self._computing[side]):
            if event.time_us < time_us <= event.time_us + event.duration_us:
                time_us = event.time_us
        return time_us

    def _trigger(self, side: Side, time_us: int) -> int:
        """Of packets that came in one block, the one that completed a flight, or else the first."""
        events = self._events[side]
        index = first = bisect_left(events, time_us, key=lambda event: event.time_us)
        while index < len(events) and events[index].time_us == time_us:
            if isinstance(events[index], StepEvent) and events[index].what == "arrived":
                return index
            index += 1
        return min(first, index - 1)

    def _count(self, wait: Wait, since_us: int) -> None:
        since_us = min(max(since_us, self._floor_us), self._cursor_us)
        self._spent[wait] += self._cursor_us - since_us
        self._cursor_us = since_us


def _events_by_side(story: Story) -> dict[Side, list[PacketEvent | StepEvent]]:
    """What each side sent and received, in order."""
    events: dict[Side, list[PacketEvent | StepEvent]] = {side: [] for side in Side}
    steps = story.group.exchange.steps
    for event in story.traced.events:
        if isinstance(event, PacketEvent | StepEvent) and event.what != "lost":
            sender = event.sender if isinstance(event, PacketEvent) else steps[event.step].sender
            events[sender if event.what == "sent" else sender.peer].append(event)
    return events


def _busy_since_us(stays: dict[Packet, Stay]) -> dict[Packet, int]:
    """For each packet, since when the link has held its sender's packets without a break."""
    since_us, free_us, busy = 0, -1, {}
    for packet, stay in stays.items():
        if stay.entered_us >= free_us:
            since_us = stay.entered_us
        free_us = max(free_us, stay.left_us)
        busy[packet] = since_us
    return busy
