"""The messages of a connection, in the order in which they arrived."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Datagram, Packet, Segment
from nbsim.core.steps import Exchange, Side
from nbsim.core.trace import ComputingEvent, PacketEvent
from nbsim.radio.account import Rung
from nbsim.study.explain.story import Story


def ladder(story: Story) -> list[Rung]:
    """Their times count from the wake-up."""

    def place(rung: Rung) -> int:
        return story.account.missed_us(rung.sent_us) if rung.arrived_us is None else rung.arrived_us

    rungs = sorted([*story.account.signalling(), *_packets(story), *_work(story)], key=place)
    return [
        replace(
            rung,
            sent_us=rung.sent_us - story.woke_us,
            arrived_us=None if rung.arrived_us is None else rung.arrived_us - story.woke_us,
        )
        for rung in rungs
    ]


def folded(rungs: list[Rung]) -> list[Rung]:
    """One rung for each flight, and one for each kind of message that came beside it."""
    merged: dict[object, Rung] = {}
    phase = -1
    for rung in rungs:
        if rung.step is not None and not rung.resent:
            phase = max(phase, rung.step)
        what = (rung.names, phase) if rung.step is None else rung.step
        key = (rung.kind, rung.sender, rung.resent, rung.arrived_us is None, what)
        first = merged.get(key)
        merged[key] = rung if first is None else _joined(first, rung)
    return list(merged.values())


def _joined(first: Rung, later: Rung) -> Rung:
    return replace(
        first,
        names=tuple(dict.fromkeys(first.names + later.names)),
        arrived_us=later.arrived_us,
        payload_bytes=first.payload_bytes + later.payload_bytes,
        count=first.count + later.count,
    )


def _packets(story: Story) -> Iterator[Rung]:
    contents = Contents(story.group.exchange)
    for event in story.traced.of(PacketEvent):
        if event.what == "sent":
            packet = event.packet
            step, names = contents.of(event.sender, packet)
            yield Rung(
                "transport" if step is None else "data",
                event.sender,
                names,
                event.time_us,
                story.traced.arrived_us.get(packet),
                packet.payload_bytes,
                packet.resent,
                step,
            )


def _work(story: Story) -> Iterator[Rung]:
    for event in story.traced.of(ComputingEvent):
        if event.duration_us >= US_PER_MS:
            done_us = event.time_us + event.duration_us
            yield Rung("computing", event.side, ("computes",), event.time_us, done_us)


class Contents:
    """Says which messages a packet holds."""

    def __init__(self, exchange: Exchange) -> None:
        self._steps = exchange.steps
        self._step_starts: list[int] = []
        self._records: dict[Side, list[tuple[range, int, str]]] = {side: [] for side in Side}
        written = dict.fromkeys(Side, 0)
        for index, step in enumerate(self._steps):
            self._step_starts.append(written[step.sender])
            for record in step.records:
                place = range(written[step.sender], written[step.sender] + record.size_bytes)
                self._records[step.sender].append((place, index, record.message))
                written[step.sender] = place.stop

    def of(self, sender: Side, packet: Packet) -> tuple[int | None, tuple[str, ...]]:
        """The step in which its payload begins, if it has one, and the names of its messages."""
        if isinstance(packet, Segment):
            if not packet.payload_bytes:
                return None, (_flags(packet),)
            start = packet.sequence - 1
        else:
            assert isinstance(packet, Datagram)
            if packet.received is not None:
                return None, ("ACK of a part",)
            before = [0, *accumulate(self._steps[packet.step].datagrams_bytes)][packet.part]
            start = self._step_starts[packet.step] + before + packet.offset_bytes
        stop = start + packet.payload_bytes
        held = [
            (step, name)
            for place, step, name in self._records[sender]
            if place.start < stop and start < place.stop
        ]
        if not held:
            return None, ("empty datagram",)
        return held[0][0], tuple(dict.fromkeys(name for _, name in held))


def _flags(segment: Segment) -> str:
    if segment.syn:
        return "SYN-ACK" if segment.acknowledged else "SYN"
    return "FIN" if segment.fin else "ACK"
