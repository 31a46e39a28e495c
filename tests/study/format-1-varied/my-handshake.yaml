description: My handshake
source: >-
  N. Tumkur Venugopal, Evaluation of Post Quantum Cryptography on IOT Hardware (HFT Stuttgart, 2024).
  The reading's size, two AES blocks, is assumed
key_exchange: ML-KEM-512
forward_secrecy: true
flights:
  - sender: client
    messages: {Request: 21}
  - sender: server
    before_sending: [generate]
    messages: {Public key: client_share}
  - sender: client
    before_sending: [encapsulate]
    messages: {Key share: server_share, IV: 16, Reading: 32}
    on_arrival: [decapsulate]
  - sender: server
    messages: {Acknowledgement: 8}
