based_on: openssl-default
description: OpenSSL 3.5 as it comes, with a server name and two key shares
library: openssl-3.5
source: Measured on s_client and s_server of OpenSSL 3.5.9, with an empty configuration file

hello:
  signature_algorithms: 26
  groups: [X25519MLKEM768, X25519, P-256, X448, P-384, P-521, ffdhe2048, ffdhe3072]
  other_groups: 0
  point_formats: 3
  extensions: {ec_point_formats: curve}

server:
  signature_algorithms: 20
