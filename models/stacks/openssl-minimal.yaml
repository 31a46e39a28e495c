based_on: openssl-lean
description: >-
  openssl-lean without middlebox compatibility, tickets, encrypt_then_mac and
  extended_master_secret

defaults:
  tickets: 0
  resumed_tickets: 0

hello:
  session_ticket: false
  encrypt_then_mac: false
  extended_master_secret: false

middlebox: false

by_protocol:
  dtls1.3:                       # OpenSSL has none, so this is that of ietf-minimal
    defaults: {psk_identity: "1"}
    hello: {certificate_types: 1, unused_extensions: false}
    server: {certificate_type_bytes: 6}
    shares_records: true
    dtls13_header_bytes: 2
