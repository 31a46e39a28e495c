name: EMQX 6
description: The MQTT broker EMQX 6, on Erlang/OTP 28
remark: EMQX resumes no session until that is turned on. It has TLS 1.3 tickets from 6.0.2 and 6.1.1.
stack: unmeasured-server

versions: [tls1.3, tls1.2, dtls1.2]
groups: [X25519, P-256, P-384]
signatures: [ECDSA-P256, ECDSA-P384, RSA-*]
features: [resumption_1.2, resumption_1.3, leaf_only]
unknown: [groups, signatures, features]   # its sources do not name ML-KEM
record_bytes: 16384
deadline_s: 15

sources:
  versions: &code {text: "emqx/emqx at 50e04386de, emqx_schema.erl and changes/", date: 2026-08-07}
  groups: &memory {text: From memory of Erlang/OTP, date: 2026-12, is_assumed: true}
  signatures: *memory
  features: *code
  record_bytes: *memory
  deadline_s: *code
