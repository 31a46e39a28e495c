"""What a file in `models/tcp/` may say."""

from typing import Any, Literal

from pydantic import Field, model_validator

from nbsim.config.settings import Settings


class TcpStack(Settings):
    """The habits of one TCP implementation. The defaults are those of RFC 5681 and RFC 6298."""

    description: str = ""
    timestamps: bool = False
    """Offers the option of RFC 7323, which costs 12 bytes in each segment if both ends do."""
    sack: bool = False
    """Offers selective ACKs. If both ends do, the first report of a gap starts recovery."""
    syn_option_bytes: int = Field(4, ge=0, le=40)
    initial_window_segments: int = Field(4, ge=1, le=1000)
    initial_window_bytes: int | None = Field(None, ge=1)
    """Caps the initial window, but not below two segments (RFC 3390)."""
    syn_timeout_shrinks_window: bool = False
    """Starts from one segment after two copies of its SYN, unless timestamps excuse them."""
    initial_threshold_segments: int | None = Field(None, ge=2)
    slow_start_segments_per_ack: int = Field(1, ge=1)
    """The most that one ACK opens the window (RFC 3465)."""
    cubic_beta: float | None = Field(None, gt=0, le=1)
    """A loss sets ssthresh to this share of cwnd (RFC 9438), and not to half of the flight."""
    receive_window_segments: int | None = Field(None, ge=1)
    """Left out, 120."""
    receive_window_bytes: int | None = Field(None, ge=32)
    """In place of the count of segments. The peer's segments then fill at most half of it."""
    send_buffer_segments: int | None = Field(None, ge=1)
    send_buffer_bytes: int | None = Field(None, ge=32)
    nagle: bool = False
    """Holds a short segment back until all before it is acknowledged (RFC 9293 3.7.4)."""
    rtt_estimator: Literal["rfc6298", "linux", "lwip"] = "rfc6298"
    """Whose arithmetic gives the timeout, and whose timers keep it."""
    initial_rto_s: float = Field(1, ge=0.01, le=600)
    unmeasured_rto_s: float = Field(3, ge=0.01, le=600)
    """The timeout for data if the set-up gave no round-trip time (RFC 6298 5.7)."""
    min_rto_s: float = Field(1, ge=0.01, le=600)
    max_rto_s: float = Field(60, ge=0.01, le=3600)
    """Where back-off stops. A measured timeout may be longer, but not in Linux."""
    min_variation_s: float = Field(0, ge=0, le=600)
    """The least margin over the smoothed round-trip time: G in RFC 6298."""
    measures_rtt: bool = True
    measures_resent_segments: bool = False
    """With timestamps, takes a round-trip time from any new ACK, despite Karn's rule."""
    new_ack_clears_backoff: bool = False
    """Otherwise only a new round-trip time does."""
    undoes_needless_timeouts: bool = False
    """With timestamps, sees when the first copy has arrived after all, and keeps its window."""
    f_rto: bool = False
    """Undoes them without timestamps too, by sending new data as a test (RFC 5682)."""
    tail_loss_probes: bool = False
    """With SACK, sends one segment after two silent round trips (RFC 8985 section 7)."""
    recovery_ack_grows_window: bool = True
    """Whether the ACK that ends the recovery from a timeout counts towards the window."""
    syn_backoff: float = Field(2, ge=1, le=10)
    syn_linear_timeouts: int = Field(0, ge=0, le=100)
    """So many of a client's first timeouts do not back off, and come on top of `syn_retries`."""
    syn_answer_gap_ms: float = Field(0, ge=0, le=10_000)
    """Copies of the peer's SYN are answered at most this often, and put off the own resend."""
    connect_timeout_s: float | None = Field(None, ge=0.01, le=3600)
    """The client gives up connecting after this long, whatever retries are left."""
    syn_retries: int = Field(6, ge=0, le=100)
    syn_ack_retries: int = Field(5, ge=0, le=100)
    data_backoff: float = Field(2, ge=1, le=10)
    data_retries: int = Field(15, ge=0, le=100)
    last_wait_s: float | None = Field(None, ge=0.01, le=600)
    """Gives up this soon after the last retry, and not after one more timeout."""
    delayed_ack_ms: float = Field(200, ge=0, le=10_000)
    ack_timer_ticks: bool = False
    """`delayed_ack_ms` is the period of a timer, and an ACK waits only for its next tick."""
    quick_acks: int = Field(0, ge=0)
    """How many segments are acknowledged at once when a connection is new."""
    data_cancels_quick_acks: bool = False
    """Sending anything beyond the first data segment ends the quick ACKs."""
    pingpong_acks: bool = False
    """Adapts its delay as Linux does, from 40 ms up to `delayed_ack_ms`."""
    acks_short_segments: bool = False
    """Acknowledges the short segment that ends a flight at once, for its PSH flag."""
    window_update_share: float = Field(0, ge=0, le=1)
    """A segment that fills this share of the receive window draws a window update at once."""

    @model_validator(mode="before")
    @classmethod
    def _later_unit_holds(cls, values: dict[str, Any]) -> dict[str, Any]:
        """A file may count a buffer in segments where its base has bytes, or the reverse."""
        for buffer in ("receive_window", "send_buffer"):
            units = [key for key in values if key in (f"{buffer}_segments", f"{buffer}_bytes")]
            values = values | dict.fromkeys([key for key in units if values[key] is not None][:-1])
        return values

    def rwnd_bytes(self, mss_bytes: int) -> int:
        return self.receive_window_bytes or (self.receive_window_segments or 120) * mss_bytes
