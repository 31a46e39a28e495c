"""The `application:` section of a scenario."""

from typing import Literal

from pydantic import Field

from nbsim.config.settings import Settings

_MAX_PAYLOAD_BYTES = 1 << 24
_MAX_HEADER_BYTES = 65_535  # MQTT 3.1.1, 1.5.3

ApplicationProtocol = Literal["tcp", "udp", "mqtt", "http", "coap"]


class JobSettings(Settings):
    """Something that a device does besides its reports, such as a firmware update."""

    interval_s: float = Field(ge=1, le=1e9)
    """How often it is done."""
    protocol: ApplicationProtocol | None = None
    """Left out, it is that of the reports."""
    request_bytes: int = Field(default=0, ge=0, le=_MAX_PAYLOAD_BYTES)
    """The payload that the device sends."""
    response_bytes: int = Field(default=0, ge=0, le=_MAX_PAYLOAD_BYTES)
    """The payload that comes back."""


class ApplicationSettings(Settings):
    """What the device does once the handshake lets it send."""

    protocol: ApplicationProtocol | None = None
    """tcp and udp are a bare request and reply. Left out, it is the one under the handshake."""
    request_bytes: int = Field(default=200, ge=0, le=_MAX_PAYLOAD_BYTES)
    """The payload that the device sends."""
    response_bytes: int = Field(default=40, ge=0, le=_MAX_PAYLOAD_BYTES)
    """The payload that comes back. With MQTT, a message that the broker publishes."""
    server_delay_s: float = Field(default=0, ge=0, le=500)
    """The server takes this long over each of its answers, once the handshake is done."""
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
    """The MQTT topic, or the HTTP or CoAP path."""
    qos: Literal[0, 1, 2] = 1
    """MQTT's quality of service."""
    client_id: str = Field(default="device-0001", max_length=255)
    """The name with which the device connects to the MQTT broker."""
    username_bytes: int = Field(default=0, ge=0, le=_MAX_HEADER_BYTES)
    """The length of the MQTT user name."""
    password_bytes: int = Field(default=0, ge=0, le=_MAX_HEADER_BYTES)
    """The length of the MQTT password or token."""
    request_header_bytes: int = Field(default=0, ge=0, le=_MAX_HEADER_BYTES)
    """HTTP headers beyond Host, Content-Length and Range, such as a token's."""
    response_header_bytes: int = Field(default=0, ge=0, le=_MAX_HEADER_BYTES)
    """HTTP headers beyond Date, Content-Length and Content-Range."""
    range_bytes: int | None = Field(default=None, ge=16, le=_MAX_PAYLOAD_BYTES)
    """An HTTP response is fetched in pieces of this size, with a request for each."""
    block_bytes: Literal[16, 32, 64, 128, 256, 512, 1024] = 1024
    """CoAP's largest block. A smaller one is taken if this does not fit a datagram."""
    request_datagram_bytes: int = Field(default=0, ge=0, le=65_000)
    """A udp request may fill datagrams this large, where the uplink takes more than the MTU."""
    timeout_s: float = Field(default=2, ge=0.01, le=3600)
    """Over UDP, the least wait before a request is first resent (RFC 7252, 4.8). It doubles."""
    resends: int = Field(default=4, ge=0, le=20)
    """Over UDP, the device gives up after this many."""
    jobs: dict[str, JobSettings] = Field(default={}, max_length=20)
    """By name, what else draws on the battery and the data plan."""

    def __hash__(self) -> int:
        return hash((*(value for key, value in self if key != "jobs"), *sorted(self.jobs)))
