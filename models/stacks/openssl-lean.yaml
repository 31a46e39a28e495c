description: OpenSSL 4.0 with one version, group, suite and signature algorithm
library: openssl-4.0
source: Measured on s_client and s_server of OpenSSL 4.0.1, with an empty configuration file
is_estimate: false

defaults:
  key_exchange: ML-KEM-512       # assumption, as are the curve, signature and suites
  curve: P-256
  signature: Falcon-512
  cipher_suite: TLS_AES_128_GCM_SHA256
  psk_cipher_suite: TLS_AES_128_GCM_SHA256
  server_name: null
  psk_identity: Client_identity
  tickets: 2
  resumed_tickets: 1

hello:                           # numbers are entries in a list
  versions: 1
  cipher_suites: 1
  psk_cipher_suites: 0
  signature_algorithms: 1
  groups: []
  other_groups: 0
  key_shares: []
  tls12_ffdhe: true
  point_formats: 1
  certificate_types: 2           # a raw key or X.509
  extensions:                    # and when each is sent
    supported_groups: always
    signature_algorithms: always
    psk_key_exchange_modes: always
    session_ticket: always
    encrypt_then_mac: always
    extended_master_secret: always
    ec_point_formats: tls1.2_curve
    renegotiation_info: tls1.2

server:
  signature_algorithms: 1
  tls12_signature_algorithms: 20
  tls12_certificate_types: 3
  certificate_type_bytes: 5
  groups_beyond_stock: 0
  cookie_bytes: 20               # an HMAC-SHA1

ticket:                          # ssl/ssl_asn1.c and construct_stateless_ticket()
  wrapper_bytes: 64              # key name 16, IV 16, HMAC-SHA256 32
  session_bytes: 33              # versions 7, suite 4, time 8, timeout 6, context 8
  keeps_group: true
  stateful_bytes: 32
  nonce_bytes: 8

middlebox: true
shares_records: false
dtls13_header_bytes: 5           # assumption: a two-byte sequence number and a length

certificates: {}                 # a small private PKI; see CertificateForm
client_certificates:
  purpose: client
  leaf: {name: device-0001.example.org}
  intermediate: {name: Example Device CA}
  root: {name: Example Device Root}

by_protocol:
  tls1.2:
    server: {group_order: client}
  dtls1.2:
    server: {group_order: client}
    hello: {tls12_ffdhe: false}
    ticket: {session_bytes: 34}  # the number of the version takes a byte more
    resends: {keeps_backoff: false, on_repeat: false, records_apart: true}  # ssl/statem/statem_dtls.c
  dtls1.3:                       # OpenSSL has none, so all of it is an estimate
    server: {cookie_bytes: 68}   # assumption: the first hello's hash 32, suite and group 4, MAC 32
