description: My processor
clock_mhz: 48
cycles:
  ML-KEM-512: {generate: 392423, encapsulate: 390881, decapsulate: 428167}
  X25519: {generate: 548873, derive: 548873}
  P-256: {generate: 327000, derive: 906000}
  ECDSA-P256: {generate: 327000, sign: 375000, verify: 976000}
