"""Two ends on a wire of 50 ms each way, which loses the packets that a test names.

A packet is named as in "C SYN", "S 1+100" (first byte and length), "C ack 101" and "C FIN", or over
UDP as in "S 1.0" (step and part) and "C ack 1: 0 2". A prime marks one that is resent, and
"S 1.0+50'" is a piece that starts 50 bytes into its part.
"""

from nbsim.core.link import Datagram
from nbsim.core.randomness import Streams
from nbsim.core.steps import Exchange, Record, Side, Step
from nbsim.simulation.clock import SimpyClock
from nbsim.transport.settings import Transport, TransportSettings, resolve_transport
from nbsim.transport.tcp.stack import TcpStack
from nbsim.transport.tcp.steps import StepsOverTcp
from nbsim.transport.udp import StepsOverUdp

C, S = Side.CLIENT, Side.SERVER


def step(sender, size_bytes=100, waits_for=None, **fields):
    return Step(sender, (), (Record("data", size_bytes, size_bytes),), waits_for, **fields)


def name_of(sender, packet):
    if isinstance(packet, Datagram):
        what = f"{packet.step}.{packet.part}" + f"+{packet.offset_bytes}" * (
            packet.offset_bytes > 0
        )
        if packet.received is not None:
            what = f"ack {packet.step}: {' '.join(map(str, sorted(packet.received)))}"
    elif packet.syn or packet.fin:
        what = "SYN" if packet.syn else "FIN"
    elif packet.payload_bytes:
        what = f"{packet.sequence}+{packet.payload_bytes}"
    else:
        what = f"ack {packet.acknowledged}"
    return f"{'C' if sender is C else 'S'} {what}" + "'" * packet.resent


class Wire:
    def __init__(
        self,
        exchange,
        transport,
        lose=(),
        dead_from_ms=None,
        delay_ms=50,
        seed=1,
        waited_ms=0,
        lose_nth=(),
    ):
        self.clock = SimpyClock()
        self.log = []
        self.packets = {}
        self.arrived_ms = {}
        self.end = None
        self._steps, self._lose, self._dead_from_ms = exchange.steps, list(lose), dead_from_ms
        self._delay_ms = delay_ms if callable(delay_ms) else lambda now_ms: delay_ms
        self._lose_nth = lose_nth
        self._to_take = {}
        self._latest_us = {C: 0, S: 0}
        parts = (self.clock, transport, exchange, self)
        is_tcp = exchange.transport == "tcp"
        self._ends = StepsOverTcp(*parts) if is_tcp else StepsOverUdp(*parts, Streams(seed))
        self.clock.call_at(1000 * waited_ms, self._ends.open, 1000 * waited_ms)
        self.clock.run()
        assert self._lose == [], "these were never sent"

    @property
    def now_ms(self):
        return self.clock.now_us / 1000

    def times_ms(self, name):
        """When this packet and its copies were sent."""
        return [time_ms for time_ms, each in self.log if each.rstrip("'") == name]

    def sent_at(self, time_ms):
        return [name for at_ms, name in self.log if at_ms == time_ms]

    def resent(self):
        return [entry for entry in self.log if entry[1].endswith("'")]

    def send_packet(self, sender, packet):
        name = name_of(sender, packet)
        self.log.append((self.now_ms, name))
        self.packets[name] = packet
        if name in self._lose:
            self._lose.remove(name)
        elif len(self.log) - 1 in self._lose_nth:
            pass
        elif self._dead_from_ms is None or self.now_ms < self._dead_from_ms:
            arrives_us = self.clock.now_us + 1000 * self._delay_ms(self.now_ms)
            self._latest_us[sender] = max(self._latest_us[sender], arrives_us)
            self.clock.call_at(self._latest_us[sender], self._receive, sender, packet)

    def side_ready(self, side):
        self._to_take[side] = [i for i, each in enumerate(self._steps) if each.sender is side]
        self._take_steps(side)

    def step_arrived(self, index):
        assert index not in self.arrived_ms
        self.arrived_ms[index] = self.now_ms
        self._take_steps(self._steps[index].sender.peer)
        if len(self.arrived_ms) == len(self._steps):
            self.clock.call_at(self.clock.now_us, self._ends.close)

    def transport_closed(self):
        self.transport_failed("closed")

    def transport_failed(self, cause):
        self.end = (self.now_ms, cause)
        self._ends.stop()

    def _receive(self, sender, packet):
        if self.end is None:
            self._ends.receive(sender, packet)

    def _take_steps(self, side):
        left = self._to_take.get(side)
        while left and self._steps[left[0]].waits_for in (None, *self.arrived_ms):
            self.clock.call_at(self.clock.now_us, self._ends.send_step, left.pop(0))


def over_tcp(
    *flights_bytes, stack=None, server=None, mss_bytes=100, ip_version=4, kept=False, **wire
):
    """Alternating flights. A stack is a shipped name, or changes to the defaults of the RFCs."""

    def model(given):
        if isinstance(given, str):
            return resolve_transport(TransportSettings(device_stack=given)).device_stack
        return TcpStack(**given or {})

    settings = TransportSettings(mss_bytes=mss_bytes, ip_version=ip_version)
    transport = Transport(settings, model(stack), model(stack if server is None else server))
    steps = [
        step(S if index % 2 else C, size_bytes, index - 1 if index else None)
        for index, size_bytes in enumerate(flights_bytes)
    ]
    exchange = Exchange("tcp", tuple(steps), len(steps), is_open=kept, stays_open=kept)
    return Wire(exchange, transport, **wire)


def over_udp(*steps, **wire):
    transport = Transport(TransportSettings(), TcpStack(), TcpStack())
    return Wire(Exchange("udp", steps, len(steps)), transport, **wire)
