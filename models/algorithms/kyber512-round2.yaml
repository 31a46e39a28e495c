name: Kyber512-round2
kind: kem
nist_level: 1
public_key_bytes: 800
ciphertext_bytes: 736
source: CRYSTALS-Kyber specification, NIST round 2
