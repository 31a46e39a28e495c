based_on: wolfssl-5.9-extended
description: A client of wolfssl-5.9-extended with one version, group and suite

defaults:                        # assumptions
  cipher_suite: TLS_AES_128_GCM_SHA256
  tls12_cipher: AES_128_GCM_SHA256
  server_name: null
  single_group: true

hello: {versions: 1, cipher_suites: 1, psk_cipher_suites: 0}

by_handshake:
  psk:
    hello: {psk_modes: 1}

by_protocol:
  tls1.2: &version12
    hello:
      cipher_suites: 1
      groups: [P-521, P-384, P-256, X25519, P-224, ffdhe2048]
    by_handshake:
      resume: {defaults: {single_group: true}, hello: {cipher_suites: 1}}
      ECDSA: {hello: {signature_algorithms: 3}}          # those that suit the one suite
      RSA: {hello: {signature_algorithms: 10}}
      psk: {hello: {extensions: {signature_algorithms: needed}}}
  dtls1.2: *version12
