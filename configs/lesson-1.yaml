description: "Lesson 1: one classical handshake"
sizes: recorded
runs: 10
devices:
  count: 1
  coverage: CE0
handshake:
  key_exchange: X25519
  signature: ECDSA-P256
