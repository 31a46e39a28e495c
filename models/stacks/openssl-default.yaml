based_on: openssl-lean
description: OpenSSL 4.0 as it comes, with a server name and two key shares

defaults:
  key_exchange: X25519MLKEM768
  curve: X25519
  cipher_suite: TLS_AES_256_GCM_SHA384
  psk_cipher_suite: TLS_CHACHA20_POLY1305_SHA256   # the first with SHA-256, which the key assumes
  server_name: iot.example.org                     # assumption

hello:
  versions: 2
  cipher_suites: 30
  psk_cipher_suites: 26
  signature_algorithms: 27
  groups:
    [X25519MLKEM768, SecP256r1MLKEM768, X25519, P-256, X448, P-384, P-521, ffdhe2048, ffdhe3072]
  other_groups: 2                                  # curveSM2MLKEM768, curveSM2
  key_shares: [X25519MLKEM768, X25519]

server:
  signature_algorithms: 21

by_protocol:
  dtls1.2:
    hello:
      versions: 1
      cipher_suites: 27
      signature_algorithms: 20
      groups: [X25519, P-256, X448, P-384, P-521]
      other_groups: 0
