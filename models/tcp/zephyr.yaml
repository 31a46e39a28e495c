# Source: Zephyr's subsys/net/ip/tcp.c and the defaults of its Kconfig files, unless marked.
# The capitals are the options that a firmware can change.
description: Zephyr's native stack as it comes, with a short timer that does not adapt
syn_option_bytes: 4                 # MSS
initial_window_segments: 1
initial_threshold_segments: 3
receive_window_bytes: 682           # NET_BUF_RX_COUNT 16 x NET_BUF_DATA_SIZE 128 / 3
send_buffer_bytes: 1280             # the same for sending, but at least IPv6's smallest MTU
nagle: true
measures_rtt: false
initial_rto_s: 0.25                 # NET_TCP_INIT_RETRANSMISSION_TIMEOUT is 200 ms, and is stretched
unmeasured_rto_s: 0.25              # at random by up to a half. Assumption: always by a quarter
min_rto_s: 0.2
max_rto_s: 3600                     # it has no cap
new_ack_clears_backoff: true
syn_backoff: 1.5
connect_timeout_s: 3                # NET_SOCKETS_CONNECT_TIMEOUT, for a connect() that blocks
syn_retries: 9                      # NET_TCP_RETRY_COUNT
syn_ack_retries: 9
data_backoff: 1.5
data_retries: 9
last_wait_s: 0.25                   # one timeout without back-off
delayed_ack_ms: 100
acks_short_segments: true
window_update_share: 0.5
