sizes: recorded
runs: 2
report: {figures: []}
handshake: {protocol: tls1.2, key_exchange: X25519, signature: ECDSA-P256}
