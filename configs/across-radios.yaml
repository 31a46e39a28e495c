description: Classical, hybrid and post-quantum TLS, DTLS and EDHOC, on each radio
# One device, at each cell's usual signal. TLS and DTLS send the server's chain, and EDHOC names keys.
runs: 5
handshake: {key_exchange: X25519, signature: ECDSA-P256}
cases:
  TLS: {handshake: {protocol: tls1.3}}
  TLS hybrid: {handshake: {protocol: tls1.3, key_exchange: X25519MLKEM768}}
  TLS PQ: {handshake: {protocol: tls1.3, key_exchange: ML-KEM-768, signature: ML-DSA-44}}
  DTLS: {handshake: {protocol: dtls1.3}}
  DTLS hybrid: {handshake: {protocol: dtls1.3, key_exchange: X25519MLKEM768}}
  DTLS PQ: {handshake: {protocol: dtls1.3, key_exchange: ML-KEM-768, signature: ML-DSA-44}}
  EDHOC: {handshake: {protocol: edhoc}}
  EDHOC hybrid: {handshake: {protocol: edhoc, key_exchange: X25519MLKEM768}}
  EDHOC PQ: {handshake: {protocol: edhoc, key_exchange: ML-KEM-768, signature: ML-DSA-44}}
sweep:
  cell.model: [standard, lte-m, ntn-leo, ntn-geo, lorawan-eu868, sigfox-rc1]
report: {tables: []}
