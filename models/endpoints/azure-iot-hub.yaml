name: Azure IoT Hub
description: Azure IoT Hub under its usual host names
remark: >-
  Azure IoT Hub chooses its own chain, of about 4 kB: give that as handshake.chain. It has TLS 1.3
  in preview, under other host names (2026-04).
stack: unmeasured-server

versions: [tls1.2]
groups: [P-256, P-384]
signatures: [ECDSA-P256, ECDSA-P384, RSA-*]
suites: [TLS_ECDHE_*SA_*_GCM_*, TLS_ECDHE_*SA_*_CBC_*]
features: []
unknown: [groups, signatures, resumption_1.2, max_fragment_length_1.2]   # the last is in preview

sources:
  versions: &article {text: "MicrosoftDocs/azure-docs, iot-hub-tls-support.md", date: 2025-06-05}
  groups: {text: From memory, date: 2026-12, is_assumed: true}
  signatures: *article
  suites: *article
  features: *article
