name: A sector's day
description: The 52,547 devices of one sector, with one handshake each in a day (about 2 minutes)
devices:
  count: 52547              # in one sector, after TR 45.820
  start_spread_s: 86400
  arrivals: poisson
handshake:
  key_exchange: X25519
  signature: ECDSA-P256
