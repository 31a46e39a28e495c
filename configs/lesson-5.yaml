description: "Lesson 5: meet a 30 s deadline by any means"
sizes: recorded
runs: 1
devices:
  count: 20
  coverage: CE0
handshake:
  key_exchange: ML-KEM-768
  signature: ML-DSA-65
limits:
  deadline_s: 30
cases:
  as-it-is: {}
  more-places: {cell.max_connected: 20}
  larger-segments: {transport.mss_bytes: 1400}
  cached-chain: {handshake.cached_certificates: all}
  falcon: {handshake.signature: Falcon-512}
