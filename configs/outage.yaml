name: After an outage
description: 300 meters reconnect after an outage, together or spread, with or without a ticket
devices:
  count: 300
  start_spread_s: 420
  timeout_s: 60
  retries: 5
  retry_backoff_s: 30
handshake:
  key_exchange: X25519MLKEM768
  signature: ECDSA-P256
application:
  protocol: mqtt
traffic:
  outage_at_s: 450
  outage_s: 60
  warm_up_s: 510            # the statistics are of the reconnections alone
cases:
  together: {}
  together, resumed: {application.policy: resume}
  spread over 5 min: {traffic.reconnect_spread_s: 300}
