description: Go 1.26's crypto/tls, with only a certificate or a server name set
library: go-1.26
source: Measured on Go 1.26.8, on a processor with AES instructions
is_estimate: false

defaults:
  key_exchange: X25519MLKEM768
  curve: X25519
  signature: ECDSA-P256          # assumption, as are the names
  cipher_suite: TLS_AES_128_GCM_SHA256
  psk_cipher_suite: TLS_AES_128_GCM_SHA256
  server_name: iot.example.org
  psk_identity: Client_identity
  tickets: 0                     # a client has no session cache until it is given one
  resumed_tickets: 1

hello:                           # numbers are entries in a list
  versions: 2
  cipher_suites: 13
  signature_algorithms: 10
  groups: [X25519MLKEM768, SecP256r1MLKEM768, SecP384r1MLKEM1024, X25519, P-256, P-384, P-521]
  key_shares: [X25519MLKEM768, X25519]
  extensions:
    supported_groups: always
    signature_algorithms: always
    extended_master_secret: always
    ec_point_formats: always
    renegotiation_info: always
    others:
      {status_request: 9, signed_certificate_timestamp: 4, signature_algorithms_cert: 30}

server:
  ciphers: [AES_128_GCM_SHA256, CHACHA20_POLY1305_SHA256]
  signature_algorithms: 7
  tls12_signature_algorithms: 10
  tls12_certificate_types: 2
  tickets: 1
  session_cache: false
  cookie_bytes: 32               # assumption: Go has no DTLS
  extensions:
    server_name: true
    encrypt_then_mac: false
    ec_point_formats: curve
    supported_groups: never
    others_in_request:
      {status_request: 4, signed_certificate_timestamp: 4, signature_algorithms_cert: 30}

ticket:                          # SessionState in ticket.go
  wrapper_bytes: 48              # IV 16, HMAC-SHA256 32
  session_bytes: 25
  holds: [secret, verified_chain]
  nonce_bytes: 0
  needs_psk_modes: true
  follows_finished: true
  renewed: always

middlebox: true

certificates: {}
client_certificates:
  purpose: client
  leaf: {name: device-0001.example.org}
  intermediate: {name: Example Device CA}
  root: {name: Example Device Root}

by_handshake:
  resume:
    hello: {extensions: {session_ticket: always}}

by_protocol:
  tls1.2:
    server: {group_order: client}
    ticket: {session_bytes: 27}  # with the group
    hello: {extensions: {session_ticket: tls1.2}}
  dtls1.2: {is_estimate: true, hello: {versions: 1}}
  dtls1.3: {hello: {versions: 1}}
