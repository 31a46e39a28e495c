"""What a scheduler hands to a UE."""

from dataclasses import dataclass

from nbsim.radio.cellular.link_adaptation import BlockFormat


@dataclass(slots=True)
class Grant:
    """What one DCI schedules: a downlink block with its HARQ-ACK, or an uplink block."""

    is_downlink: bool
    format: BlockFormat
    dci_subframes: int
    dci_end_ms: int
    block_start_ms: int
    block_end_ms: int
    sending_ms: int
    """How long the UE sends: the uplink block, the HARQ-ACK, or Msg3 after a RAR."""
    sending_tones: float
    end_ms: int
    """The end of all of it."""
    number: int
    """Ties the events of a trace together."""
