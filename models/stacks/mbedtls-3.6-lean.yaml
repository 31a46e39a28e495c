based_on: mbedtls-3.6
description: A client of Mbed TLS 3.6 with one version, group, suite and signature algorithm

defaults:                        # assumptions
  key_exchange: P-256
  curve: P-256
  cipher_suite: TLS_AES_128_GCM_SHA256
  psk_cipher_suite: TLS_AES_128_GCM_SHA256
  tls12_cipher: AES_128_GCM_SHA256
  server_name: null
  single_group: true

hello: &lean
  versions: 1
  cipher_suites: 2               # the second stands for renegotiation_info
  psk_cipher_suites: 0
  signature_algorithms: 1
  extensions: {supported_groups: needed}

by_protocol:
  tls1.3:
    by_handshake:
      resume: {hello: *lean}
      psk: &psk13
        hello: {psk_modes: 1, extensions: {signature_algorithms: needed}}
  tls1.2:
    by_handshake:
      resume: {hello: *lean}
      psk: &psk12                # with no certificate to name an algorithm, it lists them all
        hello: {signature_algorithms: 6}
  dtls1.2:
    hello: *lean
    by_handshake: {psk: *psk12}
  dtls1.3:
    hello: *lean
    by_handshake: {psk: *psk13}
