based_on: wolfssl-5.9
description: >-
  wolfSSL 5.9 with DTLS, Connection ID, pre-shared keys, tickets, AES-CCM, X25519, plain ML-KEM,
  ML-DSA, ALPN, max_fragment_length and raw public keys compiled in
library: wolfssl-5.9-extended
source: Measured on wolfSSL 5.9.4
also_measured: [dtls1.3, connection_id]

defaults:
  key_exchange: X25519MLKEM768

hello:
  cipher_suites: 32
  signature_algorithms: 16
  groups: [X25519MLKEM768, SecP384r1MLKEM1024, SecP256r1MLKEM768, ML-KEM-1024, P-521, ML-KEM-768,
           P-384, ML-KEM-512, P-256, X25519, P-224, ffdhe2048]
  key_shares: [X25519MLKEM768]
  extensions: {psk_key_exchange_modes: always}

server:
  signature_algorithms: 16
  tls12_signature_algorithms: 16
  groups_beyond_stock: 12
  tickets: 1

by_protocol:
  tls1.2:
    server: &server12 {groups: [P-256, X25519]}
    by_handshake:
      resume:
        hello: &hello12
          cipher_suites: 27
          groups: [P-521, P-384, P-256, X25519, P-224, ffdhe2048]
  dtls1.2:
    is_estimate: false
    hello: *hello12
    server: *server12
