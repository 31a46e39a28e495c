# Source: Zephyr's subsys/net/ip/Kconfig.tcp and tcp.c, unless marked.
description: Zephyr's native stack, whose 200 ms timer does not adapt
syn_option_bytes: 4                 # MSS
initial_window_segments: 1
initial_threshold_segments: 3
receive_window_segments: 4          # assumption: a third of a receive pool of about 6 kB
measures_rtt: false                 # assumption
initial_rto_s: 0.2                  # Zephyr adds a random part, which is left out
unmeasured_rto_s: 0.2
min_rto_s: 0.2
max_rto_s: 120
new_ack_clears_backoff: true
syn_retries: 9                      # assumption: as for data
syn_ack_retries: 9
data_retries: 9
delayed_ack_ms: 100
