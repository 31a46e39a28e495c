"""NB-IoT's gaps. Clauses are those of TS 36.213, unless another document is named."""

from dataclasses import replace

from nbsim.radio.cellular.timing import Timing
from nbsim.radio.nbiot.settings import NbIotSettings

STANDARD = Timing(
    dci_to_downlink_ms=4,  # 16.4.1
    downlink_delays=(0, 4, 8, 12, 16, 32, 64, 128),  # table 16.4.1-1
    long_downlink_delays=(0, 16, 32, 64, 128, 256, 512, 1024),  # the same, from Rmax 128
    harq_ack_delays_ms=(13, 15, 17, 18),  # 16.4.2
    uplink_delays_ms=(9, 17, 33, 65),  # 16.5.1
    uplink_to_dci_ms=3,  # 16.6
    switch_ms=1,  # TS 36.211 6.2.5
    second_dci_lead_ms=2,  # 16.6
    decoding_ms=2,  # assumption: within the least gap that the standard allows
    preamble_to_window_ms=3,  # TS 36.321 5.1.4
    long_preamble_to_window_ms=40,  # the same
    longest_window_ms=10_240,  # TS 36.331 6.7.3.2
    msg3_delays_ms=(13, 17, 33, 65),  # 16.3.3
    preamble_retry_ms=12,  # 16.3.2
    uplink_run_ms=256,  # TS 36.211 10.1.3.6
    uplink_gap_ms=40,  # the same
)
_HARQ_ACK_DELAYS_AT_3_75_KHZ_MS = (13, 21)  # 16.4.2


def timing_of(cell: NbIotSettings) -> Timing:
    trip_ms, is_narrow = cell.round_trip_ms, cell.single_tone_khz == 3.75
    ack_delays_ms = _HARQ_ACK_DELAYS_AT_3_75_KHZ_MS if is_narrow else STANDARD.harq_ack_delays_ms
    return replace(
        STANDARD,
        harq_ack_delays_ms=tuple(each + trip_ms for each in ack_delays_ms),
        uplink_delays_ms=tuple(each + trip_ms for each in cell.uplink_delays_ms),
        msg3_delays_ms=tuple(each + trip_ms for each in STANDARD.msg3_delays_ms),
        preamble_retry_ms=STANDARD.preamble_retry_ms + trip_ms,
        round_trip_ms=trip_ms,
    )
