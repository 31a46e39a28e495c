# Source: the defaults in components/lwip/Kconfig of ESP-IDF (commit 199d416).
# Its segments have 1440 bytes: set transport.mss_bytes to that, if the network allows it.
based_on: lwip
description: lwIP as ESP-IDF sets it up, with larger buffers and a quicker timer
receive_window_bytes: 5760          # LWIP_TCP_WND_DEFAULT
send_buffer_bytes: 5760             # LWIP_TCP_SND_BUF_DEFAULT
initial_rto_s: 1.5                  # LWIP_TCP_RTO_TIME
unmeasured_rto_s: 1.5
syn_retries: 12                     # LWIP_TCP_SYNMAXRTX
syn_ack_retries: 12
