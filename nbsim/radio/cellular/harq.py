"""HARQ (TS 36.321 5.3.2 and 5.4.2): a block that fails is sent again, and its copies are added up.

A process stops and waits: from its DCI until its block is acknowledged, it can carry no other. So
the number of processes bounds the rate, however empty the cell is.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from nbsim.radio.cellular.link_adaptation import FormatTable, Profile
from nbsim.radio.cellular.rlc import TransportBlock

_COMBINED_TRANSMISSIONS = 4  # assumption: after these, RLC takes over and HARQ starts afresh
MAX_TRANSMISSIONS = 16  # assumption: then the radio link has failed (TS 36.331 5.3.11.3)


@dataclass(slots=True)
class HarqProcess:
    """Carries one block at a time."""

    free_ms: int = 0
    """The earliest start of the next DCI that may use it."""


class HarqEntity:
    """The processes of one UE, which both directions share, and the blocks to send again."""

    def __init__(self, profile: Profile, rng: Callable[[], float]) -> None:
        self._profile = profile
        self._rng = rng
        self.processes = deque(HarqProcess() for _ in range(profile.modem.harq_processes))
        """The one that is free soonest comes first."""
        self.failed_downlink: deque[TransportBlock] = deque()
        self.failed_uplink: deque[TransportBlock] = deque()

    def occupy(self, until_ms: int) -> None:
        self.processes[0].free_ms = until_ms
        self.processes.rotate(-1)

    def decodes(self, block: TransportBlock, table: FormatTable, dci_subframes: int) -> bool:
        """Whether this transmission of the block gets through, and its DCI too."""
        combined = block.transmissions % _COMBINED_TRANSMISSIONS + 1
        block.transmissions += 1
        if self._profile.is_flawless:
            return True
        dci_bler = self._profile.dci_bler(dci_subframes)
        return self._rng() <= (1 - table.bler(block.format, combined)) * (1 - dci_bler)
