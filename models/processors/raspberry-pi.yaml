description: A Raspberry Pi with portable C; a few algorithms are measured, the others estimated
scale_by_key_size: true

time_us:
  # N. Tumkur Venugopal, "Evaluation of Post Quantum Cryptography on IOT Hardware" (HFT Stuttgart,
  # 2024): means of 1,000 runs of PQClean and Python's cryptography. The Pi's model is not stated.
  Kyber1024: {generate: 760, encapsulate: 927, decapsulate: 1151}
  SPHINCS+-SHAKE-256s-simple: {generate: 976900, sign: 11791000, verify: 16300}
  ffdhe2048: {generate: 252, derive: 253}   # as published, though no slower than the server
  # Assumptions: the key has 2048 bits, and key transport costs what a signature does.
  RSA-2048: {generate: 261134, sign: 4366, verify: 182, decrypt: 4366, encrypt: 182}
  # Estimates: pqm4's Cortex-M4 cycles for the same portable C, at the 0.54 ns a cycle that
  # Kyber1024 shows. SPHINCS+ shows 0.31 ns, so expect an error of a factor of two.
  ML-KEM-512: {generate: 320, encapsulate: 380, decapsulate: 480}
  ML-KEM-768: {generate: 530, encapsulate: 610, decapsulate: 750}
  ML-DSA-44: {generate: 1000, sign: 4300, verify: 1100}
  ML-DSA-65: {generate: 1700, sign: 6700, verify: 1800}
  ML-DSA-87: {generate: 2900, sign: 8400, verify: 3000}
  Falcon-512: {generate: 120000, sign: 34000, verify: 450}
  Falcon-1024: {generate: 320000, sign: 73000, verify: 900}
  HQC-128: {generate: 28000, encapsulate: 57000, decapsulate: 86000}
  SPHINCS+-SHA2-128s-simple: {generate: 540000, sign: 4100000, verify: 4000}
  SPHINCS+-SHA2-128f-simple: {generate: 8500, sign: 200000, verify: 12000}
  # Estimates: the times of the `server` model, times the 15.5 that RSA-2048 signing shows.
  X25519: {generate: 630, derive: 580}
  P-256: {generate: 220, derive: 1000}
  P-384: {generate: 2400, derive: 6100}
  ECDSA-P256: {generate: 230, sign: 420, verify: 1000}
  ECDSA-P384: {generate: 3000, sign: 4600, verify: 8800}
  Ed25519: {generate: 550, sign: 620, verify: 1800}
  # Assumption: 150,000 cycles at 1.5 GHz, after mbedTLS 2.7 (Gerasymchuk, "TLS For IoT").
  any: {parse_certificate: 100}

estimated:
  - ML-KEM-512
  - ML-KEM-768
  - ML-DSA-44
  - ML-DSA-65
  - ML-DSA-87
  - Falcon-512
  - Falcon-1024
  - HQC-128
  - SPHINCS+-SHA2-128s-simple
  - SPHINCS+-SHA2-128f-simple
  - X25519
  - P-256
  - P-384
  - ECDSA-P256
  - ECDSA-P384
  - Ed25519

borrowed:
  HQC-1: HQC-128
  ML-KEM-1024: Kyber1024
  Kyber512: ML-KEM-512
  Kyber768: ML-KEM-768
  Kyber512-round2: ML-KEM-512
  Dilithium2: ML-DSA-44
  Dilithium3: ML-DSA-65
  Dilithium5: ML-DSA-87
  Falcon-padded-512: Falcon-512
  Falcon-padded-1024: Falcon-1024
  SLH-DSA-SHA2-128s: SPHINCS+-SHA2-128s-simple
  SLH-DSA-SHA2-128f: SPHINCS+-SHA2-128f-simple
  SLH-DSA-SHAKE-256s: SPHINCS+-SHAKE-256s-simple
