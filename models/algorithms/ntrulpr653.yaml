name: ntrulpr653
kind: kem
nist_level: 1
public_key_bytes: 897
ciphertext_bytes: 1025
source: NTRU Prime specification, NIST round 3 (NTRU LPRime)
