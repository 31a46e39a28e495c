based_on: openssl-default
description: OpenSSL 1.1.1 as it comes
library: openssl-1.1.1
source: Measured on s_client and s_server of OpenSSL 1.1.1w, with an empty configuration file

defaults:
  key_exchange: X25519
  signature: ECDSA-P256

hello:
  versions: 4
  cipher_suites: 31              # the last stands for renegotiation_info
  signature_algorithms: 23
  groups: [X25519, P-256, X448, P-521, P-384]
  other_groups: 0
  key_shares: [X25519]
  point_formats: 3
  extensions: {ec_point_formats: group, renegotiation_info: scsv}

server:
  signature_algorithms: 18
  tls12_signature_algorithms: 23

ticket:
  keeps_group: false

by_protocol:
  dtls1.2:
    hello: {cipher_suites: 28, signature_algorithms: 23}
