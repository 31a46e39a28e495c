"""A link with a rate, a delay and losses, and no radio. All devices share it."""

import math

from pydantic import Field

from nbsim.config.settings import Settings
from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.link import LinkUsage, LinkUser, Packet
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side


class PlainLinkSettings(Settings):
    rate_kbps: float = Field(1000, ge=0.01, le=1e9)
    """The rate of each direction."""
    delay_ms: float = Field(10, ge=0, le=600_000)
    """One way."""
    mtu_bytes: int = Field(1500, ge=128, le=65_535)
    """The largest IP packet. TCP segments and datagrams are made to fit."""
    frame_overhead_bytes: int = Field(0, ge=0, le=10_000)
    """Added to each packet, such as Ethernet's 14."""
    loss: float = Field(0, ge=0, le=1)
    """The chance that a packet is lost, from 0 to 1."""


class PlainNetwork:
    """One first-in, first-out queue for each direction."""

    def __init__(self, clock: Clock, settings: PlainLinkSettings) -> None:
        self.clock = clock
        self.settings = settings
        self.connected = 0
        self.peak_connected = 0
        self._free_us = dict.fromkeys(Side, 0)
        self._busy_us = dict.fromkeys(Side, 0)

    def airtime_us(self, packet: Packet) -> int:
        frame_bits = 8 * (packet.size_bytes + self.settings.frame_overhead_bytes)
        return math.ceil(frame_bits * US_PER_MS / self.settings.rate_kbps)

    def transmit(self, sender: Side, airtime_us: int) -> int:
        """Takes the sender's direction for a while, and says when the packet arrives."""
        self._free_us[sender] = max(self._free_us[sender], self.clock.now_us) + airtime_us
        self._busy_us[sender] += airtime_us
        return self._free_us[sender] + round(self.settings.delay_ms * US_PER_MS)

    def load(self, sender: Side, start_us: int, end_us: int) -> float:
        return self._busy_us[sender] / max(1, max(end_us, self._free_us[sender]) - start_us)


class PlainLink:
    """One connection's use of the network."""

    def __init__(self, network: PlainNetwork, streams: Streams) -> None:
        self.usage = LinkUsage()
        self._network = network
        self._losses = streams.stream("losses")
        self._last_arrival_us = 0

    def open(self, user: LinkUser) -> None:
        self._user = user
        self._is_open = True
        self._network.connected += 1
        self._network.peak_connected = max(self._network.peak_connected, self._network.connected)
        user.link_up()

    def send(self, sender: Side, packet: Packet) -> None:
        airtime_us = self._network.airtime_us(packet)
        arrival_us = self._network.transmit(sender, airtime_us)
        if sender is Side.CLIENT:
            self._last_arrival_us = arrival_us
        if self._losses.random() >= self._network.settings.loss:
            self._network.clock.call_at(arrival_us, self._user.receive, sender, packet)

    def close(self) -> None:
        clock = self._network.clock
        clock.call_at(max(clock.now_us, self._last_arrival_us), self.abort)

    def abort(self) -> None:
        if self._is_open:
            self._is_open = False
            self._network.connected -= 1
            self._user.link_closed()
