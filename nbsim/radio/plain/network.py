"""The plain link's settings, its engine, and what it adds to a trace."""

import math
from dataclasses import dataclass

from pydantic import Field

from nbsim.config.settings import Settings
from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.link import Link, LinkUsage, LinkUser, Packet
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import DeviceEvent, PacketEvent, Trace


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


@dataclass(frozen=True, slots=True)
class FrameEvent(DeviceEvent):
    """A packet joins its direction's queue, and is given its turn."""

    sender: Side
    packet: Packet
    overhead_bytes: int
    start_us: int
    end_us: int


class PlainNetwork:
    """One first-in, first-out queue for each direction."""

    queued = 0

    def __init__(self, clock: Clock, settings: PlainLinkSettings, trace: Trace) -> None:
        self.clock = clock
        self.settings = settings
        self.trace = trace
        self.connected = 0
        self.peak_connected = 0
        self._free_us = dict.fromkeys(Side, 0)
        self._busy_us = dict.fromkeys(Side, 0)

    def link(self, device: int, modem: Modem, streams: Streams) -> Link:
        return PlainLink(self, device, streams)

    def transmit(self, device: int, sender: Side, packet: Packet) -> int:
        """Takes the sender's direction for a while, and says when the packet arrives."""
        now_us, overhead_bytes = self.clock.now_us, self.settings.frame_overhead_bytes
        frame_bits = 8 * (packet.size_bytes + overhead_bytes)
        airtime_us = math.ceil(frame_bits * US_PER_MS / self.settings.rate_kbps)
        start_us = max(self._free_us[sender], now_us)
        end_us = self._free_us[sender] = start_us + airtime_us
        self._busy_us[sender] += airtime_us
        if self.trace is not None:
            frame = FrameEvent(now_us, device, sender, packet, overhead_bytes, start_us, end_us)
            self.trace.append(frame)
        return end_us + round(self.settings.delay_ms * US_PER_MS)

    def load(self, sender: Side, start_us: int, end_us: int) -> float:
        return self._busy_us[sender] / max(1, max(end_us, self._free_us[sender]) - start_us)


class PlainLink:
    """One connection's use of the network."""

    def __init__(self, network: PlainNetwork, device: int, streams: Streams) -> None:
        self.usage = LinkUsage()
        self._network = network
        self._device = device
        self._rng = streams.stream("losses")
        self._last_arrival_us = 0

    def open(self, user: LinkUser) -> None:
        self._user = user
        self._is_open = True
        self._network.connected += 1
        self._network.peak_connected = max(self._network.peak_connected, self._network.connected)
        user.link_up()

    def send(self, sender: Side, packet: Packet) -> None:
        network, clock = self._network, self._network.clock
        arrival_us = network.transmit(self._device, sender, packet)
        if sender is Side.CLIENT:
            self._last_arrival_us = arrival_us
        if self._rng.random() >= network.settings.loss:
            clock.call_at(arrival_us, self._user.receive, sender, packet)
            return
        self.usage.dropped_packets[sender] += 1
        if network.trace is not None:
            network.trace.append(PacketEvent(clock.now_us, self._device, "lost", sender, packet))

    def close(self) -> None:
        clock = self._network.clock
        clock.call_at(max(clock.now_us, self._last_arrival_us), self.abort)

    def abort(self) -> None:
        if self._is_open:
            self._is_open = False
            self._network.connected -= 1
            self._user.link_closed()
