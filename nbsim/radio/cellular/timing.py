"""The gaps that the standard sets between transmissions, and the subframes that they count."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Timing:
    """A gap counts the empty subframes. A delay is the k of the standard's "subframe n + k".

    Those with a default are NB-IoT's alone.
    """

    dci_to_downlink_ms: int
    """The least gap between a DCI and the downlink block that it assigns."""
    downlink_delays: tuple[int, ...] = (0,)
    """The valid subframes that may be added to it: k0."""
    long_downlink_delays: tuple[int, ...] = (0,)
    """The same in a long search space."""
    harq_ack_delays_ms: tuple[int, ...]
    """From a downlink block to its HARQ-ACK."""
    uplink_delays_ms: tuple[int, ...]
    """From a DCI to the uplink block that it grants."""
    uplink_to_dci_ms: int
    """The gap after an uplink transmission, before its HARQ process can get another DCI."""
    switch_ms: int
    """The guard between sending and receiving, in half duplex."""
    second_dci_lead_ms: int = 0
    """The least gap between the DCI of a second HARQ process and the first one's block."""
    decoding_ms: int
    """From the end of a block until its receiver acts on it."""
    preamble_to_window_ms: int
    """The gap before the window for the random access response (RAR) opens."""
    long_preamble_to_window_ms: int = 0
    """The same after 64 or more repetitions."""
    longest_window_ms: int = 0
    msg3_delays_ms: tuple[int, ...]
    """From the RAR to Msg3."""
    preamble_retry_ms: int
    """From the end of an unanswered window until the UE is ready to try again."""
    uplink_run_ms: int = 0
    """How long a UE may send before it must pause to resynchronise."""
    uplink_gap_ms: int = 0
    """The length of that pause."""
    round_trip_ms: int = 0
    """By way of a satellite. The delays from downlink to uplink include it."""


class Subframes:
    """Numbers the downlink subframes that broadcast leaves. Here, it leaves them all."""

    cycle_ms: int = 1

    def __repr__(self) -> str:
        return f"<{self.index(self.cycle_ms)} valid subframes in {self.cycle_ms} ms>"

    def index(self, time_ms: int) -> int:
        """The first valid subframe at or after this time."""
        return time_ms

    def time_ms(self, index: int) -> int:
        return index
