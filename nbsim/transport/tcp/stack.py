"""What a file in `models/tcp/` may say."""

from pydantic import Field

from nbsim.config.settings import Settings


class TcpStack(Settings):
    """The habits of one TCP implementation. The defaults are those of RFC 5681 and RFC 6298."""

    description: str = ""
    timestamps: bool = False
    """Offers the option of RFC 7323, which costs 12 bytes in each segment if both ends do."""
    syn_option_bytes: int = Field(4, ge=0, le=40)
    initial_window_segments: int = Field(4, ge=1, le=1000)
    initial_window_bytes: int | None = Field(None, ge=1)
    """Caps the initial window, but not below two segments (RFC 3390)."""
    initial_threshold_segments: int | None = Field(None, ge=2)
    slow_start_segments_per_ack: int = Field(1, ge=1)
    """The most that one ACK opens the window (RFC 3465)."""
    receive_window_segments: int = Field(120, ge=1)
    send_buffer_segments: int | None = Field(None, ge=1)
    initial_rto_s: float = Field(1, ge=0.01, le=600)
    unmeasured_rto_s: float = Field(3, ge=0.01, le=600)
    """The timeout for data if the set-up gave no round-trip time (RFC 6298 5.7)."""
    min_rto_s: float = Field(1, ge=0.01, le=600)
    max_rto_s: float = Field(60, ge=0.01, le=3600)
    """Where back-off stops. A timeout that was measured may be longer."""
    min_variation_s: float = Field(0, ge=0, le=600)
    """The least margin over the smoothed round-trip time: G in RFC 6298."""
    measures_rtt: bool = True
    measures_resent_segments: bool = False
    """With timestamps, takes a round-trip time from any new ACK, despite Karn's rule."""
    new_ack_clears_backoff: bool = False
    """Otherwise only a new round-trip time does."""
    undoes_needless_timeouts: bool = False
    """With timestamps, sees when the first copy has arrived after all, and keeps its window."""
    recovery_ack_grows_window: bool = True
    """Whether the ACK that ends the recovery from a timeout counts towards the window."""
    syn_backoff: float = Field(2, ge=1, le=10)
    syn_retries: int = Field(6, ge=0, le=100)
    syn_ack_retries: int = Field(5, ge=0, le=100)
    data_retries: int = Field(15, ge=0, le=100)
    delayed_ack_ms: float = Field(200, ge=0, le=10_000)
    quick_acks: int = Field(0, ge=0)
    """How many segments are acknowledged at once when a connection is new."""
    data_cancels_quick_acks: bool = False
    """Sending anything beyond the first data segment ends the quick ACKs."""
