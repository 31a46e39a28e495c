"""The `application:` section of a scenario."""

from typing import Literal

from pydantic import Field

from nbsim.config.settings import Settings

_MAX_PAYLOAD_BYTES = 1 << 24


class ApplicationSettings(Settings):
    """What the device does once the handshake lets it send."""

    protocol: Literal["tcp", "udp", "mqtt", "coap"] | None = None
    """tcp and udp are a bare request and reply. Left out, it is the one under the handshake."""
    request_bytes: int = Field(default=200, ge=0, le=_MAX_PAYLOAD_BYTES)
    """The payload that the device sends."""
    response_bytes: int = Field(default=40, ge=0, le=_MAX_PAYLOAD_BYTES)
    """The payload that comes back. With MQTT, a message that the broker publishes."""
    interval_s: float | None = Field(default=None, ge=1, le=1e9)
    """The time between a device's reports."""
    policy: Literal["handshake", "resume", "stay_connected"] = "handshake"
    """For each later report: shake hands again, resume, or use the connection that was kept."""
    ticket_life_s: float = Field(default=86_400, gt=0, le=1e9)
    """With `resume`, a full handshake is needed again this long after the last one."""
    nat_timeout_s: float | None = Field(default=None, ge=1, le=1e9)
    """With `stay_connected`, the device pings this often, or the operator would drop it."""
    reachable: bool = False
    """The server must be able to call the device, so it pings even with a Connection ID."""
    topic: str = Field(default="telemetry", min_length=1, max_length=255)
    """The MQTT topic, or the CoAP path."""
    qos: Literal[0, 1, 2] = 1
    """MQTT's quality of service."""
    client_id: str = Field(default="device-0001", max_length=255)
    """The name with which the device connects to the MQTT broker."""
    block_bytes: Literal[16, 32, 64, 128, 256, 512, 1024] = 1024
    """CoAP's largest block. A smaller one is taken if this does not fit a datagram."""
    timeout_s: float = Field(default=2, ge=0.01, le=3600)
    """Over UDP, the least wait before a request is first resent (RFC 7252, 4.8). It doubles."""
    resends: int = Field(default=4, ge=0, le=20)
    """Over UDP, the device gives up after this many."""
