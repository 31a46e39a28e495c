description: Arm Cortex-M4 with portable C, as most firmware runs; Mbed TLS, and PQClean's code
clock_mhz: 64   # assumption: the clock of the nRF9160
scale_by_key_size: true

# Assumption: as many as mbedTLS 2.7 takes on a desktop (Gerasymchuk, "TLS For IoT")
handshake_cycles: {client: 1353865, server: 1382849}
record_cycles_per_byte: 279   # AES-128-GCM, in the benchmark below

cycles:   # means
  # Mbed TLS's own benchmark (yotta/data/example-benchmark/README.md at 0728d69), on an FRDM-K64F:
  # milliseconds at 120 MHz. A key pair is an ephemeral exchange less a static one.
  X25519: {generate: 36960000, derive: 36360000}
  P-256: {generate: 43800000, derive: 43800000}
  P-384: {generate: 72840000, derive: 70080000}
  ECDSA-P256: {generate: 43800000, sign: 46440000, verify: 90120000}
  ECDSA-P384: {generate: 72840000, sign: 76800000, verify: 147960000}
  RSA-2048: {sign: 161880000, verify: 4920000, decrypt: 161880000, encrypt: 4920000}
  RSA-4096: {sign: 857880000, verify: 16080000, decrypt: 857880000, encrypt: 16080000}
  # SEGGER emCrypt 2.34 on an MK66FN2M0. Mbed TLS has no EdDSA.
  Ed25519: {sign: 12996480, verify: 29482320}
  # pqm4 benchmarks.csv at cc2c1b9: clean, and for Falcon the ref of fndsa_provisional
  ML-KEM-512: {generate: 595793, encapsulate: 700605, decapsulate: 888653}
  ML-KEM-768: {generate: 988722, encapsulate: 1138225, decapsulate: 1387984}
  ML-KEM-1024: {generate: 1536343, encapsulate: 1708071, decapsulate: 2020327}
  ML-DSA-44: {generate: 1874405, sign: 7925955, verify: 2063096}
  ML-DSA-65: {generate: 3205533, sign: 12359056, verify: 3377305}
  ML-DSA-87: {generate: 5341863, sign: 15579513, verify: 5610203}
  Falcon-512: {generate: 85699591, sign: 49522949, verify: 731387}
  Falcon-1024: {generate: 274928016, sign: 107512779, verify: 1461795}
  HQC-128: {generate: 52705201, encapsulate: 105650897, decapsulate: 159569179}
  HQC-192: {generate: 161458617, encapsulate: 323146261, decapsulate: 486156251}
  HQC-256: {generate: 295934078, encapsulate: 591853870, decapsulate: 891163005}
  SPHINCS+-SHA2-128s-simple: {generate: 1007731522, sign: 7657558168, verify: 7471794}
  SPHINCS+-SHA2-128f-simple: {generate: 15742990, sign: 368575228, verify: 21923628}
  SPHINCS+-SHA2-192s-simple: {generate: 1509654951, sign: 15452089990, verify: 13494855}
  SPHINCS+-SHA2-192f-simple: {generate: 23570224, sign: 666398438, verify: 35457937}
  SPHINCS+-SHA2-256s-simple: {generate: 1001040810, sign: 14326202444, verify: 19637153}
  SPHINCS+-SHA2-256f-simple: {generate: 62583556, sign: 1377768608, verify: 37302611}
  SPHINCS+-SHAKE-128s-simple: {generate: 3231401965, sign: 24553696412, verify: 24366771}
  SPHINCS+-SHAKE-128f-simple: {generate: 50505025, sign: 1182422563, verify: 70501834}
  SPHINCS+-SHAKE-192s-simple: {generate: 4793551013, sign: 43114327277, verify: 35026412}
  SPHINCS+-SHAKE-192f-simple: {generate: 74890591, sign: 1937690056, verify: 103305801}
  SPHINCS+-SHAKE-256s-simple: {generate: 3201898694, sign: 38175697620, verify: 52912174}
  SPHINCS+-SHAKE-256f-simple: {generate: 200110912, sign: 4026533198, verify: 108394619}
  # Assumption: as many as mbedTLS 2.7 takes on a desktop
  any: {parse_certificate: 150000}

# From pqm4: the stack, plus the keys, ciphertext or signature that the operation reads and writes.
# Mbed TLS's benchmark gives no memory.
memory_bytes:
  ML-KEM-512: {generate: 8584, encapsulate: 10352, decapsulate: 11960, code: 5116}
  ML-KEM-768: {generate: 13832, encapsulate: 15656, decapsulate: 17968, code: 5120}
  ML-KEM-1024: {generate: 19864, encapsulate: 21912, decapsulate: 25088, code: 6160}
  ML-DSA-44: {generate: 42176, sign: 56956, verify: 40040, code: 8212}
  ML-DSA-65: {generate: 66816, sign: 86965, verify: 62997, code: 7724}
  ML-DSA-87: {generate: 105184, sign: 132263, verify: 100167, code: 8036}
  Falcon-512: {generate: 16558, sign: 44071, verify: 4823, code: 103077}
  Falcon-1024: {generate: 31774, sign: 85861, verify: 8381, code: 103089}
  HQC-128: {generate: 38198, encapsulate: 58110, decapsulate: 62630, code: 18628}
  HQC-192: {generate: 74776, encapsulate: 115136, decapsulate: 124224, code: 21104}
  HQC-256: {generate: 118318, encapsulate: 183174, decapsulate: 197710, code: 26260}
  SPHINCS+-SHA2-128s-simple: {generate: 3180, sign: 10476, verify: 9856, code: 5264}
  SPHINCS+-SHA2-128f-simple: {generate: 2952, sign: 19620, verify: 19784, code: 4956}
  SPHINCS+-SHA2-192s-simple: {generate: 5940, sign: 20860, verify: 19972, code: 5968}
  SPHINCS+-SHA2-192f-simple: {generate: 5612, sign: 40164, verify: 40068, code: 5444}
  SPHINCS+-SHA2-256s-simple: {generate: 8948, sign: 36460, verify: 35436, code: 6084}
  SPHINCS+-SHA2-256f-simple: {generate: 8652, sign: 56396, verify: 55900, code: 5728}
  SPHINCS+-SHAKE-128s-simple: {generate: 3084, sign: 10380, verify: 9760, code: 4492}
  SPHINCS+-SHAKE-128f-simple: {generate: 2856, sign: 19524, verify: 19688, code: 4184}
  SPHINCS+-SHAKE-192s-simple: {generate: 5396, sign: 20316, verify: 19432, code: 4984}
  SPHINCS+-SHAKE-192f-simple: {generate: 5072, sign: 39620, verify: 39528, code: 4472}
  SPHINCS+-SHAKE-256s-simple: {generate: 8412, sign: 35924, verify: 34904, code: 5076}
  SPHINCS+-SHAKE-256f-simple: {generate: 8120, sign: 55860, verify: 55368, code: 4720}

borrowed:
  HQC-1: HQC-128
  HQC-3: HQC-192
  HQC-5: HQC-256
  Kyber512: ML-KEM-512
  Kyber768: ML-KEM-768
  Kyber1024: ML-KEM-1024
  Kyber512-round2: ML-KEM-512
  Dilithium2: ML-DSA-44
  Dilithium3: ML-DSA-65
  Dilithium5: ML-DSA-87
  Falcon-padded-512: Falcon-512
  Falcon-padded-1024: Falcon-1024
  SLH-DSA-SHA2-128s: SPHINCS+-SHA2-128s-simple
  SLH-DSA-SHA2-128f: SPHINCS+-SHA2-128f-simple
  SLH-DSA-SHA2-192s: SPHINCS+-SHA2-192s-simple
  SLH-DSA-SHA2-192f: SPHINCS+-SHA2-192f-simple
  SLH-DSA-SHA2-256s: SPHINCS+-SHA2-256s-simple
  SLH-DSA-SHA2-256f: SPHINCS+-SHA2-256f-simple
  SLH-DSA-SHAKE-128s: SPHINCS+-SHAKE-128s-simple
  SLH-DSA-SHAKE-128f: SPHINCS+-SHAKE-128f-simple
  SLH-DSA-SHAKE-192s: SPHINCS+-SHAKE-192s-simple
  SLH-DSA-SHAKE-192f: SPHINCS+-SHAKE-192f-simple
  SLH-DSA-SHAKE-256s: SPHINCS+-SHAKE-256s-simple
  SLH-DSA-SHAKE-256f: SPHINCS+-SHAKE-256f-simple
