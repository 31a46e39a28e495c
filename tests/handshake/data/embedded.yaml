# Handshakes of Mbed TLS 3.6.3.1 and 4.1.0, wolfSSL 5.9.4, Go 1.26.8 and OpenSSL 3.5.9, measured on
# loopback and decrypted. The form is that of measured.yaml. `handshake` has only what the two ends
# were told, and `datagram_bytes` their MTU if they were told one. `data` is the record that then
# carried 100 bytes from the client and, where measured, from the server.

mbedtls-tls13-default-p256-openssl:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 451
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 28, Certificate 973, CertificateVerify 79, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[456], [127, 6, 50, 995, 101, 58], [6, 69], [239, 239]]
  ecdsa: [71]
  data: [133]
mbedtls-tls13-default-p256:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/stacks-p256.pem, tickets: 1}
  flights:
    - ClientHello 451
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 973, CertificateVerify 79, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 138
  records: [[456], [127, 6, 37, 997, 101, 69], [6, 69], [165]]
  ecdsa: [71]
  data: [133]
mbedtls-tls13-default-rsa2048-go:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.3, chain: chains/stacks-rsa2048.pem}
  flights:
    - ClientHello 451
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 10, Certificate 1766, CertificateVerify 264, Finished 36, NewSessionTicket 122
    - ChangeCipherSpec 1, Finished 36
  records: [[456], [127, 6, 32, 1788, 286, 58, 144], [6, 69]]
  data: [133]
mbedtls-tls13-default-mutual-p256-go:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.3, chain: chains/stacks-p256.pem, client_chain: chains/stacks-client-p256.pem}
  flights:
    - ClientHello 451
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 10, CertificateRequest 123, Certificate 973, CertificateVerify 79, Finished 36
    - ChangeCipherSpec 1, Certificate 988, CertificateVerify 80, Finished 36
    - NewSessionTicket 1991
  records: [[456], [127, 6, 32, 145, 995, 101, 58], [6, 1013, 117, 69], [2013]]
  ecdsa: [71, 72]
  data: [133]
mbedtls-tls13-lean-p256-openssl:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-lean, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 186
    - ServerHello 155, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 973, CertificateVerify 80, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[191], [160, 6, 28, 995, 102, 58], [6, 69], [239, 239]]
  ecdsa: [72]
  data: [133]
mbedtls-tls13-lean-mutual-p256:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem, client_chain: chains/stacks-client-p256.pem}
  flights:
    - ClientHello 186
    - ServerHello 155, ChangeCipherSpec 1, EncryptedExtensions 6, CertificateRequest 31, Certificate 973, CertificateVerify 78, Finished 36
    - ChangeCipherSpec 1, Certificate 988, CertificateVerify 78, Finished 36
  records: [[191], [160, 6, 37, 53, 997, 101, 69], [6, 1013, 101, 69]]
  ecdsa: [70, 70]
  data: [133]
mbedtls-tls13-lean-resume:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem, mode: resume, tickets: 1}
  flights:
    - ClientHello 322
    - ServerHello 161, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 138
  records: [[327], [166, 6, 37, 69], [6, 69], [165]]
  data: [133]
mbedtls-tls13-lean-psk-ke-ccm8:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, cipher_suite: TLS_AES_128_CCM_8_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_ke}
  flights:
    - ClientHello 152
    - ServerHello 88, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - ChangeCipherSpec 1, Finished 36
  records: [[157], [93, 6, 29, 61], [6, 61]]
  data: [125]
mbedtls-tls12-default-rsa2048-openssl:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/stacks-rsa2048.pem}
  flights:
    - ClientHello 451
    - ServerHello 65, Certificate 1761, ServerKeyExchange 300, ServerHelloDone 4
    - ClientKeyExchange 37, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[456], [70, 1766, 305, 9], [42, 6, 37], [191, 6, 37]]
  data: [121]
mbedtls-tls12-default-mutual-p256-go:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.2, chain: chains/stacks-p256.pem, client_chain: chains/stacks-client-p256.pem}
  flights:
    - ClientHello 451
    - ServerHello 67, Certificate 968, ServerKeyExchange 114, CertificateRequest 83, ServerHelloDone 4
    - Certificate 983, ClientKeyExchange 37, CertificateVerify 79, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 2002, ChangeCipherSpec 1, Finished 16
  records: [[456], [72, 973, 119, 88, 9], [988, 42, 84, 6, 37], [2007, 6, 37]]
  ecdsa: [70, 71]
  data: [121]
mbedtls-tls12-lean-p256:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem, tickets: 1}
  flights:
    - ClientHello 83
    - ServerHello 63, Certificate 968, ServerKeyExchange 149, ServerHelloDone 4
    - ClientKeyExchange 70, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 159, ChangeCipherSpec 1, Finished 16
  records: [[88], [68, 973, 154, 9], [75, 6, 45], [164, 6, 45]]
  ecdsa: [72]
  data: [129]
mbedtls-tls12-lean-resume-ticket:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem, mode: resume, tickets: 1}
  flights:
    - ClientHello 264
    - ServerHello 91, ChangeCipherSpec 1, Finished 16
    - ChangeCipherSpec 1, Finished 16
  records: [[269], [96, 6, 45], [6, 45]]
  data: [129]
mbedtls-tls12-lean-psk-ccm8:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001, tickets: 0}
  flights:
    - ClientHello 75
    - ServerHello 85, ServerHelloDone 4
    - ClientKeyExchange 17, ChangeCipherSpec 1, Finished 16
    - ChangeCipherSpec 1, Finished 16
  records: [[80], [90, 9], [22, 6, 37], [6, 37]]
  data: [121]
mbedtls-tls12-lean-mfl512-openssl:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-default, protocol: tls1.2, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem, max_record_bytes: 512}
  flights:
    - ClientHello 88
    - ServerHello 70, Certificate 968, ServerKeyExchange 148, ServerHelloDone 4
    - ClientKeyExchange 70, ChangeCipherSpec 1, Finished 16
    - NewSessionTicket 186, ChangeCipherSpec 1, Finished 16
  records: [[93], [75, 517, 461, 153, 9], [75, 6, 45], [191, 6, 45]]
  ecdsa: [71]
  data: [129]
mbedtls-dtls12-default-p256:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 344
    - HelloVerifyRequest 47
    - ClientHello 376
    - ServerHello 99, Certificate 976, ServerKeyExchange 123, ServerHelloDone 12
    - ClientKeyExchange 45, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[357], [60], [389], [112, 989, 136, 25], [58, 14, 53], [14, 53]]
  datagrams: [[357], [60], [389], [1262], [125], [67]]
  ecdsa: [71]
  data: [129]
mbedtls-dtls12-lean-psk-ccm8:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001, tickets: 0}
  flights:
    - ClientHello 84
    - HelloVerifyRequest 47
    - ClientHello 116
    - ServerHello 93, ServerHelloDone 12
    - ClientKeyExchange 25, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[97], [60], [129], [106, 25], [38, 14, 53], [14, 53]]
  datagrams: [[97], [60], [129], [131], [105], [67]]
  data: [129]
mbedtls-dtls12-lean-psk-ccm8-cid:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001, tickets: 0, connection_id_bytes: 6}
  flights:
    - ClientHello 89
    - HelloVerifyRequest 47
    - ClientHello 121
    - ServerHello 104, ServerHelloDone 12
    - ClientKeyExchange 25, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[102], [60], [134], [117, 25], [38, 14, 67], [14, 53]]
  datagrams: [[102], [60], [134], [142], [119], [67]]
  data: [147, 129]
mbedtls-dtls12-lean-mutual-p256-mtu1172:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_CCM_8, key_exchange: P-256, chain: chains/stacks-p256.pem, client_chain: chains/stacks-client-p256.pem}
  datagram_bytes: 1172
  flights:
    - ClientHello 92
    - HelloVerifyRequest 47
    - ClientHello 124
    - ServerHello 99, Certificate 976, ServerKeyExchange 157, CertificateRequest 79, ServerHelloDone 12
    - Certificate 991, ClientKeyExchange 78, CertificateVerify 87, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[105], [60], [137], [112, 989, 71, 124, 92, 25], [1004, 91, 77, 48, 14, 53], [14, 53]]
  datagrams: [[105], [60], [137], [1172, 241], [1172, 115], [67]]
  ecdsa: [72, 71]
  data: [129]
mbedtls-dtls12-default-rsa2048-openssl:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-3.5-default, protocol: dtls1.2, chain: chains/stacks-rsa2048.pem}
  datagram_bytes: 1172
  flights:
    - ClientHello 344
    - HelloVerifyRequest 35
    - ClientHello 364
    - ServerHello 73, Certificate 1769, ServerKeyExchange 308, ServerHelloDone 12
    - ClientKeyExchange 45, ChangeCipherSpec 1, Finished 24
    - NewSessionTicket 194, ChangeCipherSpec 1, Finished 24
  records: [[357], [48], [377], [86, 1086, 721, 321, 25], [58, 14, 53], [207, 14, 53]]
  datagrams: [[357], [48], [377], [1172, 1067], [125], [274]]
  data: [129]
mbedtls4-tls13-default-p256-openssl:
  handshake: {client_stack: mbedtls-4.1, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 313
    - ServerHello 122, ChangeCipherSpec 1, EncryptedExtensions 28, Certificate 973, CertificateVerify 78, Finished 36
    - ChangeCipherSpec 1, Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[318], [127, 6, 50, 995, 100, 58], [6, 69], [239, 239]]
  ecdsa: [70]
  data: [133]
mbedtls4-dtls12-default-p256:
  handshake: {client_stack: mbedtls-4.1, server_stack: mbedtls-4.1, protocol: dtls1.2, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 206
    - HelloVerifyRequest 47
    - ClientHello 238
    - ServerHello 99, Certificate 976, ServerKeyExchange 124, ServerHelloDone 12
    - ClientKeyExchange 45, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[219], [60], [251], [112, 989, 137, 25], [58, 14, 53], [14, 53]]
  datagrams: [[219], [60], [251], [1263], [125], [67]]
  ecdsa: [72]
  data: [129]
wolfssl-tls13-default-p256:
  handshake: {client_stack: wolfssl-5.9, server_stack: wolfssl-5.9, protocol: tls1.3, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 1457
    - ServerHello 1211, EncryptedExtensions 6, Certificate 973, CertificateVerify 80, Finished 52
    - Finished 52
  records: [[1462], [1216, 28, 995, 102, 74], [74]]
  ecdsa: [72]
  data: [122]
wolfssl-tls13-default-p256-openssl:
  handshake: {client_stack: wolfssl-5.9, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 1457
    - HelloRetryRequest 56, ChangeCipherSpec 1
    - ClientHello 273
    - ServerHello 123, EncryptedExtensions 28, Certificate 973, CertificateVerify 78, Finished 52
    - Finished 52
    - NewSessionTicket 233, NewSessionTicket 233
  records: [[1462], [61, 6], [278], [128, 50, 995, 100, 74], [74], [255, 255]]
  ecdsa: [70]
  data: [122]
wolfssl-tls13-default-rsa2048-go:
  handshake: {client_stack: wolfssl-5.9, server_stack: go-1.26, protocol: tls1.3, chain: chains/stacks-rsa2048.pem}
  flights:
    - ClientHello 1457
    - ServerHello 1211, ChangeCipherSpec 1, EncryptedExtensions 10, Certificate 1766, CertificateVerify 264, Finished 36
    - Finished 36
  records: [[1462], [1216, 6, 32, 1788, 286, 58], [58]]
  data: [122]
wolfssl-tls12-default-rsa2048-openssl:
  handshake: {client_stack: wolfssl-5.9, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/stacks-rsa2048.pem}
  flights:
    - ClientHello 1457
    - ServerHello 88, Certificate 1761, ServerKeyExchange 401, ServerHelloDone 4
    - ClientKeyExchange 138, ChangeCipherSpec 1, Finished 16
    - ChangeCipherSpec 1, Finished 16
  records: [[1462], [93, 1766, 406, 9], [143, 6, 45], [6, 45]]
  data: [129]
wolfssl-tls13-extended-p256-go:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: go-1.26, protocol: tls1.3, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 1457
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 10, Certificate 973, CertificateVerify 79, Finished 36, NewSessionTicket 122
    - Finished 36
  records: [[1462], [1183, 6, 32, 995, 101, 58, 144], [58]]
  ecdsa: [71]
  data: [122]
wolfssl-tls13-lean-x25519mlkem768-p256-openssl:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-3.5-default, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: X25519MLKEM768, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 1337
    - ServerHello 1178, ChangeCipherSpec 1, EncryptedExtensions 6, Certificate 973, CertificateVerify 79, Finished 36
    - Finished 36
    - NewSessionTicket 217, NewSessionTicket 217
  records: [[1342], [1183, 6, 28, 995, 101, 58], [58], [239, 239]]
  ecdsa: [71]
  data: [122]
wolfssl-tls13-lean-mlkem512-mldsa44:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: MLKEM512, chain: chains/stacks-mldsa44.pem}
  flights:
    - ClientHello 921
    - ServerHello 826, EncryptedExtensions 36, Certificate 8166, CertificateVerify 2428, Finished 36
    - Finished 36
    - NewSessionTicket 260
  records: [[926], [831, 58, 8188, 2450, 58], [58], [282]]
  data: [122]
wolfssl-tls13-lean-mutual-mlkem768-mldsa44:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: MLKEM768, chain: chains/stacks-mldsa44.pem, client_chain: chains/stacks-client-mldsa44.pem}
  flights:
    - ClientHello 1305
    - ServerHello 1146, EncryptedExtensions 36, CertificateRequest 45, Certificate 8166, CertificateVerify 2428, Finished 36
    - Certificate 8180, CertificateVerify 2428, Finished 36
    - NewSessionTicket 260
  records: [[1310], [1151, 58, 67, 8188, 2450, 58], [8202, 2450, 58], [282]]
  data: [122]
wolfssl-tls13-lean-resume-mlkem768:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: MLKEM768, chain: chains/stacks-p256.pem, mode: resume}
  flights:
    - ClientHello 1626
    - ServerHello 1184, ChangeCipherSpec 1, EncryptedExtensions 6, Finished 36
    - Finished 36
    - NewSessionTicket 260
  records: [[1631], [1189, 6, 28, 58], [58], [282]]
  data: [122]
wolfssl-tls13-lean-mfl512-rsa2048:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: P-256, chain: chains/stacks-rsa2048.pem, max_record_bytes: 512}
  flights:
    - ClientHello 191
    - ServerHello 123, EncryptedExtensions 41, Certificate 1766, CertificateVerify 264, Finished 36
    - Finished 36
    - NewSessionTicket 260
  records: [[196], [128, 63, 534, 534, 534, 252, 286, 58], [58], [282]]
  data: [122]
wolfssl-tls12-lean-mutual-p256:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem, client_chain: chains/stacks-client-p256.pem}
  flights:
    - ClientHello 81
    - ServerHello 86, Certificate 968, ServerKeyExchange 148, CertificateRequest 43, ServerHelloDone 4
    - Certificate 983, ClientKeyExchange 70, CertificateVerify 78, ChangeCipherSpec 1, Finished 16
    - ChangeCipherSpec 1, Finished 16
  records: [[86], [91, 973, 153, 48, 9], [988, 75, 83, 6, 45], [6, 45]]
  ecdsa: [71, 70]
  data: [129]
wolfssl-dtls12-lean-psk-ccm8-cid:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001, connection_id_bytes: 6}
  flights:
    - ClientHello 93
    - HelloVerifyRequest 47
    - ClientHello 125
    - ServerHello 105, ServerHelloDone 12
    - ClientKeyExchange 25, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[106], [60], [138], [118, 25], [38, 14, 60], [14, 53]]
  datagrams: [[106], [60], [138], [118, 25], [38, 74], [67]]
  data: [136, 129]
wolfssl-dtls12-extended-p256:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 202
    - HelloVerifyRequest 47
    - ClientHello 234
    - ServerHello 94, Certificate 976, ServerKeyExchange 156, ServerHelloDone 12
    - ClientKeyExchange 78, ChangeCipherSpec 1, Finished 24
    - ChangeCipherSpec 1, Finished 24
  records: [[215], [60], [247], [107, 989, 169, 25], [91, 14, 61], [14, 61]]
  datagrams: [[215], [60], [247], [107, 989, 169, 25], [91, 75], [75]]
  ecdsa: [71]
  data: [137]
wolfssl-dtls13-extended-p256:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 234
    - HelloRetryRequest 155
    - ClientHello 1545
    - ServerHello 1186, EncryptedExtensions 14, Certificate 981, CertificateVerify 87, Finished 60
    - Finished 60
    - ACK 18, NewSessionTicket 268
    - ACK 18
  records: [[247], [168], [1400, 183], [1199, 36, 1003, 109, 82], [82], [40, 290], [40]]
  datagrams: [[247], [168], [1400, 183], [1199, 36, 1003, 109, 82], [82], [40, 290], [40]]
  ecdsa: [71]
  data: [122]
wolfssl-dtls13-lean-p256:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, cipher_suite: TLS_AES_128_CCM_8_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 195
    - HelloRetryRequest 131
    - ClientHello 268
    - ServerHello 131, EncryptedExtensions 44, Certificate 981, CertificateVerify 86, Finished 44
    - Finished 44
    - ACK 18, NewSessionTicket 268
    - ACK 18
  records: [[208], [144], [281], [144, 58, 995, 100, 58], [58], [32, 282], [32]]
  datagrams: [[208], [144], [281], [144, 58, 995, 100, 58], [58], [32, 282], [32]]
  ecdsa: [70]
  data: [114]
wolfssl-dtls13-lean-mutual-rpk-no-cookie:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, cipher_suite: TLS_AES_128_CCM_8_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem, client_chain: chains/stacks-client-p256.pem, tickets: 0, cookie: false, raw_public_key: true}
  flights:
    - ClientHello 207
    - ServerHello 131, EncryptedExtensions 54, CertificateRequest 53, Certificate 112, CertificateVerify 87, Finished 44
    - Certificate 112, CertificateVerify 88, Finished 44
    - ACK 50
  records: [[220], [144, 68, 67, 126, 101, 58], [126, 102, 58], [64]]
  datagrams: [[220], [144, 68, 67, 126, 101, 58], [126, 102, 58], [64]]
  ecdsa: [71, 72]
  data: [114]
wolfssl-dtls13-lean-psk-ke-ccm8-cid:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, cipher_suite: TLS_AES_128_CCM_8_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_ke, tickets: 0, connection_id_bytes: 6}
  flights:
    - ClientHello 210
    - HelloRetryRequest 131
    - ClientHello 283
    - ServerHello 75, EncryptedExtensions 14, Finished 44
    - Finished 44
    - ACK 18
  records: [[223], [144], [296], [88, 28, 58], [64], [32]]
  datagrams: [[223], [144], [296], [88, 28, 58], [64], [32]]
  data: [120, 114]
wolfssl-dtls13-lean-mlkem512-mldsa44:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: MLKEM512, chain: chains/stacks-mldsa44.pem}
  flights:
    - ClientHello 930
    - HelloRetryRequest 131
    - ClientHello 1003
    - ServerHello 834, EncryptedExtensions 44, Certificate 8174, CertificateVerify 2436, Finished 44
    - Finished 44
    - ACK 18, NewSessionTicket 268
    - ACK 18
  records: [[943], [144], [1016], [847, 66, 1400, 1400, 1400, 1400, 1400, 1366, 1400, 1092, 66], [66], [40, 290], [40]]
  datagrams: [[943], [144], [1016], [847, 66, 1400, 1400, 1400, 1400, 1400, 1366, 1400, 1092, 66], [66], [40, 290], [40]]
  data: [122]
wolfssl-dtls13-lean-x25519mlkem768-p256:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, key_exchange: X25519MLKEM768, chain: chains/stacks-p256.pem}
  flights:
    - ClientHello 1346
    - HelloRetryRequest 131
    - ClientHello 1419
    - ServerHello 1186, EncryptedExtensions 14, Certificate 981, CertificateVerify 88, Finished 44
    - Finished 44
    - ACK 18, NewSessionTicket 268
    - ACK 18
  records: [[1359], [144], [1400, 57], [1199, 36, 1003, 110, 66], [66], [40, 290], [40]]
  datagrams: [[1359], [144], [1400, 57], [1199, 36, 1003, 110, 66], [66], [40, 290], [40]]
  ecdsa: [72]
  data: [122]
wolfssl-dtls13-lean-resume-p256:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, cipher_suite: TLS_AES_128_CCM_8_SHA256, key_exchange: P-256, chain: chains/stacks-p256.pem, mode: resume}
  flights:
    - ClientHello 516
    - HelloRetryRequest 131
    - ClientHello 589
    - ServerHello 137, EncryptedExtensions 14, Finished 44
    - Finished 44
    - ACK 18, NewSessionTicket 268
    - ACK 18
  records: [[529], [144], [602], [150, 28, 58], [58], [32, 282], [32]]
  datagrams: [[529], [144], [602], [150, 28, 58], [58], [32, 282], [32]]
  data: [114]
