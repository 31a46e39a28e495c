based_on: openssl-minimal
description: The least that (D)TLS 1.3 allows, as the IETF counts it
library: null
source: draft-ietf-iotops-security-protocol-comparison, without a connection id
is_estimate: true

defaults:
  cipher_suite: TLS_AES_128_CCM_8_SHA256
  psk_cipher_suite: TLS_AES_128_CCM_8_SHA256
  psk_identity: "1"

hello:
  certificate_types: 1
  extensions:
    supported_groups: needed
    signature_algorithms: needed
    psk_key_exchange_modes: needed

server:
  certificate_type_bytes: 6      # as the draft has it; RFC 7250 needs 5

shares_records: true
