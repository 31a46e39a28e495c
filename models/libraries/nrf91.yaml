name: nRF91 modem
description: The TLS inside the modem of an nRF9160, nRF9161 or nRF9151
remark: >-
  The nRF91 modem's session cache and Connection ID are off until the application turns them on.
  An nRF9160 has the ID from firmware 1.3.5.
is_client_only: true

versions: [tls1.2, dtls1.2]
groups: [P-256, P-384]
signatures: [ECDSA-P256, ECDSA-P384, RSA-2048, RSA-3072, RSA-4096]
suites:
  - TLS_ECDHE_ECDSA_WITH_AES_*_CBC_*
  - TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256
  - TLS_ECDHE_RSA_WITH_AES_128_CBC_*
  - TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA
  - TLS_ECDHE_RSA_WITH_AES_*_GCM_*
  - TLS_PSK_WITH_AES_128_CBC_*
  - TLS_PSK_WITH_AES_256_CBC_SHA
  - TLS_PSK_WITH_AES_128_CCM_8
features: [psk, resumption_1.2, connection_id, leaf_only]
# DTLS fragments of 512 or 1024 bytes came with firmware 2.0.4, which the nRF9160 does not have.
unknown: [X25519, P-521, ECDSA-*, RSA-*, max_fragment_length_1.2]
record_bytes: 2303
chain_bytes: 4096

sources:
  versions: &header
    {text: "nrf_socket.h of Nordic's modem library, for firmware 2.0.4", date: read 2026-12}
  groups: {text: From memory, date: 2026-12, is_assumed: true}
  signatures:
    text: An nRF9160's hello in Nordic's course lists ECDSA and RSA. The keys' sizes are assumed
    date: 2022-10-20
  suites: *header
  features: *header
  record_bytes: {text: "nrfconnect/sdk-nrf, pull requests 20162 and 20182", date: 2025-02}
  chain_bytes: {text: "Nordic DevZone, question 114031", date: read 2026-12}
