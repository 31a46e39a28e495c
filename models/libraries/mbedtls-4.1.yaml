based_on: mbedtls-3.6
name: Mbed TLS 4.1
description: Mbed TLS 4.1 with its own mbedtls_config.h

suites: [TLS_AES_*, TLS_CHACHA20_*, TLS_ECDHE_*, TLS_PSK_*]

sources:
  suites: {text: From memory, date: 2026-12, is_assumed: true}
