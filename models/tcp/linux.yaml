# Source: include/net/tcp.h of Linux, unless marked. Linux's CUBIC and SACK are not modelled:
# a handshake is over before they matter, unless packets are lost.
description: Linux, with timestamps and an initial window of 10
timestamps: true
syn_option_bytes: 20                # MSS, SACK permitted, timestamps, window scale
initial_window_segments: 10
slow_start_segments_per_ack: 1000   # one for each segment acknowledged
receive_window_segments: 120        # assumption: about 64 kB, and growing as needed
initial_rto_s: 1
unmeasured_rto_s: 3
min_rto_s: 0.2
min_variation_s: 0.2                # the floor is put on the variation term
max_rto_s: 120
measures_resent_segments: true      # RFC 7323 section 4
undoes_needless_timeouts: true      # RFC 3522 and RFC 4015
syn_retries: 6
syn_ack_retries: 5
data_retries: 15
delayed_ack_ms: 200                 # it adapts between 40 and 200; slow links reach the top
quick_acks: 16
