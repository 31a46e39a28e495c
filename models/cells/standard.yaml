# "Operator" marks the values that the LENA-NB authors read from a Vodafone cell.
description: A standalone cell that follows the standard
max_connected: 12                 # Sabanci and Cebe (2023)
carriers: 1
deployment: standalone
backhaul_ms: 10                   # assumption, as in Sabanci and Cebe
inactivity_timer_s: 20            # common in the field (Michelinakis et al., 2021)
paging_cycle_ms: 2560             # assumption, among the values of TS 36.331
synchronisation_ms: 0             # assumption: a device is camped on the cell when it wakes
data_plane: user                  # assumption: a suspended connection is resumed, with no more signalling
release_delay_ms: 0               # assumption
uplink_target_dbm: -100           # from the transmit powers that modems reported on Telenor in Oslo
uplink_interference_db: 0         # as in the link budget of TR 45.820
border_spacing_m: 1732            # the distance between sites in TR 45.820
link_failure_ms: 3400             # assumptions: 400 to judge the link, a T310 of 2000, and 1000 to find a cell

access_attempts: 10               # operator
access_backoff_ms: 256            # assumption: the least of TS 36.321 table 7.2-2
access_backoff_doubles: true      # assumption: stands for a cell that raises its indicator under load
scheduling_request: random_access # TS 36.321 5.4.4

scheduler: round_robin            # assumption
block_error_target: 0.1           # assumption: the usual target of link adaptation
max_downlink_mcs: 13              # TS 36.213 16.4.1.5.1; category and deployment may lower it
uplink_tones: [12, 6, 3, 1]       # TS 36.211 table 10.1.2.3-1
single_tone_khz: 15
single_tone_unit_ms: 8            # TS 36.211 table 10.1.2.3-1
uplink_delays_ms: [9, 17, 33, 65] # TS 36.213 16.5.1
min_control_subframes: 1          # TS 36.213 16.6
books_ahead: false                # TS 36.213 16.4.1 and 16.6
monitors_every_search_space: false # TS 36.213 16.6
grant_margin_bytes: 0             # assumption
status_reports: last_block        # TS 36.322 5.2.2.1

# Losses: the coverage classes of TR 45.820. Access resources and common search spaces: operator.
# The later search spaces are assumptions: the common ones, with a shorter period in CE2.
# ACK repetitions: the example configuration of the Sonica base station.
levels:
  CE0:
    max_loss_db: 144
    assumed_loss_db: 144
    access: {period_ms: 320, start_ms: 256, first_tone: 36, preambles: 12, repetitions: 1, window_periods: 10}
    common_search_space: {subframes: 8, period_ms: 16}
    search_space: {subframes: 8, period_ms: 16}
    ack_repetitions: 1
  CE1:
    max_loss_db: 154
    assumed_loss_db: 154
    access: {period_ms: 640, start_ms: 256, first_tone: 24, preambles: 12, repetitions: 8, window_periods: 8}
    common_search_space: {subframes: 64, period_ms: 96}
    search_space: {subframes: 64, period_ms: 96}
    ack_repetitions: 2
  CE2:
    max_loss_db: 164
    assumed_loss_db: 164
    access: {period_ms: 2560, start_ms: 256, first_tone: 12, preambles: 12, repetitions: 32, window_periods: 8}
    common_search_space: {subframes: 512, period_ms: 2048}
    search_space: {subframes: 256, period_ms: 384}
    ack_repetitions: 32
