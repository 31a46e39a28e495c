description: A hello that outgrows one segment, and the cost of a small hello that is refused
runs: 5
handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, signature: ECDSA-P256}
transport: {mss_bytes: 1460}
cases:
  large hello: {}
  small hello, then retry: {handshake.hello_retry_from: X25519}
report: {tables: []}
