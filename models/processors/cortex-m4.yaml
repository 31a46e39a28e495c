description: Arm Cortex-M4 with the fastest published code, mostly assembly
# pqm4 measures at 24 MHz, with no flash wait states; a faster clock needs somewhat more cycles.
# Most firmware runs portable C, which is far slower: see cortex-m4-portable.
clock_mhz: 64   # assumption: the clock of the nRF9160
scale_by_key_size: true

cycles:   # means
  # pqm4 benchmarks.csv at cc2c1b9: m4fspeed, m4f, and for HQC and SPHINCS+ portable C
  ML-KEM-512: {generate: 392423, encapsulate: 390881, decapsulate: 428167}
  ML-KEM-768: {generate: 642096, encapsulate: 658754, decapsulate: 707827}
  ML-KEM-1024: {generate: 1018976, encapsulate: 1031565, decapsulate: 1094008}
  ML-DSA-44: {generate: 1426025, sign: 3943121, verify: 1421623}
  ML-DSA-65: {generate: 2516006, sign: 6193171, verify: 2415944}
  ML-DSA-87: {generate: 4275859, sign: 7947380, verify: 4193104}
  BIKE-L1: {generate: 27382389, encapsulate: 3363252, decapsulate: 56744036}
  BIKE-L3: {generate: 66285221, encapsulate: 8441498, decapsulate: 150282952}
  MAYO-1: {generate: 9572502, sign: 16860361, verify: 11031631}
  MAYO-2: {generate: 9575000, sign: 11006533, verify: 6028386}
  MAYO-3: {generate: 27170159, sign: 45517756, verify: 28446810}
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
  # The same: fndsa_provisional m4f, the code for Falcon as FIPS 206 is to have it
  Falcon-512: {generate: 67693338, sign: 22469685, verify: 396949}
  Falcon-1024: {generate: 308608613, sign: 48321135, verify: 793856}
  # pqm4 at 3743a66: m4, m4f and m4fspeed
  FrodoKEM-640-AES: {generate: 48341743, encapsulate: 47131691, decapsulate: 46612335}
  FrodoKEM-640-SHAKE: {generate: 77984424, encapsulate: 78893964, decapsulate: 78341812}
  LightSaber: {generate: 352196, encapsulate: 481006, decapsulate: 452654}
  NTRU-HPS-2048-509: {generate: 2867040, encapsulate: 565341, decapsulate: 538297}
  ntrulpr653: {generate: 677981, encapsulate: 1157987, decapsulate: 1233059}
  sntrup761: {generate: 7951328, encapsulate: 683652, decapsulate: 538141}
  # Lenngren, X25519-Cortex-M4
  X25519: {generate: 548873, derive: 548873}
  # Lenngren, P256-Cortex-M4
  P-256: {generate: 327000, derive: 906000}
  ECDSA-P256: {generate: 327000, sign: 375000, verify: 976000}
  # wolfSSL 4.4.1, STM32_Benchmarks.md: STM32WB55, sp-asm. Key transport is the same arithmetic.
  RSA-2048: {sign: 80704000, verify: 2322304, decrypt: 80704000, encrypt: 2322304}
  # SEGGER emCrypt 2.34 on an MK66FN2M0
  Ed25519: {sign: 12996480, verify: 29482320}
  # Assumption: as many as mbedTLS 2.7 takes on a desktop (Gerasymchuk, "TLS For IoT")
  any: {parse_certificate: 150000}

# From the same sources: stack and static RAM, plus the keys, ciphertext or signature that the
# operation reads and writes. The code leaves out hash functions, as pqm4 does.
memory_bytes:
  ML-KEM-512: {generate: 6804, encapsulate: 7004, decapsulate: 7812, code: 15848}
  ML-KEM-768: {generate: 8980, encapsulate: 8740, decapsulate: 9940, code: 16016}
  ML-KEM-1024: {generate: 11172, encapsulate: 10636, decapsulate: 12220, code: 16916}
  ML-DSA-44: {generate: 42168, sign: 49796, verify: 12644, code: 19592}
  ML-DSA-65: {generate: 66808, sign: 76213, verify: 15149, code: 19328}
  ML-DSA-87: {generate: 105176, sign: 117415, verify: 19279, code: 19500}
  BIKE-L1: {generate: 50813, encapsulate: 35379, decapsulate: 98241, code: 181088}
  BIKE-L3: {generate: 99005, encapsulate: 69215, decapsulate: 188421, code: 198034}
  MAYO-1: {generate: 180729, sign: 251691, verify: 255367, code: 67236}
  MAYO-2: {generate: 174493, sign: 168919, verify: 164607, code: 68356}
  MAYO-3: {generate: 502535, sign: 592734, verify: 586888, code: 97168}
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
  Falcon-512: {generate: 16526, sign: 43899, verify: 4539, code: 103789}
  Falcon-1024: {generate: 31870, sign: 85577, verify: 8097, code: 103801}
  FrodoKEM-640-AES: {generate: 61488, encapsulate: 81816, decapsulate: 112712, code: 8568}
  FrodoKEM-640-SHAKE: {generate: 55912, encapsulate: 71120, decapsulate: 102016, code: 8644}
  LightSaber: {generate: 7852, encapsulate: 7692, decapsulate: 8596, code: 18900}
  NTRU-HPS-2048-509: {generate: 22978, encapsulate: 15458, decapsulate: 16434, code: 191916}
  ntrulpr653: {generate: 14702, encapsulate: 17874, decapsulate: 21574, code: 21496}
  sntrup761: {generate: 105465, encapsulate: 18565, decapsulate: 22810, code: 350545}
  X25519: {generate: 432, derive: 432, code: 1892}
  # One library of 8.9 kB serves both, so a device that uses both is charged twice.
  P-256: {generate: 2145, derive: 2145, code: 8900}
  ECDSA-P256: {generate: 2145, sign: 2151, verify: 2184, code: 8900}

small_stack:   # pqm4 at cc2c1b9: m4fstack
  cycles:
    ML-KEM-512: {generate: 392224, encapsulate: 392864, decapsulate: 430202}
    ML-KEM-768: {generate: 644195, encapsulate: 664654, decapsulate: 714194}
    ML-KEM-1024: {generate: 1020202, encapsulate: 1037953, decapsulate: 1100982}
    ML-DSA-44: {generate: 1799062, sign: 12134284, verify: 3242333}
    ML-DSA-65: {generate: 3412622, sign: 24421526, verify: 5732397}
    ML-DSA-87: {generate: 5820537, sign: 33357899, verify: 9911514}
  memory_bytes:
    ML-KEM-512: {generate: 4732, encapsulate: 3916, decapsulate: 4732, code: 13328}
    ML-KEM-768: {generate: 6404, encapsulate: 5132, decapsulate: 6332, code: 13320}
    ML-KEM-1024: {generate: 8068, encapsulate: 6508, decapsulate: 8092, code: 14016}
    ML-DSA-44: {generate: 8280, sign: 10060, verify: 6444, code: 24844}
    ML-DSA-65: {generate: 10392, sign: 13957, verify: 7973, code: 24120}
    ML-DSA-87: {generate: 11896, sign: 17667, verify: 9939, code: 24516}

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
