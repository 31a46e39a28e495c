description: My stack
source: Measured on s_client and s_server of OpenSSL 4.0.1, with an empty configuration file
is_estimate: false
defaults:
  key_exchange: ML-KEM-512
  curve: P-256
  signature: Falcon-512
  cipher_suite: TLS_AES_128_GCM_SHA256
  psk_cipher_suite: TLS_AES_128_GCM_SHA256
  server_name: null
  psk_identity: Client_identity
  tickets: 2
  resumed_tickets: 1
hello:
  versions: 1
  cipher_suites: 1
  psk_cipher_suites: 0
  signature_algorithms: 1
  groups: []
  other_groups: 0
  key_shares: []
  tls12_ffdhe: true
  point_formats: 1
  point_formats_with: tls1.2_curve
  certificate_types: 2
  renegotiation_info: true
  session_ticket: true
  encrypt_then_mac: true
  extended_master_secret: true
  unused_extensions: true
server:
  signature_algorithms: 1
  tls12_signature_algorithms: 20
  tls12_certificate_types: 3
  certificate_type_bytes: 5
  groups_beyond_stock: 0
  cookie_bytes: 20
ticket:
  wrapper_bytes: 64
  session_bytes: 33
  keeps_group: true
  stateful_bytes: 32
  nonce_bytes: 8
middlebox: true
shares_records: false
dtls13_header_bytes: 5
certificates: {}
client_certificates:
  purpose: client
  leaf: {name: device-0001.example.org}
  intermediate: {name: Example Device CA}
  root: {name: Example Device Root}
by_protocol:
  dtls1.2:
    hello: {tls12_ffdhe: false}
    ticket: {session_bytes: 34}
  dtls1.3:
    server: {cookie_bytes: 68}
