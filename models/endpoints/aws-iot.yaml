name: AWS IoT Core
description: AWS IoT Core under its default policy, IoTSecurityPolicy_TLS13_1_2_2022_10
remark: >-
  AWS IoT Core needs a server name, and usually the device's certificate. It chooses its own chain,
  of about 5 kB: give that as handshake.chain.
stack: unmeasured-server

versions: [tls1.3, tls1.2]
groups: [X25519, P-256, P-384]
signatures: [ECDSA-P256, ECDSA-P384, RSA-*]
suites: [TLS_AES_*_GCM_*, TLS_CHACHA20_*, TLS_ECDHE_*SA_*_GCM_*, TLS_ECDHE_*SA_*_CBC_*]
features: []
# No source shows a post-quantum algorithm. Those that deny tickets and max_fragment_length are old.
unknown: [groups, signatures, suites, resumption_*, leaf_only, max_fragment_length_*]

sources:
  versions: &guide
    {text: "AWS IoT Core Developer Guide, Transport security", date: read 2026-12}
  groups: &memory {text: From memory, date: 2026-12, is_assumed: true}
  signatures: *memory
  suites: *memory
  features: *guide
