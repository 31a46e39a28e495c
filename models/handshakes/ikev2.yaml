description: IKEv2 with certificates on both sides, and the key exchange in its first round trip
source: RFC 7296, with AES-GCM (RFC 5282), fragments (RFC 7383) and signatures of RFC 7427
transport: udp
key_exchange: X25519
signature: ECDSA-P256
forward_secrecy: true

# Assumed: one proposal, nonces of 32 bytes, identities of 15 characters, one IPv4 selector each way,
# and a NAT, so that IKE_AUTH goes to port 4500 behind a marker of 4 bytes.
flights:
  - sender: client
    before_sending: [generate]
    messages:
      IKE_SA_INIT: 28 + 40 + 36        # header, proposal, nonce
      KE: 8 + client_share
      Notifications: 2 * 28 + 8 + 16   # NAT detection, fragmentation, hash algorithms
  - sender: server
    before_sending: [encapsulate]
    messages:
      IKE_SA_INIT: 28 + 40 + 36
      KE: 8 + server_share
      CERTREQ: 25
      Notifications: 2 * 28 + 8 + 16
    on_arrival: [decapsulate]
  - sender: client
    before_sending: [sign]
    messages:
      IKE_AUTH: 4 + 28 + 29            # marker, header, encrypted wrapper
      ID: 8 + 15
      CERT: 5 * certificate_count + certificates
      CERTREQ: 25
      AUTH: 8 + 13 + signature         # 13 name the algorithm
      Child SA: 36 + 2 * 24            # proposal, selectors
    on_arrival: [check_certificates, verify]
  - sender: server
    before_sending: [sign]
    messages:
      IKE_AUTH: 4 + 28 + 29
      ID: 8 + 15
      CERT: 5 * certificate_count + certificates
      AUTH: 8 + 13 + signature
      Child SA: 36 + 2 * 24
    on_arrival: [check_certificates, verify]

fragment_bytes: 65                     # marker, header, wrapper and the fragment's number
timer: {first_s: 4, factor: 1.8, longest_s: 120, resends: 5}   # strongSwan's
# ESP in tunnel mode (RFC 4303): header 8, IV 8 and tag 16 around IPv4 20, UDP 8 and a trailer of 2.
data: {outside_bytes: 32, inside_bytes: 30, block_bytes: 4}
