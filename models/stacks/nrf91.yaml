based_on: mbedtls-3.6
description: The TLS inside the modem of an nRF9160, nRF9161 or nRF9151, with a server name
library: nrf91
source: >-
  The hello under a pre-shared key is an nRF9160's, in the modem trace of 2022-10-20 in Nordic's
  course (NordicDeveloperAcademy/cell-fund, lesson 7). With certificates it has the suites of
  nrf_socket.h and the curves of models/libraries/nrf91.yaml. The rest is assumed to be Mbed TLS's
is_estimate: true
also_measured: []

defaults:                        # assumptions, but for the tickets: its hello asks for none
  key_exchange: P-256
  curve: P-256
  tls12_cipher: AES_128_GCM_SHA256
  tls12_psk_suite: TLS_PSK_WITH_AES_128_CCM_8
  tickets: 0

hello: &modem
  versions: 1
  cipher_suites: 11              # the last stands for renegotiation_info
  psk_cipher_suites: 0
  signature_algorithms: 10
  groups: [P-256, P-384]
  key_shares: [P-256]
  extensions:
    supported_groups: needed
    session_ticket: needed
    encrypt_then_mac: never
    extended_master_secret: never

by_handshake:
  psk:
    hello: {cipher_suites: 5, groups: []}

by_protocol:
  tls1.2:
    by_handshake:
      resume: {hello: *modem}
  dtls1.2:
    hello: *modem
