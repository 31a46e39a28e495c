name: Classical, hybrid and post-quantum TLS 1.3
description: Four handshakes on a standard cell, from one device to twenty
runs: 5
devices:
  coverage: CE0
cases:
  classical: {handshake.key_exchange: X25519, handshake.signature: ECDSA-P256}
  hybrid: {handshake.key_exchange: X25519MLKEM768, handshake.signature: ECDSA-P256}
  ML-KEM + Falcon: {handshake.key_exchange: ML-KEM-768, handshake.signature: Falcon-512}
  ML-KEM + ML-DSA: {handshake.key_exchange: ML-KEM-768, handshake.signature: ML-DSA-65}
sweep:
  devices.count: [1, 10, 20]
