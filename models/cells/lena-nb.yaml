# The cell of Sabanci and Cebe's simulator, ns-3.32 with LENA-NB. Each value is read from that
# model; none is fitted. docs/evidence/validation.md says what each one does to the results.
based_on: standard
description: The cell of the study's simulator, ns-3 with LENA-NB
max_connected: unlimited          # the study's text says 12; its simulator has no cap
inactivity_timer_s: 30
access_attempts: 10000
access_backoff_ms: 0
scheduling_request: none
max_downlink_mcs: 4
uplink_tones: [1]
single_tone_unit_ms: 1
uplink_delays_ms: [13, 15, 17, 18]
min_control_subframes: 2
books_ahead: true
monitors_every_search_space: true
grant_margin_bytes: 6             # its 10 bytes, less the block's header
status_reports: every_block
levels:
  CE0:
    assumed_loss_db: 75           # its devices stand within 30 m of the mast
    access: {period_ms: 160, start_ms: 128}
    ack_repetitions: 8

defaults:
  devices: {release: inactivity_timer, processor: none}
  server: {processor: none}
  transport: {device_stack: ns-3, server_stack: ns-3, mss_bytes: 600}
