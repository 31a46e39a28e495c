description: Which chains fit an input buffer of 4 kB
handshake: {key_exchange: ML-KEM-512}
limits: {flight_buffer_bytes: 4096}
cases:
  whole chain: {}
  cached CA: {handshake.cached_certificates: intermediates}
sweep:
  handshake.signature: [RSA-2048, Falcon-512, ML-DSA-44]
report: {tables: []}
