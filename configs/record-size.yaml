description: A modem that takes no record over 2303 bytes, and what smaller records cost
runs: 3
handshake: {key_exchange: ML-KEM-512, signature: ML-DSA-44}
limits: {record_buffer_bytes: 2303}
sweep:
  handshake.max_record_bytes: [16384, 2048, 512]
report: {tables: []}
