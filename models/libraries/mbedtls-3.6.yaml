name: Mbed TLS 3.6
description: Mbed TLS 3.6.3 or later, with its own mbedtls_config.h

versions: [tls1.3, tls1.2, dtls1.2]
groups: [X25519, X448, P-256, P-384, P-521, brainpool*, ffdhe*]
signatures: [ECDSA-*, RSA-*]
suites: ["*"]
# Its configuration file can turn on early_data and record_size_limit.
features: [psk, resumption_1.2, resumption_1.3, connection_id, leaf_only, max_fragment_length_1.2]
record_bytes: 16384
message_bytes: 16384             # the input buffer. DTLS has 32,768 for all that it reassembles

sources:
  versions: &config
    text: Mbed-TLS/mbedtls at v3.6.6 and v4.1.0, mbedtls_config.h, ChangeLog and tls13-support.md
    date: read 2026-12
  groups: *config
  signatures: *config
  suites: *config
  features: *config
  record_bytes: &buffers {text: "The same, ssl.h and ssl_msg.c", date: read 2026-12}
  message_bytes: *buffers
