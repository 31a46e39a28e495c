# Source: net/ipv4/tcp_*.c and include/net/tcp.h of Linux 6.12, unless marked. Of CUBIC only the
# decrease is modelled, and of SACK only the reports: a handshake is over before the rest matters.
description: Linux, with timestamps, SACK and an initial window of 10
timestamps: true
sack: true
syn_option_bytes: 20                # MSS, SACK permitted, timestamps, window scale
initial_window_segments: 10
syn_timeout_shrinks_window: true
slow_start_segments_per_ack: 1000   # one for each segment acknowledged
cubic_beta: 0.7
receive_window_segments: 120        # assumption: about 64 kB, and growing as needed
rtt_estimator: linux
initial_rto_s: 1
unmeasured_rto_s: 3
min_rto_s: 0.2
min_variation_s: 0.2                # the floor is put on the variation term
max_rto_s: 120
measures_resent_segments: true      # RFC 7323 section 4
undoes_needless_timeouts: true      # RFC 3522 and RFC 4015
f_rto: true                         # tcp_frto
tail_loss_probes: true              # tcp_early_retrans
syn_linear_timeouts: 4              # tcp_syn_linear_timeouts, which Linux 6.1 lacks
syn_answer_gap_ms: 500              # tcp_invalid_ratelimit
syn_retries: 6
syn_ack_retries: 5
data_retries: 15
delayed_ack_ms: 200
quick_acks: 16
pingpong_acks: true
