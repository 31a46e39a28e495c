"""Counts how long one device sends, receives and monitors.

Nothing ticks: a stretch of listening is counted when it ends, as the share of it that search
spaces take on average.
"""

from collections import defaultdict

from nbsim.core.clock import NEVER_MS, US_PER_MS
from nbsim.core.link import LinkUsage
from nbsim.radio.adaptation import Radio
from nbsim.radio.carrier import UPLINK_TO_CONTROL_MS, Grant
from nbsim.radio.link_budget import transmit_power_dbm
from nbsim.radio.settings import CellSettings
from nbsim.radio.uplink import TONES_PER_SUBCARRIER, Burst

_BROADCAST_SHARE = 0.25  # NPSS, NSSS and NPBCH, TS 36.211 10.2.4 and 10.2.7


class Meter:
    def __init__(self, cell: CellSettings, radio: Radio) -> None:
        level = cell.levels.named()[radio.level]
        self._cell = cell
        self._radio = radio
        self._own_share = level.search_space.share
        self._common_share = level.common_search_space.share
        self._share = 0.0
        self.listens_from_ms = NEVER_MS
        self._sending_ms: dict[int, int] = defaultdict(int)  # by the number of 3.75 kHz tones
        self._receiving_ms = 0
        self._monitoring_ms = 0.0
        self._drx_ms = 0.0

    def synchronise(self, from_ms: int) -> None:
        self.listens_from_ms, self._share = from_ms, _BROADCAST_SHARE

    def listen(self, from_ms: int) -> None:
        """To its own search space."""
        self.listens_from_ms, self._share = from_ms, self._own_share

    def stop_listening(self, time_ms: int) -> None:
        if time_ms > self.listens_from_ms:
            self._monitoring_ms += (time_ms - self.listens_from_ms) * self._share
        self.listens_from_ms = NEVER_MS

    def send_preamble(self, start_ms: int, duration_ms: int, window_opens_ms: int) -> None:
        self.stop_listening(start_ms)
        self._sending_ms[1] += duration_ms
        self.listens_from_ms, self._share = window_opens_ms, self._common_share

    def follow(self, grant: Grant, burst: Burst) -> None:
        """A device monitors nothing from a control message until its exchange is over."""
        listened_ms = grant.control_end_ms - grant.control_subframes - self.listens_from_ms
        if listened_ms > 0:
            self._monitoring_ms += listened_ms * self._share
        self.listens_from_ms = burst.end_ms + UPLINK_TO_CONTROL_MS
        self._sending_ms[burst.tones_mask.bit_count()] += burst.airtime_ms
        self._receiving_ms += grant.control_subframes
        if grant.data is not None:
            self._receiving_ms += grant.block.airtime_ms

    def doze(self, from_ms: int, until_ms: int, awake_share: float) -> None:
        """A stretch of connected DRX."""
        self.stop_listening(from_ms)
        self._monitoring_ms += (until_ms - from_ms) * awake_share * self._own_share
        self._drx_ms += (until_ms - from_ms) * (1 - awake_share)
        self.listen(until_ms)

    def read_into(self, usage: LinkUsage) -> None:
        cell, radio = self._cell, self._radio
        for width, time_ms in self._sending_ms.items():
            needed_dbm = transmit_power_dbm(
                cell, radio.coupling_loss_db, width / TONES_PER_SUBCARRIER
            )
            power_dbm = min(needed_dbm, radio.max_power_dbm)
            usage.sending_us[power_dbm] = usage.sending_us.get(power_dbm, 0) + time_ms * US_PER_MS
        usage.receiving_us = self._receiving_ms * US_PER_MS
        usage.monitoring_us = int(self._monitoring_ms * US_PER_MS)
        usage.drx_us = int(self._drx_ms * US_PER_MS)
