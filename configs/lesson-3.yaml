description: "Lesson 3: from good coverage to a cellar"
sizes: recorded
runs: 10
handshake:
  key_exchange: ML-KEM-768
  signature: ECDSA-P256
sweep:
  devices.coverage: [CE0, CE1, CE2]
