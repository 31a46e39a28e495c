description: "Lesson 4: from 1 to 20 devices"
sizes: recorded
runs: 3
cell:
  max_connected: 12
devices:
  coverage: CE0
handshake:
  key_exchange: ML-KEM-768
  signature: ECDSA-P256
sweep:
  devices.count: [1, 5, 12, 20]
