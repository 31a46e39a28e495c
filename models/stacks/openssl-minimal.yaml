based_on: openssl-lean
description: >-
  openssl-lean without middlebox compatibility, tickets, encrypt_then_mac and
  extended_master_secret

defaults:
  tickets: 0
  resumed_tickets: 0

hello:
  extensions: {session_ticket: needed, encrypt_then_mac: never, extended_master_secret: never}

middlebox: false

by_protocol:
  dtls1.3:                       # OpenSSL has none, so this is that of ietf-minimal
    defaults: {psk_identity: "1"}
    hello:
      certificate_types: 1
      extensions:
        supported_groups: needed
        signature_algorithms: needed
        psk_key_exchange_modes: needed
    server: {certificate_type_bytes: 6}
    shares_records: true
    dtls13_header_bytes: 2
