based_on: openssl-1.1.1
description: Stands in for an endpoint whose own TLS was not measured
library: null
source: Assumed to be like OpenSSL 1.1.1, but with one ticket and a liking for AES-128-GCM
is_estimate: true

defaults: {tickets: 1}
server:
  ciphers: [AES_128_GCM_SHA256]
