description: SSH up to a login with a public key
source: RFC 4253, RFC 4252 and RFC 8731, with OpenSSH's algorithms and ChaCha20-Poly1305
transport: tcp
key_exchange: X25519MLKEM768
signature: Ed25519
forward_secrecy: true

# A packet is 5 bytes, the payload and at least 4 of padding, in blocks of 8. Once the keys are on,
# the length's 4 bytes stay outside the blocks and a tag of 16 follows. A key or a signature comes
# in 23 bytes of lengths and name. Assumed: the version lines, OpenSSH's lists, a user name of 6.
flights:
  - sender: client
    messages: {Version: 21}
  - sender: server
    messages: {Version: 21, KEXINIT: 1100}
  - sender: client
    before_sending: [generate]
    messages:
      KEXINIT: 1500
      KEX_INIT: pad(9 + 5 + client_share, 8)
  - sender: server
    before_sending: [encapsulate, sign]
    messages:
      KEX_REPLY: pad(9 + 5 + server_share + 23 + public_key + 23 + signature, 8)
      NEWKEYS: 16
    on_arrival: [decapsulate, verify]
  - sender: client
    messages: {NEWKEYS: 16, SERVICE_REQUEST: 44}
  - sender: server
    messages: {SERVICE_ACCEPT: 44}
  - sender: client
    before_sending: [sign]
    messages:
      USERAUTH_REQUEST: 20 + pad(5 + 58 + 23 + public_key + 23 + signature, 8)
    on_arrival: [verify]
  - sender: server
    messages: {USERAUTH_SUCCESS: 28}

data: {outside_bytes: 20, inside_bytes: 14, block_bytes: 8, max_plaintext_bytes: 32768}
