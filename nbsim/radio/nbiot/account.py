"""How `explain` draws an NB-IoT carrier."""

from typing import ClassVar

from nbsim.radio.cellular.account import CellAccount
from nbsim.radio.cellular.events import Transmission


class NbIotAccount(CellAccount):
    channels: ClassVar = {
        "NPRACH": "Preamble",
        "NPDCCH": "Grant",
        "NPDSCH": "Downlink block",
        "NPUSCH": "Uplink block",
        "HARQ-ACK": "Acknowledgement of a downlink block",
    }
    downlink_rows: ClassVar = ("blocks", "grants")
    uplink_rows: ClassVar = 12
    uplink_row: ClassVar = "subcarrier (15 kHz)"

    def _rows_of(self, each: Transmission) -> tuple[float, float]:
        return (int(each.kind == "PDCCH"), 1) if each.is_downlink else (each.subcarrier, each.tones)
