"""One wake-up of a device whose client is a real program: the second user of a link."""

from collections.abc import Callable
from typing import Any

from nbsim.core.clock import NEVER_MS, US_PER_MS, US_PER_S, Clock, Timer, microseconds
from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.emulation.packets import Flows, RealPacket
from nbsim.simulation.connection import Connection

_DEFAULT_TIMEOUT_S = 600
_MOST_UNDER_WAY = 1000  # packets each way, on any link: Linux's default for an interface's queue
_AFTERMATH_US = 30 * US_PER_S
_LOOK_AGAIN_US = 100 * US_PER_MS


class RealConnection(Connection):
    """It is recorded as a simulated one is, and is done when its client exits with status 0.

    The device stays awake until then, however often the network releases and pages it, and
    afterwards until its kernel has closed what the client left, and its datagrams have crossed.
    """

    def __init__(self, deliver: Callable[[Side, bytes], None], *arguments: Any) -> None:
        super().__init__(*arguments)
        self.exited_us: int | None = None
        self.exit_status: int | None = None
        self.last_output: str | None = None
        self._deliver = deliver
        self._flows = Flows()
        self._held: list[tuple[Side, Packet]] | None = []  # until the link is up
        self._arrived = dict.fromkeys(Side, 0)
        self._has_sent_datagrams = self._is_closing = False
        self._real_until_us = NEVER_MS
        self._timeout = Timer(self._clock, lambda: self.drop("timeout"))
        self._looking = Timer(self._clock, self._close_if_done)

    @property
    def is_real(self) -> bool:
        """It ends soon after its client: a flood must not keep the user waiting for hours."""
        return not self._is_over and self._clock.now_us < self._real_until_us

    def start(self) -> None:
        timeout_s = self.group.devices.timeout_s or _DEFAULT_TIMEOUT_S
        self._timeout.set(self.woke_us + microseconds(timeout_s))
        self.link.open(self)

    # What the hosts report.

    def carry(self, sender: Side, content: bytes) -> None:
        packet = self._flows.sent(sender, content)
        self.parties[sender].count(packet)
        if self._under_way(sender) > _MOST_UNDER_WAY:
            self.link.usage.dropped_packets[sender] += 1
        elif self._held is None:
            self.link.send(sender, packet)
        else:
            self._held.append((sender, packet))
        if sender is Side.CLIENT:
            self._has_sent_datagrams |= packet.tcp is None
            self._flows.seen_at_device(sender, packet)
            self._close_if_done()

    def client_exited(self, status: int) -> None:
        if self.exited_us is None:
            self.exited_us, self.exit_status = self._clock.now_us, status
            if status:
                self.failure = f"exit_status_{status}"
            else:
                self.done_us = self.exited_us
            self._close_if_done()

    # What the link reports.

    def link_up(self, idle_clock: Clock | None = None) -> None:
        held, self._held = self._held or [], None
        for sender, packet in held:
            self.link.send(sender, packet)

    def receive(self, sender: Side, packet: Packet) -> None:
        assert isinstance(packet, RealPacket)
        self._arrived[sender] += 1
        if sender is Side.CLIENT:
            self._deliver(sender, packet.content)
        elif not self._is_over:
            self._deliver(sender, packet.content)
            self._flows.seen_at_device(sender, packet)
        self._close_if_done()

    def _under_way(self, sender: Side) -> int:
        gone = self._arrived[sender] + self.link.usage.dropped_packets[sender]
        return self.parties[sender].packets - gone

    def _close_if_done(self) -> None:
        if self._is_closing or self._is_over or self.exited_us is None or self._flows.are_open:
            return
        now_us = self._clock.now_us
        self._timeout.stop()
        self._real_until_us = min(self._real_until_us, now_us + _AFTERMATH_US)
        if self._has_sent_datagrams and self._under_way(Side.CLIENT):
            self._looking.set(now_us + _LOOK_AGAIN_US)  # a link does not say when it drops one
        else:
            self._is_closing = True
            self.link.close()

    def _stop(self, cause: str | None) -> None:
        if self.exited_us is None:
            self.exited_us, self.failure = self._clock.now_us, cause
