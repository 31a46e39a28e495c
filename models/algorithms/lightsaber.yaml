name: LightSaber
kind: kem
nist_level: 1
public_key_bytes: 672
ciphertext_bytes: 736
source: SABER specification, NIST round 3
