name: OpenSSL 4.0
description: OpenSSL 4.0 with no other provider than its own

versions: [tls1.3, tls1.2, dtls1.2]
groups: [X25519MLKEM768, SecP256r1MLKEM768, SecP384r1MLKEM1024, ML-KEM-*,
         X25519, X448, P-256, P-384, P-521, brainpool*, ffdhe*]
signatures: [ECDSA-*, Ed25519, Ed448, RSA-*, ML-DSA-44, ML-DSA-65, ML-DSA-87]
suites: [TLS_AES_*, TLS_CHACHA20_*, "*DHE_*", TLS_PSK_*, TLS_RSA_*]
features: [psk, resumption_1.2, resumption_1.3, early_data, raw_public_key, leaf_only,
           max_fragment_length_1.2, max_fragment_length_1.3]
# It verifies SLH-DSA in a chain, but signs no handshake with it. Compression depends on the build.
unknown: [SLH-DSA-*, certificate_compression]
record_bytes: 16384
chain_bytes: 102400

sources:
  versions: &run
    text: openssl list of 4.0.1, and handshakes of 4.0.1, 3.5.9 and 1.1.1w
    date: measured 2026-12
  groups: *run
  signatures: *run
  suites: *run
  features: *run
  record_bytes: {text: "RFC 8446, 5.1", date: 2018-08}
  chain_bytes: {text: SSL_MAX_CERT_LIST_DEFAULT in openssl/ssl.h, date: read 2026-12}
