description: Algorithms that liboqs has dropped, which still run with recorded sizes
handshake: {key_exchange: Kyber512}
sweep:
  handshake.signature: [Dilithium2, SPHINCS+-SHA2-128s-simple, Falcon-512]
report: {tables: []}
