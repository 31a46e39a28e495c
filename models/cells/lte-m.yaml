# No operator's settings were found, but for the two marked "German": one network, read from
# A. Kraus's current traces of 2022. Values of TS 36.331 that are not marked are assumptions.
technology: lte-m
description: LTE-M, on one narrowband of an LTE carrier of 10 MHz
carriers: 1
power_dbm: 36.8                   # assumption: 46 dBm over 50 PRBs
inactivity_timer_s: 10            # German
connected_drx: {cycle_ms: 320, on_ms: 10, inactivity_ms: 100}   # the cycle: German
paging_cycle_ms: 1280
scheduling_request: pucch         # TS 36.321 5.4.4
request_period_ms: 20
uplink_delays_ms: [4]             # TS 36.213 8.0
access_backoff_ms: 20

# As on the standard cell, so that the two compare.
max_connected: 12
backhaul_ms: 10
synchronisation_ms: 0
data_plane: user
release_delay_ms: 0
uplink_target_dbm: -100
uplink_interference_db: 0
access_attempts: 10
access_backoff_doubles: true
scheduler: round_robin
block_error_target: 0.1
grant_margin_bytes: 0
status_reports: last_block
border_spacing_m: 1732
link_failure_ms: 3400

# The losses are NB-IoT's, and the repetitions are those that reach them. Few operators offer mode B.
# A handover: assumption, within the 50 to 200 ms that are commonly given.
levels:
  CE0:
    max_loss_db: 144
    assumed_loss_db: 144
    max_repetitions: 32
    access: {period_ms: 10, start_ms: 1, preambles: 12, repetitions: 2}
    window_ms: 80
    common_search_space: {subframes: 4, period_ms: 4}
    search_space: {subframes: 4, period_ms: 4}
    ack_repetitions: 1
    handover_ms: 100
  CE1:
    max_loss_db: 154
    assumed_loss_db: 154
    max_repetitions: 32
    access: {period_ms: 80, start_ms: 1, preambles: 12, repetitions: 16}
    window_ms: 320
    common_search_space: {subframes: 16, period_ms: 24}
    search_space: {subframes: 16, period_ms: 24}
    ack_repetitions: 8
    handover_ms: 100
  CE2:
    max_loss_db: 164
    assumed_loss_db: 164
    max_repetitions: 2048
    access: {period_ms: 640, start_ms: 1, preambles: 12, repetitions: 128}
    window_ms: 2000               # wider than the standard's 400, which one response of mode B may fill
    common_search_space: {subframes: 128, period_ms: 192}
    search_space: {subframes: 128, period_ms: 192}
    ack_repetitions: 32

defaults:
  devices: {model: nrf9160-lte-m}
