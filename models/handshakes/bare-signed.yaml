based_on: bare-kem
description: One reading in the clear, signed by the device, which sends its public key along
key_exchange: null
signature: SPHINCS+-SHAKE-256s-simple
forward_secrecy: false

flights:
  - sender: client
    before_sending: [sign]
    messages: {Public key: public_key, Reading: 32, Signature: signature}
    on_arrival: [verify]
  - sender: server
    messages: {Acknowledgement: 8}
