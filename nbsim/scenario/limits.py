"""What a deployment must meet."""

from typing import Literal

from pydantic import Field

from nbsim.config.settings import Settings

_MAX_BYTES = 10**12


class LimitsSettings(Settings):
    """Any limit makes each point pass or fail."""

    deadline_s: float | None = Field(None, gt=0, le=10**7)
    """The time within which a handshake must be over, or a report delivered."""
    deadline_share: float = Field(0.95, gt=0, le=1)
    """The share of the devices that start which must meet the deadline. With a limit on the
    battery or the monthly bytes, that share must finish."""
    deadline_from: Literal["wake", "connect", "first_wake"] = "wake"
    """`wake`: from the device's wake-up to the arrival of the last flight. `connect`: from the
    server's accept until it has the client's Finished. `first_wake`: from a report's first wake-up
    to its last message, across retries."""
    record_buffer_bytes: int | None = Field(None, gt=0, le=_MAX_BYTES)
    """The largest record that the device can receive, framing included."""
    message_buffer_bytes: int | None = Field(None, gt=0, le=_MAX_BYTES)
    """The largest handshake message that the device can receive, such as the server's chain."""
    flight_buffer_bytes: int | None = Field(None, gt=0, le=_MAX_BYTES)
    """The largest flight that the device can receive."""
    ram_bytes: int | None = Field(None, gt=0, le=_MAX_BYTES)
    """The RAM that the device can spare for the handshake."""
    code_bytes: int | None = Field(None, gt=0, le=_MAX_BYTES)
    """The flash that the device can spare for the algorithms."""
    battery_years: float | None = Field(None, gt=0, le=1000)
    """How long the battery must last. Needs `devices.battery_wh` and `application.interval_s`."""
    monthly_bytes: int | None = Field(None, gt=0, le=_MAX_BYTES)
    """The data plan of one device, both directions together. Needs `application.interval_s`."""
    nist_level: int | None = Field(None, ge=1, le=5)
    """The lowest NIST security level allowed."""
    forward_secrecy: bool = False
    """Whether the handshake must have forward secrecy."""
    quantum_safe: Literal["key_exchange", "all"] | None = None
    """What must resist a quantum computer: the key exchange, or the authentication as well."""
