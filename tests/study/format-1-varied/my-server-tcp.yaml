description: My server
timestamps: true
syn_option_bytes: 20
initial_window_segments: 10
slow_start_segments_per_ack: 1000
receive_window_segments: 120
initial_rto_s: 1
unmeasured_rto_s: 3
min_rto_s: 0.2
min_variation_s: 0.2
max_rto_s: 120
measures_resent_segments: true
undoes_needless_timeouts: true
syn_retries: 6
syn_ack_retries: 5
data_retries: 15
delayed_ack_ms: 200
quick_acks: 16
