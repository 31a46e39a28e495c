description: wolfSSL 5.9 with the defaults of its CMake project, and a server name
library: wolfssl-5.9
source: Measured on wolfSSL 5.9.4. What this build lacks follows wolfssl-5.9-extended
is_estimate: false

defaults:
  key_exchange: SecP256r1MLKEM768
  curve: P-256
  signature: ECDSA-P256          # assumption, as are the names
  cipher_suite: TLS_AES_256_GCM_SHA384
  psk_cipher_suite: TLS_AES_128_GCM_SHA256
  tls12_cipher: AES_256_GCM_SHA384
  server_name: iot.example.org
  psk_identity: Client_identity
  tickets: 0
  resumed_tickets: 1

hello:                           # numbers are entries in a list
  versions: 2
  cipher_suites: 27
  psk_cipher_suites: 21
  signature_algorithms: 13
  groups: [SecP384r1MLKEM1024, SecP256r1MLKEM768, P-521, P-384, P-256, P-224, ffdhe2048]
  key_shares: [SecP256r1MLKEM768]
  psk_modes: 2
  extensions:                    # TLSX_PopulateExtensions() in src/tls.c
    supported_groups: always
    signature_algorithms: always
    encrypt_then_mac: always
    extended_master_secret: tls1.2
    ec_point_formats: tls1.2

server:
  ciphers: [AES_256_GCM_SHA384]
  signature_algorithms: 13
  tls12_signature_algorithms: 13
  tls12_certificate_types: 2
  groups_beyond_stock: 7
  cookie_bytes: 32
  always_cookie: true
  extensions:
    renegotiation_info: false
    ec_point_formats: always
    supported_groups: first_not_offered      # TLSX_SupportedCurve_CheckPriority()
    certificate_authorities: false

ticket:
  wrapper_bytes: 66              # key name 16, IV 16, length 2, MAC 32
  session_bytes: 176             # a structure of fixed size
  holds: []
  nonce_bytes: 1
  renewed: always

records:
  datagram_bytes: 1400           # MAX_MTU
  share_datagrams: false
  hello_fits_datagram: true
  awaits_ack: true               # WAIT_FINISHED_ACK in src/tls13.c

resends:
  burst_records: null            # it was seen to send 11 datagrams without an ACK
  keeps_backoff: false           # assumption: as in its older releases
middlebox: false

certificates: {}
client_certificates:
  purpose: client
  leaf: {name: device-0001.example.org}
  intermediate: {name: Example Device CA}
  root: {name: Example Device Root}

by_handshake:
  resume:                        # a session brings its group and its id
    defaults: {single_group: true}
    hello: {session_id: true}
    server: {extensions: {supported_groups: never}}
  resume_by_ticket:
    hello: {session_id: false}
  psk_ke:
    hello: {psk_modes: 1}

by_protocol:
  tls1.2:
    server: &server12            # the client's first curve of 256 bits
      groups: [P-256]
      group_order: client
    by_handshake:
      resume:
        defaults: {single_group: false}
        hello: &hello12
          versions: 1
          groups: [P-521, P-384, P-256, P-224, ffdhe2048]
  dtls1.2:
    is_estimate: true
    hello: *hello12
    server: *server12
    by_handshake:
      resume: {defaults: {single_group: false}}
  dtls1.3:
    hello: {versions: 1}
    server:
      cookie_bytes: 35           # a length 1, the suite 2, an HMAC 32
      cookie_holds_hello: true
