"""HARQ (TS 36.321 5.3.2 and 5.4.2): a block that fails is sent again, and its copies are added up.

A process stops and waits: from its DCI until its block is acknowledged, it can carry no other. So
the number of processes bounds the rate, however empty the cell is.
"""

from collections.abc import Callable
from typing import Final

from nbsim.radio.cellular.link_adaptation import FormatTable, Profile
from nbsim.radio.cellular.rlc import TransportBlock

_COMBINED_TRANSMISSIONS: Final = 4  # assumption: after these, RLC takes over and HARQ starts afresh
MAX_TRANSMISSIONS: Final = 16  # assumption: then the radio link has failed (TS 36.331 5.3.11.3)


class HarqProcess:
    """Carries one block at a time."""

    def __init__(self) -> None:
        self.free_ms = 0
        """The earliest start of the next DCI that may use it."""


class HarqEntity:
    """The processes of one UE, which both directions share, and the blocks to send again."""

    def __init__(self, profile: Profile, rng: Callable[[], float]) -> None:
        self._profile = profile
        self._rng = rng
        self.processes = [HarqProcess() for _ in range(profile.modem.harq_processes)]
        """The one that is free soonest comes first."""
        self.failed_downlink: list[TransportBlock] = []
        self.failed_uplink: list[TransportBlock] = []

    def occupy(self, until_ms: int) -> None:
        self.processes[0].free_ms = until_ms
        if len(self.processes) > 1:
            self.processes.append(self.processes.pop(0))

    def decodes(self, block: TransportBlock, table: FormatTable, dci_subframes: int) -> bool:
        """Whether this transmission of the block gets through, and its DCI too."""
        block.transmissions += 1
        if self._profile.is_flawless:
            return True
        combined = (block.transmissions - 1) % _COMBINED_TRANSMISSIONS + 1
        dci_bler = self._profile.dci_bler(dci_subframes)
        return self._rng() <= (1 - table.bler(block.format, combined)) * (1 - dci_bler)
