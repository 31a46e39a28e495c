"""TLS, DTLS and KEMTLS, message by message."""
