sizes: recorded
runs: 2
report: {figures: []}
devices: {count: 2, coverage: CE1}
handshake: {protocol: dtls1.2, key_exchange: X25519, signature: ECDSA-P256, timer: {first_s: 2}}
application: {protocol: coap, request_bytes: 200}
