description: My cell
max_connected: 12
carriers: 1
deployment: standalone
backhaul_ms: 60
inactivity_timer_s: 20
paging_cycle_ms: 2560
synchronisation_ms: 0
release_delay_ms: 0
uplink_target_dbm: -100
uplink_interference_db: 0
access_attempts: 10
access_backoff_ms: 256
scheduling_request: random_access
scheduler: round_robin
block_error_target: 0.1
max_downlink_mcs: 13
uplink_tones: [12, 6, 3, 1]
single_tone_khz: 15
single_tone_unit_ms: 8
uplink_delays_ms: [9, 17, 33, 65]
min_control_subframes: 1
books_ahead: false
grant_margin_bytes: 0
status_reports: last_block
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
