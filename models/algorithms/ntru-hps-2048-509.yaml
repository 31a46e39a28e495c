name: NTRU-HPS-2048-509
kind: kem
nist_level: 1
public_key_bytes: 699
ciphertext_bytes: 699
source: NTRU specification, NIST round 3
