description: 625 devices at once, which give up after a minute
devices: {count: 625, timeout_s: 60}
handshake: {key_exchange: X25519, signature: ECDSA-P256}
report: {tables: [time]}
