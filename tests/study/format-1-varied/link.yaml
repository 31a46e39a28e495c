sizes: recorded
runs: 2
report: {figures: []}
link: {loss: 0.1, mtu_bytes: 500}
devices: {count: 2, processor: none}
handshake: {key_exchange: ML-KEM-512, signature: Falcon-512}
