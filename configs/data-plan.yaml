description: What an upload of 1001 bytes a day is billed as, layer by layer
runs: 3
application: {protocol: mqtt, request_bytes: 1001, response_bytes: 0, interval_s: 86400}
limits: {monthly_bytes: 500000}
cases:
  classical: {handshake.key_exchange: X25519, handshake.signature: RSA-2048}
  post-quantum: {handshake.key_exchange: ML-KEM-768, handshake.signature: ML-DSA-65}
report:
  tables: [month]
  figures: [{measure: monthly_bytes}]
