# Source: TcpSocketBase of ns-3.32 with NewReno, as set up by Sabanci and Cebe (2023).
description: TCP of ns-3.32, as in the study
timestamps: true
syn_option_bytes: 16
initial_window_segments: 1
receive_window_segments: 218        # 128 KiB
initial_rto_s: 3
unmeasured_rto_s: 3
min_rto_s: 1
max_rto_s: 60
measures_resent_segments: false
new_ack_clears_backoff: true
recovery_ack_grows_window: false
syn_retries: 5
syn_ack_retries: 5
data_retries: 6
delayed_ack_ms: 200
quick_acks: 1
data_cancels_quick_acks: true
