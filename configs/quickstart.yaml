description: A classical, a hybrid and two post-quantum handshakes, from 1 to 15 devices
runs: 3
devices:
  coverage: CE0
cases:
  classical: {handshake.key_exchange: X25519, handshake.signature: ECDSA-P256}
  hybrid: {handshake.key_exchange: X25519MLKEM768, handshake.signature: ECDSA-P256}
  ML-KEM + Falcon: {handshake.key_exchange: ML-KEM-768, handshake.signature: Falcon-512}
  ML-KEM + ML-DSA: {handshake.key_exchange: ML-KEM-768, handshake.signature: ML-DSA-65}
sweep:
  devices.count: [1, 5, 15]
