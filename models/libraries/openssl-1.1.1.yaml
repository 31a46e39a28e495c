based_on: openssl-4.0
name: OpenSSL 1.1.1
description: OpenSSL 1.1.1

groups: [X25519, X448, P-256, P-384, P-521]
signatures: [ECDSA-*, Ed25519, Ed448, RSA-*]
features: [psk, resumption_1.2, resumption_1.3, early_data, leaf_only,
           max_fragment_length_1.2, max_fragment_length_1.3]
unknown: [brainpool*, ffdhe*]    # in version 1.2 alone
