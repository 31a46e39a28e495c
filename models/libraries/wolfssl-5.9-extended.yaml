based_on: wolfssl-5.9
name: wolfSSL 5.9 extended
description: wolfSSL 5.9, built with the options of the stack wolfssl-5.9-extended

versions: [tls1.3, tls1.2, dtls1.3, dtls1.2]
groups: [X25519MLKEM768, SecP256r1MLKEM768, SecP384r1MLKEM1024, ML-KEM-*,
         X25519, P-224, P-256, P-384, P-521, ffdhe2048]
signatures: [ECDSA-P*, RSA-*, ML-DSA-44, ML-DSA-65, ML-DSA-87]   # Falcon is experimental, and off
suites: [TLS_AES_*, TLS_CHACHA20_*, "*DHE_*", TLS_PSK_*]
features: [psk, resumption_1.2, resumption_1.3, early_data, connection_id, raw_public_key,
           leaf_only, max_fragment_length_1.2, max_fragment_length_1.3]
message_bytes: 82974             # with ML-DSA compiled in
