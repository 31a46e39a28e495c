based_on: openssl-lean
description: OpenSSL 3.5 with one version, group, suite and signature algorithm
library: openssl-3.5
source: Measured on s_client and s_server of OpenSSL 3.5.9, with an empty configuration file

hello:
  tls12_ffdhe: false
  point_formats: 3
  extensions: {ec_point_formats: curve}
