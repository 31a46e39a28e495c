description: One core of an AMD EPYC virtual machine
# Mean CPU times, measured by `nbsim bench --all --seconds 0.1` with cryptography 51.0.1 and
# nbsim's own build of liboqs 0.13.0. That build is portable C; vector code is several times faster.
# The machine had other work, so a figure may be off by half.
scale_by_key_size: true
time_us:
  X25519: {generate: 40.76, derive: 37.17}
  X448: {generate: 230.8, derive: 172.28}
  P-224: {generate: 37.27, derive: 110.91}
  P-256: {generate: 14.11, derive: 64.35}
  P-384: {generate: 155.8, derive: 394.39}
  P-521: {generate: 143.9, derive: 329.0}
  secp256k1: {generate: 350.77, derive: 374.85}
  brainpoolP256r1: {generate: 313.93, derive: 322.46}
  brainpoolP384r1: {generate: 832.44, derive: 949.76}
  brainpoolP512r1: {generate: 1098.43, derive: 1168.55}
  DH-1024: {generate: 49.56, derive: 64.99}
  ffdhe2048: {generate: 288.79, derive: 399.57}
  ffdhe3072: {generate: 678.18, derive: 1142.83}
  ffdhe4096: {generate: 1495.03, derive: 2208.58}
  ffdhe6144: {generate: 3888.31, derive: 4561.34}
  ffdhe8192: {generate: 4333.6, derive: 5326.35}
  ML-KEM-512: {generate: 26.45, encapsulate: 26.37, decapsulate: 29.71}
  ML-KEM-768: {generate: 37.54, encapsulate: 40.07, decapsulate: 52.35}
  ML-KEM-1024: {generate: 56.14, encapsulate: 54.61, decapsulate: 65.02}
  Kyber512: {generate: 45.24, encapsulate: 49.88, decapsulate: 68.12}
  Kyber768: {generate: 63.03, encapsulate: 72.39, decapsulate: 83.29}
  Kyber1024: {generate: 86.64, encapsulate: 98.45, decapsulate: 128.14}
  HQC-128: {generate: 1699.68, encapsulate: 3281.57, decapsulate: 5338.8}
  HQC-192: {generate: 5472.56, encapsulate: 11496.89, decapsulate: 17716.88}
  HQC-256: {generate: 9582.7, encapsulate: 18555.33, decapsulate: 31259.02}
  BIKE-L1: {generate: 17913.28, encapsulate: 857.93, decapsulate: 18501.84}
  BIKE-L3: {generate: 70717.03, encapsulate: 2361.84, decapsulate: 39046.45}
  BIKE-L5: {generate: 134030.91, encapsulate: 7032.04, decapsulate: 123548.19}
  FrodoKEM-640-AES: {generate: 6760.28, encapsulate: 6910.67, decapsulate: 6867.2}
  FrodoKEM-640-SHAKE: {generate: 3035.64, encapsulate: 2981.72, decapsulate: 3321.92}
  FrodoKEM-976-AES: {generate: 11903.19, encapsulate: 13531.49, decapsulate: 13829.33}
  FrodoKEM-976-SHAKE: {generate: 4322.83, encapsulate: 5017.47, decapsulate: 5555.73}
  FrodoKEM-1344-AES: {generate: 26107.51, encapsulate: 24868.85, decapsulate: 24107.84}
  FrodoKEM-1344-SHAKE: {generate: 9576.99, encapsulate: 11663.46, decapsulate: 10482.15}
  sntrup761: {generate: 6409.07, encapsulate: 436.58, decapsulate: 1378.06}
  ECDSA-P224: {generate: 35.96, sign: 58.32, verify: 110.14}
  ECDSA-P256: {generate: 14.78, sign: 27.06, verify: 65.39}
  ECDSA-P384: {generate: 191.69, sign: 294.61, verify: 567.91}
  ECDSA-P521: {generate: 187.03, sign: 281.19, verify: 536.59}
  ECDSA-secp256k1: {generate: 417.79, sign: 450.06, verify: 459.99}
  ECDSA-brainpoolP256r1: {generate: 408.47, sign: 402.22, verify: 380.85}
  ECDSA-brainpoolP384r1: {generate: 998.45, sign: 1076.24, verify: 803.34}
  ECDSA-brainpoolP512r1: {generate: 1224.14, sign: 1183.58, verify: 1024.98}
  Ed25519: {generate: 35.26, sign: 40.04, verify: 115.62}
  Ed448: {generate: 190.52, sign: 190.18, verify: 219.78}
  RSA-1024: {generate: 8529.9, sign: 95.46, verify: 9.95, encrypt: 10.26, decrypt: 110.49}
  RSA-2048: {generate: 51350.73, sign: 281.45, verify: 25.15, encrypt: 20.54, decrypt: 289.14}
  RSA-3072: {generate: 96744.71, sign: 718.44, verify: 41.6, encrypt: 41.28, decrypt: 787.47}
  RSA-4096: {generate: 582016.65, sign: 1718.4, verify: 73.1, encrypt: 71.99, decrypt: 1592.73}
  RSA-6144: {generate: 3293855.3, sign: 15199.3, verify: 164.12, encrypt: 182.21, decrypt: 13473.32}
  RSA-8192: {generate: 6395771.72, sign: 31421.12, verify: 263.83, encrypt: 244.4, decrypt: 29511.18}
  ML-DSA-44: {generate: 84.73, sign: 394.63, verify: 94.37}
  ML-DSA-65: {generate: 148.04, sign: 589.77, verify: 141.02}
  ML-DSA-87: {generate: 219.58, sign: 699.92, verify: 222.74}
  Falcon-512: {generate: 14306.34, sign: 4086.61, verify: 38.23}
  Falcon-1024: {generate: 47546.52, sign: 8847.49, verify: 72.64}
  Falcon-padded-512: {generate: 12781.8, sign: 4081.67, verify: 37.78}
  Falcon-padded-1024: {generate: 45687.05, sign: 9046.01, verify: 75.66}
  Dilithium2: {generate: 94.41, sign: 369.78, verify: 101.4}
  Dilithium3: {generate: 200.47, sign: 768.26, verify: 143.75}
  Dilithium5: {generate: 294.5, sign: 967.98, verify: 326.64}
  SPHINCS+-SHA2-128s-simple: {generate: 110545.91, sign: 678046.48, verify: 545.17}
  SPHINCS+-SHA2-128f-simple: {generate: 1500.5, sign: 29506.12, verify: 1908.54}
  SPHINCS+-SHA2-192s-simple: {generate: 144737.39, sign: 1136231.8, verify: 815.66}
  SPHINCS+-SHA2-192f-simple: {generate: 1998.11, sign: 56774.84, verify: 3517.32}
  SPHINCS+-SHA2-256s-simple: {generate: 96860.67, sign: 1158367.22, verify: 1282.9}
  SPHINCS+-SHA2-256f-simple: {generate: 5383.56, sign: 156827.73, verify: 4176.22}
  SPHINCS+-SHAKE-128s-simple: {generate: 151983.16, sign: 1091004.36, verify: 1074.9}
  SPHINCS+-SHAKE-128f-simple: {generate: 2588.91, sign: 48312.49, verify: 2967.1}
  SPHINCS+-SHAKE-192s-simple: {generate: 220581.08, sign: 2037669.3, verify: 1678.74}
  SPHINCS+-SHAKE-192f-simple: {generate: 3268.67, sign: 86777.73, verify: 4833.41}
  SPHINCS+-SHAKE-256s-simple: {generate: 161274.77, sign: 1581080.67, verify: 2177.81}
  SPHINCS+-SHAKE-256f-simple: {generate: 8020.73, sign: 181939.74, verify: 6422.7}
  MAYO-1: {generate: 1175.98, sign: 1724.57, verify: 976.04}
  MAYO-2: {generate: 1204.74, sign: 1331.13, verify: 659.45}
  MAYO-3: {generate: 3140.24, sign: 6160.09, verify: 3595.41}
  MAYO-5: {generate: 7935.68, sign: 11187.31, verify: 5692.59}
  # Assumption: 150,000 cycles at 3 GHz, after mbedTLS 2.7 (Gerasymchuk, "TLS For IoT").
  any: {parse_certificate: 50}

borrowed:
  HQC-1: HQC-128
  HQC-3: HQC-192
  HQC-5: HQC-256
  Kyber512-round2: Kyber512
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
