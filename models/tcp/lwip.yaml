# Source: the defaults of lwIP 2.2 (opt.h, tcp.c, tcp_in.c), unless marked.
description: lwIP with its default buffers
syn_option_bytes: 4                 # MSS
initial_window_segments: 4
initial_window_bytes: 4380
slow_start_segments_per_ack: 2
receive_window_segments: 4          # TCP_WND
send_buffer_segments: 2             # TCP_SND_BUF
nagle: true
rtt_estimator: lwip
initial_rto_s: 3                    # LWIP_TCP_RTO_TIME
unmeasured_rto_s: 3
min_rto_s: 0.5                      # one tick of the slow timer
max_rto_s: 3600                     # it has no cap, but stops after seven doublings
new_ack_clears_backoff: true
syn_backoff: 1
syn_retries: 6                      # TCP_SYNMAXRTX
syn_ack_retries: 6
data_retries: 12                    # TCP_MAXRTX
last_wait_s: 0.5                    # the next tick
delayed_ack_ms: 250                 # TCP_FAST_INTERVAL
ack_timer_ticks: true
window_update_share: 0.25           # TCP_WND_UPDATE_THRESHOLD
