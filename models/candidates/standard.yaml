description: What `nbsim advise` tries when a scenario has no cases and no sweep
# A candidate takes one option for each key. A key that the scenario sets itself is left alone.
choices:
  handshake.key_exchange:
    # A stock client is set to the one group, or the server would have to ask for its share.
    - {value: X25519, defaults: &alone {handshake.single_group: true}}
    - {value: X25519MLKEM768, defaults: *alone}
    - {value: ML-KEM-512, defaults: *alone}
    - {value: ML-KEM-768, defaults: *alone}
    - {value: ML-KEM-1024, defaults: *alone}
    - {value: P-256, defaults: *alone, for_named_ends: true}
    - {value: SecP256r1MLKEM768, defaults: *alone, for_named_ends: true}
  # Each chain goes with key exchanges of about its strength.
  handshake.signature:
    - {value: ECDSA-P256,
       goes_with: [X25519, X25519MLKEM768, ML-KEM-512, P-256, SecP256r1MLKEM768]}
    - {value: Falcon-512, goes_with: [ML-KEM-512]}
    - {value: ML-DSA-44, goes_with: [X25519MLKEM768, ML-KEM-512]}
    # Falcon is hard to sign with safely, which an authority does rarely and a server all the time.
    - {value: [ML-DSA-44, Falcon-512, Falcon-512], name: ML-DSA-44 under Falcon-512,
       goes_with: [ML-KEM-512]}
    # The root's key is not sent, but its signature on the intermediate is.
    - {value: [Falcon-512, Falcon-512, ML-DSA-44], name: Falcon-512 under an ML-DSA-44 root,
       goes_with: [ML-KEM-512]}
    - {value: ML-DSA-65, goes_with: [ML-KEM-768]}
    - {value: Falcon-1024, goes_with: [ML-KEM-1024]}
    - {value: ML-DSA-87, goes_with: [ML-KEM-1024]}
  handshake.protocol:
    - {value: tls1.3, name: TLS}
    # The usual first timer of 1 s runs out while a flight is on its way. RFC 7925, 11, advises 9 s.
    - {value: dtls1.3, name: DTLS, defaults: {handshake.timer.first_s: 9}}
    - {value: tls1.2, name: TLS 1.2, for_named_ends: true}
    - {value: dtls1.2, name: DTLS 1.2, defaults: {handshake.timer.first_s: 9}, for_named_ends: true}
    # Of the protocols that a scenario can name, only CoAP takes it.
    - {value: edhoc, name: EDHOC, needs: application.protocol, defaults: {handshake.timer.first_s: 9}}
  handshake.cached_certificates:
    - {}
    - {value: intermediates, name: cached CA}
  # With an interval, the ticket's life says how often a full handshake is still needed.
  application.policy:
    - {}
    - {value: resume, name: resumes, needs: application.interval_s}
    # Only with a NAT timeout, or with a session that outlasts any. Else it would cost nothing.
    - {value: stay_connected, name: stays connected, needs: application.interval_s}
  # Only for a device that stays connected. Leshan's demo server asks for 6 bytes.
  handshake.connection_id_bytes:
    - {}
    - {value: 6, name: Connection ID, goes_with: [dtls1.3, dtls1.2], needs: application.interval_s}
  handshake.mode:
    - {}
    - {value: resume, name: resumed, unless: application.interval_s}

# Where a record overflows limits.record_buffer_bytes, the first of these that fits is tried too.
# They are the lengths of max_fragment_length (RFC 6066, section 4).
smaller_records_bytes: [4096, 2048, 1024, 512]
