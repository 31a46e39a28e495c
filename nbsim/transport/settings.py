"""The `transport:` section."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from nbsim.config.models import ModelName, load_model
from nbsim.config.settings import Settings
from nbsim.core.steps import Side
from nbsim.transport.tcp.stack import TcpStack

UDP_HEADER_BYTES = 8
TCP_HEADER_BYTES = 20
_TIMESTAMP_BYTES = 12
_IP_HEADER_BYTES = {4: 20, 6: 40}


class TransportSettings(Settings):
    device_stack: ModelName = "linux"
    """The device's TCP: linux, lwip, esp-idf, zephyr, ns-3, or a model file."""
    server_stack: ModelName = "linux"
    """The server's TCP, likewise."""
    mss_bytes: int = Field(536, ge=16, le=65_000)
    """The payload of a full TCP segment. Headers and options come on top."""
    initial_window_segments: int | None = Field(None, ge=1, le=1000)
    """Replaces the initial congestion window of both stacks."""
    mtu_bytes: int = Field(1280, ge=128, le=65_000)
    """The largest IP packet that carries a UDP datagram."""
    ip_version: Literal[4, 6] = 4
    """Decides the IP header: 20 or 40 bytes."""
    timers_wait_for_link: bool = False
    """Protocol timers stand still while SCHC has a packet to carry. On LoRaWAN and Sigfox that is
    the default, unless you set `handshake.timer` or `application.timeout_s`."""

    @property
    def ip_header_bytes(self) -> int:
        return _IP_HEADER_BYTES[self.ip_version]

    @property
    def datagram_bytes(self) -> int:
        """The largest UDP payload."""
        return self.mtu_bytes - self.ip_header_bytes - UDP_HEADER_BYTES


@dataclass(frozen=True, slots=True)
class Transport:
    """The settings with their model files read."""

    settings: TransportSettings
    device_stack: TcpStack
    server_stack: TcpStack

    @property
    def timestamps(self) -> bool:
        """The option of RFC 7323 is used only if both ends offer it."""
        return self.device_stack.timestamps and self.server_stack.timestamps

    @property
    def sack(self) -> bool:
        return self.device_stack.sack and self.server_stack.sack

    def ends(self, side: Side) -> tuple[TcpStack, TcpStack]:
        """This side's stack, and its peer's."""
        stacks = self.device_stack, self.server_stack
        return stacks if side is Side.CLIENT else stacks[::-1]

    def smss_bytes(self, sender: Side) -> int:
        """Its largest segment, which a small window cuts down (RFC 9293 3.8.6.2.1)."""
        (stack, peer), mss_bytes = self.ends(sender), self.settings.mss_bytes
        half_window_bytes = (peer.receive_window_bytes or 0) // 2
        return min(mss_bytes, half_window_bytes or mss_bytes, stack.send_buffer_bytes or mss_bytes)

    @property
    def segment_header_bytes(self) -> int:
        """The IP and TCP headers of every segment but a SYN."""
        return self.settings.ip_header_bytes + TCP_HEADER_BYTES + self.timestamps * _TIMESTAMP_BYTES


def resolve_transport(settings: TransportSettings) -> Transport:
    def stack(name: str, key: str) -> TcpStack:
        model = load_model(TcpStack, "tcp", name, key)
        if settings.initial_window_segments is None:
            return model
        window = {
            "initial_window_segments": settings.initial_window_segments,
            "initial_window_bytes": None,
        }
        return model.model_copy(update=window)

    return Transport(
        settings,
        stack(settings.device_stack, "transport.device_stack"),
        stack(settings.server_stack, "transport.server_stack"),
    )
