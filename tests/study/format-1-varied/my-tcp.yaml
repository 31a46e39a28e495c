description: My TCP
syn_option_bytes: 4
initial_window_segments: 4
initial_window_bytes: 4380
slow_start_segments_per_ack: 2
receive_window_segments: 4
send_buffer_segments: 2
initial_rto_s: 3
unmeasured_rto_s: 3
min_rto_s: 0.5
min_variation_s: 0.5
max_rto_s: 384
new_ack_clears_backoff: true
syn_backoff: 1
syn_retries: 6
syn_ack_retries: 6
data_retries: 12
delayed_ack_ms: 250
