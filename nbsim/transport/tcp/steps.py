"""Steps over TCP: a step has arrived when its last byte has."""

from collections import deque

from nbsim.core.clock import Clock
from nbsim.core.link import Packet, Segment
from nbsim.core.steps import SIDES, Exchange, Side
from nbsim.transport.interface import StepListener, StepTransport
from nbsim.transport.settings import Transport
from nbsim.transport.tcp.endpoint import TcpEndpoint, TcpUser


class StepsOverTcp(StepTransport, TcpUser):
    """Both ends of one connection. Each step is a write to its sender's stream."""

    def __init__(
        self, clock: Clock, transport: Transport, exchange: Exchange, listener: StepListener
    ) -> None:
        self._exchange = exchange
        self._steps = exchange.steps
        self._is_pausing = False
        self._listener = listener
        self._client = TcpEndpoint(clock, Side.CLIENT, transport, listener.send_packet, self)
        self._server = TcpEndpoint(clock, Side.SERVER, transport, listener.send_packet, self)
        self._written_bytes = dict.fromkeys(SIDES, 0)
        self._under_way: dict[Side, deque[tuple[int, int]]] = {side: deque() for side in SIDES}

    def open(self, waited_us: int) -> None:
        if self._exchange.is_open:
            self._server.assume_open()
            self._client.assume_open()
        else:
            self._client.open(waited_us)

    def send_step(self, step: int) -> None:
        sender, size_bytes = self._steps[step].sender, self._steps[step].size_bytes
        self._written_bytes[sender] += size_bytes
        self._under_way[sender].append((self._written_bytes[sender], step))
        (self._client if sender is Side.CLIENT else self._server).write(size_bytes)

    def receive(self, sender: Side, packet: Packet) -> None:
        assert isinstance(packet, Segment)
        (self._server if sender is Side.CLIENT else self._client).receive(packet)
        if self._is_pausing:
            self.close()

    def close(self) -> None:
        if not self._exchange.stays_open:
            self._client.close()
            return
        self._is_pausing = True
        if self._client.is_all_acknowledged and self._server.is_all_acknowledged:
            self._listener.transport_closed()

    def stop(self) -> None:
        self._client.stop()
        self._server.stop()

    def established(self, side: Side) -> None:
        self._listener.side_ready(side)

    def received(self, side: Side, total_bytes: int) -> None:
        under_way = self._under_way[side.peer]
        while under_way and under_way[0][0] <= total_bytes:
            self._listener.step_arrived(under_way.popleft()[1])

    def closed(self, side: Side) -> None:
        if side is Side.CLIENT:
            self._listener.transport_closed()

    def gave_up(self, side: Side) -> None:
        is_open = self._server.is_synchronized
        self._listener.transport_failed("tcp_timeout" if is_open else "tcp_connect_timeout")
