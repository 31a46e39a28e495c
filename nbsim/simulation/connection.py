"""One connection: both sides take their steps, over a transport, over a link."""

from collections.abc import Callable
from dataclasses import dataclass

from nbsim.core.clock import Clock, microseconds
from nbsim.core.link import Link, LinkUser, Packet
from nbsim.core.randomness import Streams
from nbsim.core.steps import SIDES, Side
from nbsim.core.trace import ComputingEvent, PacketEvent, StepEvent, Trace
from nbsim.simulation.plan import GroupPlan, Visit
from nbsim.transport.interface import StepListener, StepTransport
from nbsim.transport.tcp.steps import StepsOverTcp
from nbsim.transport.udp import StepsOverUdp


@dataclass(slots=True)
class Party:
    """One side: the steps that it has yet to take, its processor, and what it has sent."""

    steps_left: list[int]
    """The next one is last."""
    ready_us: int | None = None
    busy_until_us: int = 0
    computing_us: int = 0
    packets: int = 0
    wire_bytes: int = 0
    retransmissions: int = 0
    resent_bytes: int = 0
    data_bytes: int = 0
    """In the first copy of each packet that has data; `header_bytes` is the rest of those."""
    header_bytes: int = 0

    def count(self, packet: Packet) -> None:
        self.packets += 1
        self.wire_bytes += packet.size_bytes
        if packet.resent:
            self.retransmissions += 1
            self.resent_bytes += packet.size_bytes
        elif packet.payload_bytes:
            self.data_bytes += packet.payload_bytes
            self.header_bytes += packet.size_bytes - packet.payload_bytes


class Connection(LinkUser, StepListener):
    """From a wake-up to the next sleep. It is the user of both a link and a transport."""

    def __init__(
        self,
        clock: Clock,
        device: int,
        group: GroupPlan,
        visit: Visit,
        link: Link,
        streams: Streams,
        trace: Trace,
        on_end: Callable[["Connection"], None],
    ) -> None:
        self.device = device
        self.group = group
        self.visit = visit
        self.link = link
        self._clock = clock
        self._streams = streams
        self._trace = trace
        self._on_end = on_end
        self._steps = visit.exchange.steps
        self.parties = {
            side: Party([i for i, step in enumerate(self._steps) if step.sender is side][::-1])
            for side in SIDES
        }
        self.woke_us = clock.now_us
        self.arrived_us: dict[int, int] = {}
        self.handshake_us: int | None = None
        self.may_send_us: int | None = None
        self.done_us: int | None = None
        self.failure: str | None = None
        self._handshake_steps_left = visit.exchange.handshake_steps
        self._transport: StepTransport | None = None
        self._is_over = False

    def start(self) -> None:
        if timeout_s := self.group.devices.timeout_s:
            self._clock.call_at(self.woke_us + microseconds(timeout_s), self._time_out)
        self.link.open(self)

    def drop(self, cause: str) -> None:
        if not self._is_over:
            self._stop(cause)
            self._is_over = True
            self.link.abort()

    # What the link reports.

    def link_up(self, idle_clock: Clock | None = None) -> None:
        transport, exchange = self.group.transport, self.visit.exchange
        idle_clock = idle_clock or self._clock
        clock = idle_clock if transport.settings.timers_wait_for_link else self._clock
        if exchange.transport == "tcp":
            self._transport = StepsOverTcp(clock, transport, exchange, self)
        else:
            self._transport = StepsOverUdp(
                clock, transport, exchange, self, self._streams, idle_clock
            )
        self._transport.open(self.link.usage.search_us)

    def receive(self, sender: Side, packet: Packet) -> None:
        if self._trace is not None:
            self._trace.append(
                PacketEvent(self._clock.now_us, self.device, "arrived", sender, packet)
            )
        if self._transport:
            self._transport.receive(sender, packet)

    def link_failed(self, cause: str) -> None:
        self._stop(cause)
        self._is_over = True

    def link_closed(self) -> None:
        self._is_over = True
        self._on_end(self)

    # What the transport reports.

    def send_packet(self, sender: Side, packet: Packet) -> None:
        if self._transport is None:
            return
        self.parties[sender].count(packet)
        if self._trace is not None:
            self._trace.append(PacketEvent(self._clock.now_us, self.device, "sent", sender, packet))
        self.link.send(sender, packet)

    def side_ready(self, side: Side) -> None:
        self.parties[side].ready_us = self._clock.now_us
        if side is Side.CLIENT:
            if self.visit.exchange.ready_step is None:
                self.may_send_us = self._clock.now_us
            if not (self.visit.exchange.handshake_steps or self.visit.exchange.is_open):
                self.handshake_us = self._clock.now_us
        self._take_steps(side)
        self._close_if_done()

    def step_arrived(self, step: int) -> None:
        exchange, now_us = self.visit.exchange, self._clock.now_us
        self.arrived_us[step] = now_us
        if self._trace is not None:
            self._trace.append(StepEvent(now_us, self.device, "arrived", step))
        if step < exchange.handshake_steps:
            self._handshake_steps_left -= 1
            if not self._handshake_steps_left:
                self.handshake_us = now_us
        receiver = self._steps[step].sender.peer
        understood_us = self._compute(receiver, self.visit.computing.on_arrival_us[step])
        if step == exchange.ready_step and receiver is Side.CLIENT:
            self.may_send_us = understood_us
        self._take_steps(receiver)
        self._close_if_done()

    def transport_closed(self) -> None:
        if self._transport:
            self._stop(None)
            self.link.close()

    def transport_failed(self, cause: str) -> None:
        self.drop(cause)

    # The steps.

    def _take_steps(self, side: Side) -> None:
        party = self.parties[side]
        while party.steps_left and party.ready_us is not None:
            waits_for = self._steps[party.steps_left[-1]].waits_for
            if waits_for is not None and waits_for not in self.arrived_us:
                break
            step = party.steps_left.pop()
            computed_us = self._compute(side, self.visit.computing.before_sending_us[step])
            self._clock.call_at(computed_us + self._steps[step].delay_us, self._send_step, step)

    def _compute(self, side: Side, duration_us: int) -> int:
        """Keeps a side's processor busy, and says when it is free again."""
        party = self.parties[side]
        start_us = max(party.busy_until_us, self._clock.now_us)
        party.busy_until_us = start_us + duration_us
        party.computing_us += duration_us
        if duration_us and self._trace is not None:
            self._trace.append(ComputingEvent(start_us, self.device, side, duration_us))
        return party.busy_until_us

    def _send_step(self, step: int) -> None:
        if self._transport is None:
            return
        if step == self.visit.exchange.ready_step and self._steps[step].sender is Side.CLIENT:
            self.may_send_us = self._clock.now_us
        if self._trace is not None:
            self._trace.append(StepEvent(self._clock.now_us, self.device, "sent", step))
        self._transport.send_step(step)

    def _close_if_done(self) -> None:
        if self.done_us is None and len(self.arrived_us) == len(self._steps):
            self.done_us = self._clock.now_us
            self._clock.call_at(self._compute(Side.CLIENT, 0), self._close)

    def _close(self) -> None:
        if self._transport:
            self._transport.close()

    def _time_out(self) -> None:
        if self.done_us is None:
            self.drop("timeout")

    def _stop(self, cause: str | None) -> None:
        if self.done_us is None:
            self.failure = cause
        if self._transport:
            self._transport.stop()
            self._transport = None
