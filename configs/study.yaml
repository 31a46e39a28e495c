description: Sabanci and Cebe's seven profiles on their simulator's cell, beside the published values
runs: 5
cell:
  model: lena-nb
handshake:
  stack: oqs-openssl-1.1.1
cases:
  ecdhe-ecdsa: {handshake.key_exchange: X25519, handshake.signature: ECDSA-P256}
  ecdhe-rsa: {handshake.key_exchange: X25519, handshake.signature: RSA-2048}
  kyber-ecdsa: {handshake.key_exchange: Kyber512, handshake.signature: ECDSA-P256}
  kyber-rsa: {handshake.key_exchange: Kyber512, handshake.signature: RSA-2048}
  kyber-falcon: {handshake.key_exchange: Kyber512, handshake.signature: Falcon-512}
  kyber-dilithium: {handshake.key_exchange: Kyber512, handshake.signature: Dilithium3}
  # The study names SPHINCS+ 128f, but its sizes are those of 128s.
  kyber-sphincs: {handshake.key_exchange: Kyber512, handshake.signature: SPHINCS+-SHA2-128s-simple}
sweep:
  devices.count: [5, 10, 15, 20]

report:
  figures:
    - title: Handshake time by key exchange
      cases: &key_exchanges [ecdhe-ecdsa, ecdhe-rsa, kyber-ecdsa, kyber-rsa]
    - title: Throughput by key exchange
      measure: throughput_kbps
      cases: *key_exchanges
    - title: Handshake time by signature
      cases: &signatures [kyber-ecdsa, kyber-falcon, kyber-dilithium, kyber-sphincs]
    - title: Throughput by signature
      measure: throughput_kbps
      cases: *signatures
  algorithms:
    [ECDSA-P256, RSA-2048, RSA-3072, Falcon-512, Falcon-1024, Dilithium2, Dilithium3, Dilithium5,
     SPHINCS+-SHA2-128s-simple, SPHINCS+-SHA2-192s-simple, SPHINCS+-SHA2-256s-simple]
  published_in: >-
    K. Sabanci and M. Cebe, "Exploring Post-Quantum Cryptographic Schemes for TLS in 5G NB-IoT"
    (2023), and Sabanci's thesis of the same title.
  published:
    - {cases: ecdhe-ecdsa, measure: total_bytes, value: 2048}
    - {cases: ecdhe-rsa, measure: total_bytes, value: 3026}
    - {cases: kyber-ecdsa, measure: total_bytes, value: 3560}
    - {cases: kyber-rsa, measure: total_bytes, value: 4522}
    - {cases: kyber-falcon, measure: total_bytes, value: 6965}
    - {cases: kyber-dilithium, measure: total_bytes, value: 16997}
    - {cases: kyber-sphincs, measure: total_bytes, value: 26830}

    - {cases: ecdhe-ecdsa, at: &five {devices.count: 5}, value: 3.85}
    - {cases: ecdhe-rsa, at: *five, value: 5.61}
    - {cases: kyber-ecdsa, at: *five, value: 7.07}
    - {cases: kyber-rsa, at: *five, value: 11.02}
    - {cases: kyber-falcon, at: *five, relation: about, value: 15}
    - {cases: kyber-dilithium, at: *five, relation: above, value: 40}
    - {cases: kyber-sphincs, at: *five, relation: above, value: 70}
    - {cases: kyber-ecdsa, at: &twenty {devices.count: 20}, relation: below, value: 30}
    - {cases: kyber-rsa, at: *twenty, relation: below, value: 60}
    - cases: kyber-falcon
      at: *twenty
      relation: about
      value: 50
      note: The study's own throughput implies 93 s, and its simulator gives 87 s.

    # The study gives throughput in round figures, for several profiles at once. 0.9 is its 0.8 to 1.
    - {cases: *key_exchanges, at: *five, measure: throughput_kbps, relation: about, value: 4}
    - {cases: *key_exchanges, at: *twenty, measure: throughput_kbps, relation: about, value: 0.9}
    - cases: &post_quantum [kyber-falcon, kyber-dilithium, kyber-sphincs]
      at: *five
      measure: throughput_kbps
      relation: about
      value: 3.5
    - {cases: *post_quantum, at: *twenty, measure: throughput_kbps, relation: about, value: 0.6}
