description: "Lesson 2: swap the key exchange, then the signature"
sizes: recorded
runs: 10
devices:
  count: 1
  coverage: CE0
cases:
  classical: {handshake.key_exchange: X25519, handshake.signature: ECDSA-P256}
  new-key-exchange: {handshake.key_exchange: ML-KEM-768, handshake.signature: ECDSA-P256}
  new-signature-too: {handshake.key_exchange: ML-KEM-768, handshake.signature: ML-DSA-65}
