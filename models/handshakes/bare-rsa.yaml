based_on: bare-kem
description: One reading under AES, whose key is encrypted to the server's fresh RSA key
key_exchange: null
signature: RSA-2048              # assumption: the thesis gives no size

flights:
  - sender: client
    messages: {Request: 21}
  - sender: server
    before_sending: [generate_leaf_key]
    messages: {Public key: public_key}
  - sender: client
    identity: server
    before_sending: [encrypt]
    messages: {Encrypted key: signature, IV: 16, Reading: 32}   # as long as a signature
    on_arrival: [decrypt]
  - sender: server
    messages: {Acknowledgement: 8}
