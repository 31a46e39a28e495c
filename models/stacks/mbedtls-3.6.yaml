description: Mbed TLS 3.6 with its own mbedtls_config.h, and a server name
library: mbedtls-3.6
source: Measured on Mbed TLS 3.6.3.1
is_estimate: false
also_measured: [connection_id]

defaults:
  key_exchange: X25519
  curve: X25519
  signature: ECDSA-P256          # assumption, as are the names
  cipher_suite: TLS_CHACHA20_POLY1305_SHA256
  psk_cipher_suite: TLS_CHACHA20_POLY1305_SHA256
  tls12_cipher: CHACHA20_POLY1305_SHA256
  server_name: iot.example.org
  psk_identity: Client_identity
  tickets: 1
  resumed_tickets: 1

hello:                           # numbers are entries in a list
  versions: 2
  cipher_suites: 109
  psk_cipher_suites: 62
  signature_algorithms: 9
  groups: [X25519, P-256, P-384, X448, P-521, brainpoolP256r1, brainpoolP384r1, brainpoolP512r1,
           ffdhe2048, ffdhe3072, ffdhe4096, ffdhe6144, ffdhe8192]
  key_shares: [X25519]
  psk_modes: 2
  extensions:
    supported_groups: always
    signature_algorithms: always
    psk_key_exchange_modes: always
    session_ticket: tls1.2
    encrypt_then_mac: tls1.2
    extended_master_secret: tls1.2
    ec_point_formats: tls1.2_curve
    renegotiation_info: scsv

server:
  group_order: client
  signature_algorithms: 9
  tls12_signature_algorithms: 4
  tls12_certificate_types: 2
  tickets: 0                     # until it is given a key for them
  cookie_bytes: 32
  extensions: {ec_point_formats: curve, supported_groups: never, certificate_authorities: false}

ticket:
  wrapper_bytes: 34              # key name 4, IV 12, length 2, GCM tag 16
  session_bytes: 23
  holds: [secret]
  nonce_bytes: 32
  needs_psk_modes: true
  renewed: never

records:
  padding_bytes: 16              # MBEDTLS_SSL_CID_TLS1_3_PADDING_GRANULARITY
  datagram_bytes: 16384          # no MTU is set, so the output buffer is the limit

resends: {keeps_backoff: false}  # mbedtls_ssl_send_flight_completed()
middlebox: true

certificates: {}
client_certificates:
  purpose: client
  leaf: {name: device-0001.example.org}
  intermediate: {name: Example Device CA}
  root: {name: Example Device Root}

by_handshake:
  psk:
    defaults: {resumed_tickets: 0}
  psk_ke:                        # the client is set to that mode alone
    hello:
      psk_modes: 1
      extensions: {supported_groups: needed, signature_algorithms: needed}

by_protocol:
  tls1.3:
    by_handshake:
      resume:                    # a session is offered under its own version alone
        hello:
          versions: 1
          cipher_suites: 6
          psk_cipher_suites: 0
          groups:
            [X25519, P-256, P-384, X448, P-521, ffdhe2048, ffdhe3072, ffdhe4096, ffdhe6144, ffdhe8192]
  tls1.2:
    server: &server12
      group_order: server
      ciphers: [CHACHA20_POLY1305_SHA256]
      extensions: {certificate_authorities: true}
    ticket: &ticket12 {session_bytes: 67, holds: [secret, leaf]}
    records: {fragment_length_limits: datagrams}
    by_handshake:
      resume:
        hello: &hello12
          versions: 1
          cipher_suites: 104
          signature_algorithms: 6
          groups:
            [X25519, P-256, P-384, X448, P-521, brainpoolP256r1, brainpoolP384r1, brainpoolP512r1]
  dtls1.2:
    hello: *hello12
    server: *server12
    ticket: *ticket12
    records: {fragment_length_limits: datagrams}
  dtls1.3:                       # Mbed TLS has none, so all of it is an estimate
    hello: {versions: 1, cipher_suites: 6, psk_cipher_suites: 0}
    server: {cookie_holds_hello: true}
