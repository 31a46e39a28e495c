name: Go 1.26
description: Go 1.26's crypto/tls

versions: [tls1.3, tls1.2]
groups: [X25519MLKEM768, SecP256r1MLKEM768, SecP384r1MLKEM1024, X25519, P-256, P-384, P-521]
signatures: [ECDSA-P256, ECDSA-P384, ECDSA-P521, Ed25519, RSA-*]
suites: [TLS_AES_*_GCM_*, TLS_CHACHA20_*, TLS_ECDHE_*SA_*_GCM_*, TLS_ECDHE_*SA_*_CHACHA20_*,
         TLS_ECDHE_*SA_*_CBC_SHA]
features: [resumption_1.2, resumption_1.3, leaf_only]
record_bytes: 16384
message_bytes: 65536
chain_bytes: 262144

sources:
  versions: &common {text: "golang/go at 1.26.8, src/crypto/tls", date: read 2026-12}
  groups: *common
  signatures: *common
  suites: {text: From memory, date: 2026-12, is_assumed: true}
  features: *common
  record_bytes: *common
  message_bytes: *common
  chain_bytes: *common
