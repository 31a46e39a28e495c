name: Leshan 2.0
description: The LwM2M server Leshan 2.0, on Californium 4.0
remark: >-
  With certificates, Leshan needs the device's too. It resumes by session id. Its demo server asks
  for a Connection ID of 6 bytes, and its library for none. It gives up on a flight after 62 s.
stack: unmeasured-server

versions: [dtls1.2]
groups: [X25519, X448, P-256, P-384]
signatures: [ECDSA-P256, ECDSA-P384]
suites: [TLS_ECDHE_ECDSA_WITH_AES_*, TLS_PSK_WITH_AES_*, TLS_ECDHE_PSK_WITH_AES_*]
features: [psk, resumption_1.2, connection_id, raw_public_key, leaf_only,
           max_fragment_length_1.2, record_size_limit]
unknown: [ECDSA-*, RSA-*, Ed25519, Ed448, suites]
message_bytes: 8192

sources:
  versions: &code
    {text: "eclipse-californium/californium at d595d1299, scandium-core", date: 2026-06-30}
  groups: *code
  signatures: &memory {text: From memory, date: 2026-12, is_assumed: true}
  suites: *memory
  features: *code
  message_bytes: *code
