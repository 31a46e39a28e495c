# Handshakes between s_client and s_server of OpenSSL 4.0.1, 3.5.9 and 1.1.1w, measured on loopback.
# Each flight lists its messages with their bytes; `records` and `datagrams` are bytes too.
# `ecdsa` gives the lengths that chance gave the signatures, the server's first. `data` is the
# record that then carried 100 bytes. DTLS ran with 1172 bytes to a datagram.

tls13-lean-x25519-p256:
  handshake: {key_exchange: X25519, chain: chains/p256.pem}
  flights:
    - ClientHello 162
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 79, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[167], [127, 6, 28, 997, 101, 58], [6, 58], [239, 239]]
  ecdsa: [71]
  data: 122
tls13-lean-x25519-ed25519:
  handshake: {key_exchange: X25519, chain: chains/ed25519.pem}
  flights:
    - ClientHello 162
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 846, CertificateVerify 72, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[167], [127, 6, 28, 868, 94, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-x25519-rsa2048:
  handshake: {key_exchange: X25519, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 162
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 1766, CertificateVerify 264, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[167], [127, 6, 28, 1788, 286, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-x25519-rsa3072:
  handshake: {key_exchange: X25519, chain: chains/rsa3072.pem}
  flights:
    - ClientHello 162
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 2278, CertificateVerify 392, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[167], [127, 6, 28, 2300, 414, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-x25519-mldsa44:
  handshake: {key_exchange: X25519, chain: chains/mldsa44.pem}
  flights:
    - ClientHello 162
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 8166, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[167], [127, 6, 28, 8188, 2450, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-p256-p256:
  handshake: {key_exchange: P-256, chain: chains/p256.pem}
  flights:
    - ClientHello 195
    - ServerHello 155, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 80, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[200], [160, 6, 28, 997, 102, 58], [6, 58], [239, 239]]
  ecdsa: [72]
  data: 122
tls13-lean-p256-rsa2048:
  handshake: {key_exchange: P-256, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 195
    - ServerHello 155, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 1766, CertificateVerify 264, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[200], [160, 6, 28, 1788, 286, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-p256-mldsa65:
  handshake: {key_exchange: P-256, chain: chains/mldsa65.pem}
  flights:
    - ClientHello 195
    - ServerHello 155, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 11224, CertificateVerify 3317, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[200], [160, 6, 28, 11246, 3339, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem512-p256:
  handshake: {key_exchange: MLKEM512, chain: chains/p256.pem}
  flights:
    - ClientHello 930
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 79, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[935], [863, 6, 28, 997, 101, 58], [6, 58], [239, 239]]
  ecdsa: [71]
  data: 122
tls13-lean-mlkem512-ed25519:
  handshake: {key_exchange: MLKEM512, chain: chains/ed25519.pem}
  flights:
    - ClientHello 930
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 846, CertificateVerify 72, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[935], [863, 6, 28, 868, 94, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem512-rsa2048:
  handshake: {key_exchange: MLKEM512, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 930
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 1766, CertificateVerify 264, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[935], [863, 6, 28, 1788, 286, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem512-mldsa44:
  handshake: {key_exchange: MLKEM512, chain: chains/mldsa44.pem}
  flights:
    - ClientHello 930
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 8166, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[935], [863, 6, 28, 8188, 2450, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem512-mldsa65:
  handshake: {key_exchange: MLKEM512, chain: chains/mldsa65.pem}
  flights:
    - ClientHello 930
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 11224, CertificateVerify 3317, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[935], [863, 6, 28, 11246, 3339, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem768-p256:
  handshake: {key_exchange: MLKEM768, chain: chains/p256.pem}
  flights:
    - ClientHello 1314
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 80, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1319], [1183, 6, 28, 997, 102, 58], [6, 58], [239, 239]]
  ecdsa: [72]
  data: 122
tls13-lean-mlkem768-rsa3072:
  handshake: {key_exchange: MLKEM768, chain: chains/rsa3072.pem}
  flights:
    - ClientHello 1314
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 2278, CertificateVerify 392, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1319], [1183, 6, 28, 2300, 414, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem768-mldsa44:
  handshake: {key_exchange: MLKEM768, chain: chains/mldsa44.pem}
  flights:
    - ClientHello 1314
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 8166, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1319], [1183, 6, 28, 8188, 2450, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem768-mldsa65:
  handshake: {key_exchange: MLKEM768, chain: chains/mldsa65.pem}
  flights:
    - ClientHello 1314
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 11224, CertificateVerify 3317, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1319], [1183, 6, 28, 11246, 3339, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem1024-p256:
  handshake: {key_exchange: MLKEM1024, chain: chains/p256.pem}
  flights:
    - ClientHello 1698
    - ServerHello 1658, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 80, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1703], [1663, 6, 28, 997, 102, 58], [6, 58], [239, 239]]
  ecdsa: [72]
  data: 122
tls13-lean-mlkem1024-mldsa65:
  handshake: {key_exchange: MLKEM1024, chain: chains/mldsa65.pem}
  flights:
    - ClientHello 1698
    - ServerHello 1658, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 11224, CertificateVerify 3317, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1703], [1663, 6, 28, 11246, 3339, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-mlkem1024-mldsa87:
  handshake: {key_exchange: MLKEM1024, chain: chains/mldsa87.pem}
  flights:
    - ClientHello 1698
    - ServerHello 1658, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 15140, CertificateVerify 4635, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1703], [1663, 6, 28, 15162, 4657, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-x25519mlkem768-p256:
  handshake: {key_exchange: X25519MLKEM768, chain: chains/p256.pem}
  flights:
    - ClientHello 1346
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 79, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1351], [1215, 6, 28, 997, 101, 58], [6, 58], [239, 239]]
  ecdsa: [71]
  data: 122
tls13-lean-x25519mlkem768-ed25519:
  handshake: {key_exchange: X25519MLKEM768, chain: chains/ed25519.pem}
  flights:
    - ClientHello 1346
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 846, CertificateVerify 72, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1351], [1215, 6, 28, 868, 94, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-x25519mlkem768-rsa2048:
  handshake: {key_exchange: X25519MLKEM768, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 1346
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 1766, CertificateVerify 264, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1351], [1215, 6, 28, 1788, 286, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-x25519mlkem768-mldsa44:
  handshake: {key_exchange: X25519MLKEM768, chain: chains/mldsa44.pem}
  flights:
    - ClientHello 1346
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 8166, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1351], [1215, 6, 28, 8188, 2450, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-x25519mlkem768-mldsa65:
  handshake: {key_exchange: X25519MLKEM768, chain: chains/mldsa65.pem}
  flights:
    - ClientHello 1346
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 11224, CertificateVerify 3317, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1351], [1215, 6, 28, 11246, 3339, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-x25519mlkem768-mldsa87:
  handshake: {key_exchange: X25519MLKEM768, chain: chains/mldsa87.pem}
  flights:
    - ClientHello 1346
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 15140, CertificateVerify 4635, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1351], [1215, 6, 28, 15162, 4657, 58], [6, 58], [239, 239]]
  data: 122
tls13-default-p256:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/p256.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 78, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [1215, 6, 28, 997, 100, 74], [6, 74], [255, 255]]
  ecdsa: [70]
  data: 122
tls13-default-ed25519:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/ed25519.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 846, CertificateVerify 72, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [1215, 6, 28, 868, 94, 74], [6, 74], [255, 255]]
  data: 122
tls13-default-rsa2048:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 1766, CertificateVerify 264, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [1215, 6, 28, 1788, 286, 74], [6, 74], [255, 255]]
  data: 122
tls13-default-rsa3072:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/rsa3072.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 2278, CertificateVerify 392, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [1215, 6, 28, 2300, 414, 74], [6, 74], [255, 255]]
  data: 122
tls13-default-mldsa44:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/mldsa44.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 8166, CertificateVerify 2428, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [1215, 6, 28, 8188, 2450, 74], [6, 74], [255, 255]]
  data: 122
tls13-default-mldsa65:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/mldsa65.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 11224, CertificateVerify 3317, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [1215, 6, 28, 11246, 3339, 74], [6, 74], [255, 255]]
  data: 122
tls13-default-mldsa87:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/mldsa87.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 15140, CertificateVerify 4635, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [1215, 6, 28, 15162, 4657, 74], [6, 74], [255, 255]]
  data: 122
tls13-default-v35-p256:
  handshake: {stack: openssl-3.5-default, key_exchange: X25519MLKEM768, chain: chains/p256.pem}
  flights:
    - ClientHello 1543
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 80, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1548], [1215, 6, 28, 997, 102, 74], [6, 74], [255, 255]]
  ecdsa: [72]
  data: 122
tls13-default-v35-mldsa65:
  handshake: {stack: openssl-3.5-default, key_exchange: X25519MLKEM768, chain: chains/mldsa65.pem}
  flights:
    - ClientHello 1543
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 11224, CertificateVerify 3317, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1548], [1215, 6, 28, 11246, 3339, 74], [6, 74], [255, 255]]
  data: 122
tls13-lean-v35-mlkem768-mldsa65:
  handshake: {stack: openssl-3.5-lean, key_exchange: MLKEM768, chain: chains/mldsa65.pem}
  flights:
    - ClientHello 1314
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 11224, CertificateVerify 3317, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1319], [1183, 6, 28, 11246, 3339, 58], [6, 58], [239, 239]]
  data: 122
tls13-lean-v35-x25519-p256:
  handshake: {stack: openssl-3.5-lean, key_exchange: X25519, chain: chains/p256.pem}
  flights:
    - ClientHello 170
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 78, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[175], [127, 6, 28, 997, 100, 58], [6, 58], [239, 239]]
  ecdsa: [70]
  data: 122
tls13-default-server-x25519-p256:
  handshake: {stack: openssl-default, key_exchange: X25519, chain: chains/p256.pem}
  flights:
    - ClientHello 1549
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 78, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [127, 6, 28, 997, 100, 74], [6, 74], [255, 255]]
  ecdsa: [70]
  data: 122
tls13-default-groups-x25519-p256:
  handshake: {stack: openssl-default, key_exchange: X25519, chain: chains/p256.pem, single_group: true}
  flights:
    - ClientHello 309
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 34, Certificate 975, CertificateVerify 79, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[314], [127, 6, 56, 997, 101, 74], [6, 74], [255, 255]]
  ecdsa: [71]
  data: 122
tls13-lean-p384-p384:
  handshake: {key_exchange: P-384, cipher_suite: TLS_AES_256_GCM_SHA384, chain: chains/p384.pem}
  flights:
    - ClientHello 227
    - ServerHello 187, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 1097, CertificateVerify 112, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[232], [192, 6, 28, 1119, 134, 74], [6, 74], [255, 255]]
  ecdsa: [104]
  data: 122
tls13-lean-secp256r1mlkem768-p256:
  handshake: {key_exchange: SecP256r1MLKEM768, cipher_suite: TLS_CHACHA20_POLY1305_SHA256, chain: chains/p256.pem}
  flights:
    - ClientHello 1379
    - ServerHello 1243, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 80, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1384], [1248, 6, 28, 997, 102, 58], [6, 58], [239, 239]]
  ecdsa: [72]
  data: 122
tls13-lean-ccm8:
  handshake: {key_exchange: X25519, cipher_suite: TLS_AES_128_CCM_8_SHA256, chain: chains/p256.pem}
  flights:
    - ClientHello 162
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 975, CertificateVerify 80, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[167], [127, 6, 20, 989, 94, 50], [6, 50], [231, 231]]
  ecdsa: [72]
  data: 114
tls13-lean-sni-alpn:
  handshake: {key_exchange: MLKEM768, chain: chains/mldsa65-p256.pem, server_name: iot.example.org, alpn: [mqtt, coap]}
  flights:
    - ClientHello 1354
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 17, Certificate 9341, CertificateVerify 78, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1359], [1183, 6, 39, 9363, 100, 58], [6, 58], [239, 239]]
  ecdsa: [70]
  data: 122
tls13-minimal-x25519-p256:
  handshake: {stack: openssl-minimal, key_exchange: X25519, chain: chains/p256-leafonly.pem}
  flights:
    - ClientHello 118
    - ServerHello 90, EncryptedExtensions 6, Certificate 510, CertificateVerify 79, Finished 36
    - Finished 36
  records: [[123], [95, 28, 532, 101, 58], [58]]
  ecdsa: [71]
  data: 122
tls13-minimal-mlkem512-mldsa44:
  handshake: {stack: openssl-minimal, key_exchange: MLKEM512, chain: chains/mldsa44.pem}
  flights:
    - ClientHello 886
    - ServerHello 826, EncryptedExtensions 6, Certificate 8166, CertificateVerify 2428, Finished 36
    - Finished 36
  records: [[891], [831, 28, 8188, 2450, 58], [58]]
  data: 122
tls13-slh128s-signed-mldsa44:
  handshake: {key_exchange: MLKEM512, chain: chains/slh128s-mldsa44.pem}
  flights:
    - ClientHello 930
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 17754, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[935], [863, 6, 28, 16406, 1392, 2450, 58], [6, 58], [239, 239]]
  data: 122
tls13-slh128f-signed-p256:
  handshake: {key_exchange: MLKEM512, chain: chains/slh128f-p256.pem}
  flights:
    - ClientHello 930
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 34975, CertificateVerify 80, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[935], [863, 6, 28, 16406, 16406, 2229, 102, 58], [6, 58], [239, 239]]
  ecdsa: [72]
  data: 122
tls13-default-slh128s-signed-mldsa44:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/slh128s-mldsa44.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 17754, CertificateVerify 2428, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [1215, 6, 28, 16406, 1392, 2450, 74], [6, 74], [255, 255]]
  data: 122
tls13-long-chain-mldsa87:
  handshake: {key_exchange: MLKEM1024, cipher_suite: TLS_AES_256_GCM_SHA384, chain: chains/mldsa87-long.pem}
  flights:
    - ClientHello 1698
    - ServerHello 1658, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 22687, CertificateVerify 4635, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1703], [1663, 6, 28, 16406, 6325, 4657, 74], [6, 74], [255, 255]]
  data: 122
tls13-mutual-x25519-p256:
  handshake: {key_exchange: X25519, chain: chains/p256.pem, client_chain: chains/client-p256.pem, ca_names: false}
  flights:
    - ClientHello 162
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, CertificateRequest 21, Certificate 975, CertificateVerify 79, Finished 36
    - ChangeCipherSpec 1, Certificate 987, CertificateVerify 79, Finished 36
    - NewSessionTicket 729, NewSessionTicket 729
  records: [[167], [127, 6, 28, 43, 997, 101, 58], [6, 1009, 101, 58], [751, 751]]
  ecdsa: [71, 71]
  data: 122
tls13-mutual-mlkem768-mldsa44:
  handshake: {key_exchange: MLKEM768, chain: chains/mldsa44.pem, client_chain: chains/client-mldsa44.pem}
  flights:
    - ClientHello 1314
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 6, CertificateRequest 73, Certificate 8166, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Certificate 8180, CertificateVerify 2428, Finished 36
    - NewSessionTicket 4329, NewSessionTicket 4329
  records: [[1319], [1183, 6, 28, 95, 8188, 2450, 58], [6, 8202, 2450, 58], [4351, 4351]]
  data: 122
tls13-default-mutual-p256:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, chain: chains/p256.pem, client_chain: chains/client-p256.pem}
  flights:
    - ClientHello 1549
    - ServerHello 1210, ChangeCipherSpec 1, EncryptedExtensions 6, CertificateRequest 113, Certificate 975, CertificateVerify 78, Finished 52
    - ChangeCipherSpec 1, Certificate 987, CertificateVerify 79, Finished 52
    - NewSessionTicket 745, NewSessionTicket 745
  records: [[1554], [1215, 6, 28, 135, 997, 100, 74], [6, 1009, 101, 74], [767, 767]]
  ecdsa: [70, 71]
  data: 122
tls13-default-hrr-p256:
  handshake: {stack: openssl-default, key_exchange: P-256, chain: chains/p256.pem}
  flights:
    - ClientHello 1549
    - HelloRetryRequest 88, ChangeCipherSpec 1
    - ChangeCipherSpec 1, ClientHello 362
    - ServerHello 155, EncryptedExtensions 6, Certificate 975, CertificateVerify 78, Finished 52
    - Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1554], [93, 6], [6, 367], [160, 28, 997, 100, 74], [74], [255, 255]]
  ecdsa: [70]
  data: 122
tls13-hrr-x25519-to-mlkem768:
  handshake: {key_exchange: MLKEM768, chain: chains/mldsa44.pem, hello_retry_from: X25519}
  flights:
    - ClientHello 164
    - HelloRetryRequest 88, ChangeCipherSpec 1
    - ChangeCipherSpec 1, ClientHello 1316
    - ServerHello 1178, EncryptedExtensions 6, Certificate 8166, CertificateVerify 2428, Finished 36
    - Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[169], [93, 6], [6, 1321], [1183, 28, 8188, 2450, 58], [58], [239, 239]]
  data: 122
tls13-resume-psk-dhe-ke-x25519:
  handshake: {key_exchange: X25519, mode: resume}
  flights:
    - ClientHello 401
    - ServerHello 128, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217
  records: [[406], [133, 6, 28, 58], [6, 58], [239]]
  data: 122
tls13-resume-psk-ke-x25519:
  handshake: {key_exchange: X25519, mode: resume, psk_mode: psk_ke}
  flights:
    - ClientHello 402
    - ServerHello 88, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217
  records: [[407], [93, 6, 28, 58], [6, 58], [239]]
  data: 122
tls13-0rtt-x25519:
  handshake: {key_exchange: X25519, mode: resume, early_data_bytes: 100}
  flights:
    - ClientHello 245, ChangeCipherSpec 1, EarlyData 100
    - ServerHello 128, ChangeCipherSpec 1, EncryptedExtensions 10, Finished 36
    - EndOfEarlyData 4, Finished 36
    - NewSessionTicket 65
  records: [[250, 6, 122], [133, 6, 32, 58], [26, 58], [87]]
  data: 122
tls13-resume-psk-dhe-ke-mlkem768:
  handshake: {key_exchange: MLKEM768, mode: resume}
  flights:
    - ClientHello 1553
    - ServerHello 1184, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217
  records: [[1558], [1189, 6, 28, 58], [6, 58], [239]]
  data: 122
tls13-resume-psk-ke-mlkem768:
  handshake: {key_exchange: MLKEM768, mode: resume, psk_mode: psk_ke}
  flights:
    - ClientHello 1554
    - ServerHello 88, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217
  records: [[1559], [93, 6, 28, 58], [6, 58], [239]]
  data: 122
tls13-0rtt-mlkem768:
  handshake: {key_exchange: MLKEM768, mode: resume, early_data_bytes: 100}
  flights:
    - ClientHello 1397, ChangeCipherSpec 1, EarlyData 100
    - ServerHello 1184, ChangeCipherSpec 1, EncryptedExtensions 10, Finished 36
    - EndOfEarlyData 4, Finished 36
    - NewSessionTicket 65
  records: [[1402, 6, 122], [1189, 6, 32, 58], [26, 58], [87]]
  data: 122
tls13-default-resume:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, mode: resume}
  flights:
    - ClientHello 1820
    - ServerHello 1216, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233
  records: [[1825], [1221, 6, 28, 74], [6, 74], [255]]
  data: 122
tls13-external-psk-dhe-ke-x25519:
  handshake: {key_exchange: X25519, mode: psk, psk_identity: device-0001}
  flights:
    - ClientHello 220
    - ServerHello 128, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217
  records: [[225], [133, 6, 28, 58], [6, 58], [239]]
  data: 122
tls13-external-psk-dhe-ke-mlkem512:
  handshake: {key_exchange: MLKEM512, mode: psk, psk_identity: device-0001}
  flights:
    - ClientHello 988
    - ServerHello 864, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217
  records: [[993], [869, 6, 28, 58], [6, 58], [239]]
  data: 122
tls13-external-psk-ke:
  handshake: {key_exchange: X25519, mode: psk, psk_identity: device-0001, psk_mode: psk_ke}
  flights:
    - ClientHello 221
    - ServerHello 88, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217
  records: [[226], [93, 6, 28, 58], [6, 58], [239]]
  data: 122
tls13-minimal-external-psk-ke:
  handshake: {stack: openssl-minimal, key_exchange: X25519, cipher_suite: TLS_AES_128_CCM_8_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_ke}
  flights:
    - ClientHello 177
    - ServerHello 56, EncryptedExtensions 6, Finished 36
    - Finished 36
  records: [[182], [61, 20, 50], [50]]
  data: 114
tls13-default-external-psk:
  handshake: {stack: openssl-default, key_exchange: X25519MLKEM768, mode: psk, psk_identity: device-0001}
  flights:
    - ClientHello 1659
    - ServerHello 1216, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217
  records: [[1664], [1221, 6, 28, 58], [6, 58], [239]]
  data: 122
tls13-rpk-x25519-p256:
  handshake: {key_exchange: X25519, chain: chains/p256.pem, raw_public_key: true}
  flights:
    - ClientHello 169
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 11, Certificate 104, CertificateVerify 80, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[174], [127, 6, 33, 126, 102, 58], [6, 58], [239, 239]]
  ecdsa: [72]
  data: 122
tls13-rpk-mlkem512-mldsa44:
  handshake: {key_exchange: MLKEM512, chain: chains/mldsa44.pem, raw_public_key: true}
  flights:
    - ClientHello 937
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 11, Certificate 1347, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[942], [863, 6, 33, 1369, 2450, 58], [6, 58], [239, 239]]
  data: 122
tls13-rpk-mutual-mldsa44:
  handshake: {key_exchange: MLKEM768, chain: chains/mldsa44.pem, client_chain: chains/client-mldsa44.pem, raw_public_key: true}
  flights:
    - ClientHello 1328
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 16, CertificateRequest 15, Certificate 1347, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Certificate 1347, CertificateVerify 2428, Finished 36
    - NewSessionTicket 1561, NewSessionTicket 1561
  records: [[1333], [1183, 6, 38, 37, 1369, 2450, 58], [6, 1369, 2450, 58], [1583, 1583]]
  data: 122
tls13-mfl512-mlkem768-mldsa44:
  handshake: {key_exchange: MLKEM768, chain: chains/mldsa44.pem, max_record_bytes: 512}
  flights:
    - ClientHello 1319
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 11, Certificate 8166, CertificateVerify 2428, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1324], [517, 517, 159, 6, 33, 534, 534, 534, 534, 534, 534, 534, 534, 534, 534, 534, 534, 534, 534, 534, 508, 534, 534, 534, 534, 402, 58], [6, 58], [239, 239]]
  data: 122
tls13-mfl1024-x25519-rsa2048:
  handshake: {key_exchange: X25519, chain: chains/rsa2048.pem, max_record_bytes: 1024}
  flights:
    - ClientHello 167
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 11, Certificate 1766, CertificateVerify 264, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[172], [127, 6, 33, 1046, 764, 286, 58], [6, 58], [239, 239]]
  data: 122
tls12-lean-psk:
  handshake: {protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_GCM_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 72
    - ServerHello 57, ServerHelloDone 4
    - ClientKeyExchange 17, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[77], [62, 9], [22, 6, 45], [207, 6, 45]]
  data: 129
tls12-default-psk:
  handshake: {protocol: tls1.2, stack: openssl-default, cipher_suite: TLS_PSK_WITH_AES_128_GCM_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 1659
    - ServerHello 57, ServerHelloDone 4
    - ClientKeyExchange 17, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[1664], [62, 9], [22, 6, 45], [207, 6, 45]]
  data: 129
tls12-lean-rsa:
  handshake: {protocol: tls1.2, cipher_suite: TLS_RSA_WITH_AES_128_GCM_SHA256, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 72
    - ServerHello 57, Certificate 1761, ServerHelloDone 4
    - ClientKeyExchange 262, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[77], [62, 1766, 9], [267, 6, 45], [191, 6, 45]]
  data: 129
tls12-default-rsa:
  handshake: {protocol: tls1.2, stack: openssl-default, cipher_suite: TLS_RSA_WITH_AES_128_GCM_SHA256, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 1549
    - ServerHello 57, Certificate 1761, ServerHelloDone 4
    - ClientKeyExchange 262, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[1554], [62, 1766, 9], [267, 6, 45], [191, 6, 45]]
  data: 129
tls12-lean-rsa-psk:
  handshake: {protocol: tls1.2, cipher_suite: TLS_RSA_PSK_WITH_AES_128_GCM_SHA256, chain: chains/rsa2048.pem, psk_identity: device-0001}
  flights:
    - ClientHello 72
    - ServerHello 57, Certificate 1761, ServerHelloDone 4
    - ClientKeyExchange 275, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[77], [62, 1766, 9], [280, 6, 45], [207, 6, 45]]
  data: 129
tls12-default-rsa-psk:
  handshake: {protocol: tls1.2, stack: openssl-default, cipher_suite: TLS_RSA_PSK_WITH_AES_128_GCM_SHA256, chain: chains/rsa2048.pem, psk_identity: device-0001}
  flights:
    - ClientHello 1659
    - ServerHello 57, Certificate 1761, ServerHelloDone 4
    - ClientKeyExchange 275, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[1664], [62, 1766, 9], [280, 6, 45], [207, 6, 45]]
  data: 129
tls12-lean-ecdhe-psk:
  handshake: {protocol: tls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 86
    - ServerHello 57, ServerKeyExchange 75, ServerHelloDone 4
    - ClientKeyExchange 83, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[91], [62, 80, 9], [88, 6, 37], [207, 6, 37]]
  data: 121
tls12-default-ecdhe-psk:
  handshake: {protocol: tls1.2, stack: openssl-default, key_exchange: X25519, cipher_suite: TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 1659
    - ServerHello 57, ServerKeyExchange 42, ServerHelloDone 4
    - ClientKeyExchange 50, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[1664], [62, 47, 9], [55, 6, 37], [207, 6, 37]]
  data: 121
tls12-lean-ecdhe-rsa:
  handshake: {protocol: tls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 86
    - ServerHello 63, Certificate 1761, ServerKeyExchange 333, ServerHelloDone 4
    - ClientKeyExchange 70, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[91], [68, 1766, 338, 9], [75, 6, 45], [191, 6, 45]]
  data: 129
tls12-default-ecdhe-rsa:
  handshake: {protocol: tls1.2, stack: openssl-default, key_exchange: X25519, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 1549
    - ServerHello 63, Certificate 1761, ServerKeyExchange 300, ServerHelloDone 4
    - ClientKeyExchange 37, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[1554], [68, 1766, 305, 9], [42, 6, 45], [191, 6, 45]]
  data: 129
tls12-lean-ecdhe-ecdsa:
  handshake: {protocol: tls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, chain: chains/p256.pem}
  flights:
    - ClientHello 86
    - ServerHello 63, Certificate 970, ServerKeyExchange 148, ServerHelloDone 4
    - ClientKeyExchange 70, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[91], [68, 975, 153, 9], [75, 6, 45], [191, 6, 45]]
  ecdsa: [71]
  data: 129
tls12-default-ecdhe-ecdsa:
  handshake: {protocol: tls1.2, stack: openssl-default, key_exchange: X25519, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, chain: chains/p256.pem}
  flights:
    - ClientHello 1549
    - ServerHello 63, Certificate 970, ServerKeyExchange 115, ServerHelloDone 4
    - ClientKeyExchange 37, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[1554], [68, 975, 120, 9], [42, 6, 45], [191, 6, 45]]
  ecdsa: [71]
  data: 129
tls12-lean-dhe-psk:
  handshake: {protocol: tls1.2, key_exchange: ffdhe2048, cipher_suite: TLS_DHE_PSK_WITH_AES_128_GCM_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 80
    - ServerHello 57, ServerKeyExchange 525, ServerHelloDone 4
    - ClientKeyExchange 275, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[85], [62, 530, 9], [280, 6, 45], [207, 6, 45]]
  data: 129
tls12-default-dhe-psk:
  handshake: {protocol: tls1.2, stack: openssl-default, key_exchange: ffdhe2048, cipher_suite: TLS_DHE_PSK_WITH_AES_128_GCM_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 1659
    - ServerHello 57, ServerKeyExchange 525, ServerHelloDone 4
    - ClientKeyExchange 275, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[1664], [62, 530, 9], [280, 6, 45], [207, 6, 45]]
  data: 129
tls12-lean-dhe-rsa:
  handshake: {protocol: tls1.2, key_exchange: ffdhe2048, cipher_suite: TLS_DHE_RSA_WITH_AES_128_GCM_SHA256, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 80
    - ServerHello 57, Certificate 1761, ServerKeyExchange 783, ServerHelloDone 4
    - ClientKeyExchange 262, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[85], [62, 1766, 788, 9], [267, 6, 45], [191, 6, 45]]
  data: 129
tls12-default-dhe-rsa:
  handshake: {protocol: tls1.2, stack: openssl-default, key_exchange: ffdhe2048, cipher_suite: TLS_DHE_RSA_WITH_AES_128_GCM_SHA256, chain: chains/rsa2048.pem}
  flights:
    - ClientHello 1549
    - ServerHello 57, Certificate 1761, ServerKeyExchange 783, ServerHelloDone 4
    - ClientKeyExchange 262, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[1554], [62, 1766, 788, 9], [267, 6, 45], [191, 6, 45]]
  data: 129
tls12-lean-psk-ccm8-noticket:
  handshake: {protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, psk_identity: device-0001, tickets: 0}
  flights:
    - ClientHello 68
    - ServerHello 85, ServerHelloDone 4
    - ClientKeyExchange 17, ChangeCipherSpec 1, Finished 16
    - ChangeCipherSpec 1, Finished 16
  records: [[73], [90, 9], [22, 6, 37], [6, 37]]
  data: 121
tls12-lean-psk-hint:
  handshake: {protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_GCM_SHA256, psk_identity: device-0001, psk_hint: gateway}
  flights:
    - ClientHello 72
    - ServerHello 57, ServerKeyExchange 13, ServerHelloDone 4
    - ClientKeyExchange 17, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[77], [62, 18, 9], [22, 6, 45], [207, 6, 45]]
  data: 129
tls12-lean-ecdhe-psk-cbc-etm:
  handshake: {protocol: tls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_PSK_WITH_AES_128_CBC_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 86
    - ServerHello 61, ServerKeyExchange 75, ServerHelloDone 4
    - ClientKeyExchange 83, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[91], [66, 80, 9], [88, 6, 85], [207, 6, 85]]
  data: 165
tls12-lean-psk-cbc-no-etm:
  handshake: {protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CBC_SHA256, psk_identity: device-0001, encrypt_then_mac: false}
  flights:
    - ClientHello 68
    - ServerHello 57, ServerHelloDone 4
    - ClientKeyExchange 17, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 202, ChangeCipherSpec 1, Finished 16
  records: [[73], [62, 9], [22, 6, 85], [207, 6, 85]]
  data: 165
tls12-lean-rsa-cbc-sha1:
  handshake: {protocol: tls1.2, cipher_suite: TLS_RSA_WITH_AES_128_CBC_SHA, chain: chains/rsa2048.pem, encrypt_then_mac: false, tickets: 0}
  flights:
    - ClientHello 64
    - ServerHello 85, Certificate 1761, ServerHelloDone 4
    - ClientKeyExchange 262, ChangeCipherSpec 1, Finished 16
    - ChangeCipherSpec 1, Finished 16
  records: [[69], [90, 1766, 9], [267, 6, 69], [6, 69]]
  data: 149
tls12-lean-mutual-ecdhe-ecdsa:
  handshake: {protocol: tls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, chain: chains/p256.pem, client_chain: chains/client-p256.pem}
  flights:
    - ClientHello 86
    - ServerHello 63, Certificate 970, ServerKeyExchange 148, CertificateRequest 104, ServerHelloDone 4
    - Certificate 982, ClientKeyExchange 70, CertificateVerify 80, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 698, ChangeCipherSpec 1, Finished 16
  records: [[91], [68, 975, 153, 109, 9], [987, 75, 85, 6, 45], [703, 6, 45]]
  ecdsa: [71, 72]
  data: 129
tls12-lean-resume-ticket:
  handshake: {protocol: tls1.2, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, mode: resume}
  flights:
    - ClientHello 294
    - ServerHello 85, ChangeCipherSpec 1, Finished 16
    - ChangeCipherSpec 1, Finished 16
  records: [[299], [90, 6, 45], [6, 45]]
  data: 129
tls12-lean-resume-session-id:
  handshake: {protocol: tls1.2, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, mode: resume, resume_by: session_id}
  flights:
    - ClientHello 114
    - ServerHello 85, ChangeCipherSpec 1, Finished 16
    - ChangeCipherSpec 1, Finished 16
  records: [[119], [90, 6, 45], [6, 45]]
  data: 129
dtls12-lean-psk-ccm8:
  handshake: {protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, psk_identity: device-0001, tickets: 0}
  flights:
    - ClientHello 77
    - HelloVerifyRequest 35
    - ClientHello 97
    - ServerHello 93, ServerHelloDone 12
    - ClientKeyExchange 25, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[90], [48], [110], [106, 25], [38, 14, 53], [14, 53]]
  datagrams: [[90], [48], [110], [131], [105], [67]]
  data: 129
dtls12-lean-psk-gcm:
  handshake: {protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_GCM_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 81
    - HelloVerifyRequest 35
    - ClientHello 101
    - ServerHello 65, ServerHelloDone 12
    - ClientKeyExchange 25, ChangeCipherSpec 1, Finished 24
    - NewSessionTicket 210, ChangeCipherSpec 1, Finished 24
  records: [[94], [48], [114], [78, 25], [38, 14, 61], [223, 14, 61]]
  datagrams: [[94], [48], [114], [103], [113], [298]]
  data: 137
dtls12-default-psk:
  handshake: {protocol: dtls1.2, stack: openssl-default, cipher_suite: TLS_PSK_WITH_AES_128_GCM_SHA256, psk_identity: device-0001}
  flights:
    - ClientHello 269
    - HelloVerifyRequest 35
    - ClientHello 289
    - ServerHello 65, ServerHelloDone 12
    - ClientKeyExchange 25, ChangeCipherSpec 1, Finished 24
    - NewSessionTicket 210, ChangeCipherSpec 1, Finished 24
  records: [[282], [48], [302], [78, 25], [38, 14, 61], [223, 14, 61]]
  datagrams: [[282], [48], [302], [103], [113], [298]]
  data: 137
dtls12-lean-ecdhe-ecdsa-ccm8:
  handshake: {protocol: dtls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_CCM_8, chain: chains/p256.pem, tickets: 0}
  flights:
    - ClientHello 91
    - HelloVerifyRequest 35
    - ClientHello 111
    - ServerHello 99, Certificate 978, ServerKeyExchange 156, ServerHelloDone 12
    - ClientKeyExchange 78, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[104], [48], [124], [112, 991, 69, 125, 25], [91, 14, 53], [14, 53]]
  datagrams: [[104], [48], [124], [1172, 150], [158], [67]]
  ecdsa: [71]
  data: 129
dtls12-default-ecdhe-ecdsa:
  handshake: {protocol: dtls1.2, stack: openssl-default, key_exchange: X25519, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, chain: chains/p256.pem}
  flights:
    - ClientHello 217
    - HelloVerifyRequest 35
    - ClientHello 237
    - ServerHello 71, Certificate 978, ServerKeyExchange 124, ServerHelloDone 12
    - ClientKeyExchange 45, ChangeCipherSpec 1, Finished 24
    - NewSessionTicket 194, ChangeCipherSpec 1, Finished 24
  records: [[230], [48], [250], [84, 991, 97, 65, 25], [58, 14, 61], [207, 14, 61]]
  datagrams: [[230], [48], [250], [1172, 90], [133], [282]]
  ecdsa: [72]
  data: 137
dtls12-lean-ecdhe-rsa:
  handshake: {protocol: dtls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, chain: chains/rsa3072.pem}
  flights:
    - ClientHello 95
    - HelloVerifyRequest 35
    - ClientHello 115
    - ServerHello 71, Certificate 2281, ServerKeyExchange 469, ServerHelloDone 12
    - ClientKeyExchange 78, ChangeCipherSpec 1, Finished 24
    - NewSessionTicket 194, ChangeCipherSpec 1, Finished 24
  records: [[108], [48], [128], [84, 1088, 1172, 84, 482, 25], [91, 14, 61], [207, 14, 61]]
  datagrams: [[108], [48], [128], [1172, 1172, 591], [166], [282]]
  data: 137
dtls12-lean-mutual-ecdhe-ecdsa:
  handshake: {protocol: dtls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, chain: chains/p256.pem, client_chain: chains/client-p256.pem}
  flights:
    - ClientHello 95
    - HelloVerifyRequest 35
    - ClientHello 115
    - ServerHello 71, Certificate 978, ServerKeyExchange 156, CertificateRequest 112, ServerHelloDone 12
    - Certificate 990, ClientKeyExchange 78, CertificateVerify 87, ChangeCipherSpec 1, Finished 24
    - NewSessionTicket 706, ChangeCipherSpec 1, Finished 24
  records: [[108], [48], [128], [84, 991, 97, 97, 125, 25], [1003, 91, 78, 47, 14, 61], [719, 14, 61]]
  datagrams: [[108], [48], [128], [1172, 247], [1172, 122], [794]]
  ecdsa: [71, 71]
  data: 137
thesis-appendix-x25519-p256:
  handshake: {stack: openssl-1.1.1, key_exchange: X25519, chain: chains/thesis-appendix-p256.pem, server_name: null}
  flights:
    - ClientHello 288
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 616, CertificateVerify 79, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 217
  records: [[293], [127, 6, 28, 638, 101, 74], [6, 74], [255, 239]]
  ecdsa: [71]
  data: 122
thesis-fitted-x25519-p256:
  handshake: {stack: openssl-1.1.1, key_exchange: X25519, chain: chains/thesis-fitted-p256.pem, server_name: null}
  flights:
    - ClientHello 288
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 702, CertificateVerify 79, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 217
  records: [[293], [127, 6, 28, 724, 101, 74], [6, 74], [255, 239]]
  ecdsa: [71]
  data: 122
thesis-fitted-mlkem512-p256:
  handshake: {stack: openssl-default, key_exchange: MLKEM512, chain: chains/thesis-fitted-p256.pem, server_name: null, server_groups: 21}
  flights:
    - ClientHello 1047
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 54, Certificate 702, CertificateVerify 80, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1052], [863, 6, 76, 724, 102, 74], [6, 74], [255, 255]]
  ecdsa: [72]
  data: 122
thesis-appendix-x25519-rsa2048:
  handshake: {stack: openssl-1.1.1, key_exchange: X25519, chain: chains/thesis-appendix-rsa2048.pem, server_name: null}
  flights:
    - ClientHello 288
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 1410, CertificateVerify 264, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[293], [127, 6, 28, 1432, 286, 74], [6, 74], [255, 255]]
  data: 122
thesis-fitted-x25519-rsa2048:
  handshake: {stack: openssl-1.1.1, key_exchange: X25519, chain: chains/thesis-fitted-rsa2048.pem, server_name: null}
  flights:
    - ClientHello 288
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 1494, CertificateVerify 264, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 217
  records: [[293], [127, 6, 28, 1516, 286, 74], [6, 74], [255, 239]]
  data: 122
thesis-fitted-mlkem512-rsa2048:
  handshake: {stack: openssl-default, key_exchange: MLKEM512, chain: chains/thesis-fitted-rsa2048.pem, server_name: null, server_groups: 21}
  flights:
    - ClientHello 1047
    - ServerHello 858, ChangeCipherSpec 1, EncryptedExtensions 54, Certificate 1494, CertificateVerify 264, Finished 52
    - ChangeCipherSpec 1, Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1052], [863, 6, 76, 1516, 286, 74], [6, 74], [255, 255]]
  data: 122
