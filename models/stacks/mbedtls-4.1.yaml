based_on: mbedtls-3.6
description: Mbed TLS 4.1 with its own mbedtls_config.h, and a server name
library: mbedtls-4.1
source: >-
  Measured on Mbed TLS 4.1.0 in TLS 1.3 and DTLS 1.2. The suites with a pre-shared key are counted
  in library/ssl_ciphersuites.c; tickets and resumption are those of 3.6

hello: {cipher_suites: 40, psk_cipher_suites: 28}

by_protocol:
  tls1.2:
    by_handshake:
      resume:
        hello: {cipher_suites: 35}
  dtls1.2:
    hello: {cipher_suites: 35}
