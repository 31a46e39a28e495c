sizes: recorded
runs: 2
report: {figures: []}
cell: {connected_drx: {cycle_ms: 512}}
devices: {count: 2, placement: {radius_m: 1000}}
handshake: {protocol: dtls1.3, key_exchange: X25519, signature: Ed25519, client_signature: Ed25519}
