"""What a scheduler hands to a UE."""

from nbsim.radio.cellular.link_adaptation import BlockFormat


class Grant:
    """What one DCI schedules: a downlink block with its HARQ-ACK, or an uplink block.

    Each radio's `Allocation` works these out from where it has placed the parts.
    """

    __slots__ = (
        "block_end_ms", "dci_end_ms", "dci_subframes", "end_ms", "format", "is_downlink", "number",
        "sending_ms", "sending_tones",
    )  # fmt: skip
    is_downlink: bool
    format: BlockFormat
    dci_subframes: int
    dci_end_ms: int
    block_end_ms: int
    sending_ms: int
    """How long the UE sends: the uplink block, the HARQ-ACK, or Msg3 after a RAR."""
    sending_tones: float
    end_ms: int
    """The end of all of it."""
    number: int
    """Ties the events of a trace together."""
