# Mbed TLS 3.6.3.1, wolfSSL 5.9.4, Go 1.26.8 and OpenSSL 3.5.9 and 4.0 against each other, through
# a relay that noted each record and datagram. The form is that of embedded.yaml. Nothing was
# decrypted, so `ecdsa` is inferred: the lengths from 69 to 72 that fit the records. A lean client
# with a pre-shared key was set to its one mode, and a server that resumes by id had a cache.

mbedtls to wolfssl, tls1.3:
  handshake: {client_stack: mbedtls-3.6, server_stack: wolfssl-5.9, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[456], [93, 6], [6, 557], [228, 48, 814, 101, 74], [85]]
  data: [133, 122]
  ecdsa: [71]
mbedtls to wolfssl-extended, tls1.3:
  handshake: {client_stack: mbedtls-3.6, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[456], [127, 6, 58, 814, 102, 74], [6, 85], [282]]
  data: [133, 122]
  ecdsa: [72]
wolfssl to mbedtls, tls1.3 tickets:
  handshake: {client_stack: wolfssl-5.9, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-p256.pem, tickets: 1}
  records: [[1462], [61, 6], [346], [196, 37, 821, 101, 85], [74]]
  data: [122, 133]
  ecdsa: [71]
mbedtls to openssl, tls1.3 rsa:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-rsa2048.pem}
  records: [[456], [127, 6, 56, 1605, 286, 58], [6, 69], [239, 239]]
  data: [133]
mbedtls to openssl, tls1.3 mutual:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[456], [127, 6, 56, 135, 814, 100, 58], [6, 837, 117, 69], [639, 639]]
  data: [133]
  ecdsa: [70, 72]
mbedtls to mbedtls, tls1.3 mutual tickets:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem, tickets: 1}
  records: [[456], [127, 6, 37, 53, 821, 117, 69], [6, 837, 117, 69], [165]]
  data: [133, 133]
  ecdsa: [72, 72]
mbedtls to mbedtls, tls1.3 alpn tickets:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-p256.pem, alpn: mqtt, tickets: 1}
  records: [[467], [127, 6, 53, 821, 101, 69], [6, 69], [165]]
  data: [133, 133]
  ecdsa: [71]
mbedtls to go, tls1.3 alpn:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, alpn: mqtt}
  records: [[467], [127, 6, 43, 814, 101, 58, 144], [6, 69]]
  data: [133, 122]
  ecdsa: [71]
mbedtls to openssl, tls1.3 alpn:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-p256.pem, alpn: mqtt}
  records: [[467], [127, 6, 67, 814, 100, 58], [6, 69], [239, 239]]
  data: [133]
  ecdsa: [70]
mbedtls to openssl-lean, tls1.3 p256:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-lean, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256}
  records: [[456], [93, 6], [6, 489], [160, 28, 814, 100, 58], [69], [239, 239]]
  data: [133]
  ecdsa: [70]
mbedtls to go, tls1.3 resume tickets:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, mode: resume, tickets: 1}
  records: [[376], [133, 6, 28, 58, 144], [6, 69]]
  data: [133, 122]
mbedtls to wolfssl-extended, tls1.3 resume tickets:
  handshake: {client_stack: mbedtls-3.6, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem, mode: resume, tickets: 1}
  records: [[529], [133, 6, 28, 74], [6, 85], [282]]
  data: [133, 122]
mbedtls to mbedtls, tls1.3 psk:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.3, mode: psk, psk_identity: device-0001}
  records: [[638], [133, 6, 37, 69], [6, 69]]
  data: [133, 133]
mbedtls to mbedtls, tls1.3 psk tickets:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.3, mode: psk, psk_identity: device-0001, tickets: 1}
  records: [[638], [133, 6, 37, 69], [6, 69], [165]]
  data: [133, 133]
mbedtls-lean to mbedtls, tls1.3 psk:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_dhe_ke}
  records: [[240], [166, 6, 37, 69], [6, 69]]
  data: [133, 133]
mbedtls-lean to openssl, tls1.3 psk:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-default, protocol: tls1.3, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_dhe_ke}
  records: [[240], [166, 6, 56, 58], [6, 69], [239]]
  data: [133]
mbedtls-lean to go, tls1.3:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256}
  records: [[191], [160, 6, 28, 814, 102, 58, 144], [6, 69]]
  data: [133, 122]
  ecdsa: [72]
mbedtls-lean to mbedtls, tls1.3 sha384 tickets:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_256_GCM_SHA384, tickets: 1}
  records: [[191], [160, 6, 37, 821, 101, 85], [6, 85], [181]]
  data: [133, 133]
  ecdsa: [71]
mbedtls-lean to mbedtls, tls1.3 x25519 rsa:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-rsa2048.pem, key_exchange: X25519, cipher_suite: TLS_AES_128_GCM_SHA256}
  records: [[158], [127, 6, 37, 1605, 293, 69], [6, 69]]
  data: [133, 133]
mbedtls-lean to mbedtls, tls1.3 mutual tickets resume:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem, tickets: 1, mode: resume}
  records: [[327], [166, 6, 37, 69], [6, 69], [165]]
  data: [133, 133]
mbedtls-lean to openssl, tls1.3:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256}
  records: [[191], [160, 6, 56, 814, 100, 58], [6, 69], [239, 239]]
  data: [133]
  ecdsa: [70]
mbedtls-lean to mbedtls, tls1.3 mfl:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, max_record_bytes: 512}
  records: [[191], [160, 6, 37, 821, 101, 69], [6, 69]]
  data: [133, 133]
  ecdsa: [71]
mbedtls-lean to mbedtls, tls1.3 psk_ke tickets:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_ke, tickets: 1}
  records: [[157], [93, 6, 37, 69], [6, 69], [165]]
  data: [133, 133]
mbedtls-lean to wolfssl-extended, tls1.3:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256}
  records: [[191], [160, 6, 58, 814, 101, 58], [6, 69], [282]]
  data: [133, 122]
  ecdsa: [71]
wolfssl to go, tls1.3 mutual:
  handshake: {client_stack: wolfssl-5.9, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1462], [1216, 6, 32, 145, 814, 101, 58], [829, 100, 58]]
  data: [122, 122]
  ecdsa: [71, 70]
wolfssl to wolfssl, tls1.3 mutual:
  handshake: {client_stack: wolfssl-5.9, server_stack: wolfssl-5.9, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1462], [1216, 28, 61, 814, 102, 74], [829, 101, 74]]
  data: [122, 122]
  ecdsa: [72, 71]
wolfssl to openssl, tls1.3 mutual:
  handshake: {client_stack: wolfssl-5.9, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1462], [1216, 6, 56, 135, 814, 101, 74], [829, 102, 74], [655, 655]]
  data: [122]
  ecdsa: [71, 72]
wolfssl to wolfssl-extended, tls1.3:
  handshake: {client_stack: wolfssl-5.9, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[1462], [1216, 58, 814, 101, 74], [74], [282]]
  data: [122, 122]
  ecdsa: [71]
wolfssl-extended to wolfssl, tls1.3:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[1462], [61], [1911], [1728, 28, 814, 101, 74], [74]]
  data: [122, 122]
  ecdsa: [71]
wolfssl-extended to wolfssl-extended, tls1.3:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[1462], [1183, 28, 814, 102, 74], [74], [282]]
  data: [122, 122]
  ecdsa: [72]
wolfssl-extended to openssl, tls1.3:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[1462], [1183, 6, 28, 814, 100, 74], [74], [255, 255]]
  data: [122]
  ecdsa: [70]
wolfssl-extended to wolfssl-extended, tls1.3 resume:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem, mode: resume}
  records: [[1777], [1221, 6, 28, 74], [74], [282]]
  data: [122, 122]
wolfssl-extended to go, tls1.3 resume:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, mode: resume}
  records: [[1624], [1221, 6, 28, 58, 144], [58]]
  data: [122, 122]
wolfssl-extended to openssl, tls1.3 resume:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-p256.pem, mode: resume}
  records: [[1743], [1221, 6, 28, 74], [74], [255]]
  data: [122]
wolfssl-extended to wolfssl-extended, tls1.3 psk:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: tls1.3, mode: psk, psk_identity: device-0001}
  records: [[1562], [1189, 28, 58], [58], [282]]
  data: [122, 122]
wolfssl-extended to openssl, tls1.3 alpn:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-p256.pem, alpn: mqtt}
  records: [[1473], [1183, 6, 39, 814, 101, 74], [74], [255, 255]]
  data: [122]
  ecdsa: [71]
wolfssl-extended to go, tls1.3 mutual:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1462], [1183, 6, 32, 145, 814, 102, 58], [829, 102, 58], [1737]]
  data: [122, 122]
  ecdsa: [72, 72]
wolfssl to wolfssl, tls1.3 rsa:
  handshake: {client_stack: wolfssl-5.9, server_stack: wolfssl-5.9, protocol: tls1.3, chain: chains/crossed-rsa2048.pem}
  records: [[1462], [1216, 28, 1605, 286, 74], [74]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, tls1.3 psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_dhe_ke}
  records: [[248], [134, 58, 58], [58], [282]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, tls1.3 psk_ke:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_ke}
  records: [[1421], [61, 28, 58], [58], [282]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, tls1.3 alpn sni:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, alpn: mqtt, server_name: iot.example.org}
  records: [[226], [128, 69, 814, 101, 58], [58], [282]]
  data: [122, 122]
  ecdsa: [71]
wolfssl-lean to wolfssl-extended, tls1.3 sha384:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_256_GCM_SHA384}
  records: [[191], [128, 58, 814, 101, 74], [74], [282]]
  data: [122, 122]
  ecdsa: [71]
wolfssl-lean to wolfssl-extended, tls1.3 mutual resume:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem, mode: resume}
  records: [[512], [166, 6, 28, 58], [58], [282]]
  data: [122, 122]
wolfssl-lean to go, tls1.3:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256}
  records: [[191], [128, 6, 28, 814, 101, 58, 144], [58]]
  data: [122, 122]
  ecdsa: [71]
wolfssl-lean to openssl, tls1.3 mfl:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-default, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, max_record_bytes: 512}
  records: [[196], [128, 6, 61, 534, 302, 102, 58], [58], [239, 239]]
  data: [122]
  ecdsa: [72]
wolfssl-lean to wolfssl-extended, tls1.3 mutual mfl:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem, max_record_bytes: 512}
  records: [[196], [128, 63, 67, 534, 302, 102, 58], [534, 317, 102, 58], [282]]
  data: [122, 122]
  ecdsa: [72, 72]
wolfssl-lean to mbedtls, tls1.3:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256}
  records: [[191], [128, 6, 37, 821, 101, 69], [58]]
  data: [122, 133]
  ecdsa: [71]
wolfssl-lean to wolfssl-extended, tls1.3 x25519 no_tickets:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: X25519, cipher_suite: TLS_AES_128_GCM_SHA256, tickets: 0}
  records: [[158], [95, 58, 814, 101, 58], [58]]
  data: [122, 122]
  ecdsa: [71]
go to go, tls1.3:
  handshake: {client_stack: go-1.26, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[1507], [1215, 6, 32, 814, 101, 58], [6, 58]]
  data: [122, 122]
  ecdsa: [71]
go to mbedtls, tls1.3:
  handshake: {client_stack: go-1.26, server_stack: mbedtls-3.6, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[1507], [127, 6, 37, 821, 101, 69], [6, 58]]
  data: [122, 133]
  ecdsa: [71]
go to wolfssl-extended, tls1.3:
  handshake: {client_stack: go-1.26, server_stack: wolfssl-5.9-extended, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[1507], [1215, 6, 28, 814, 100, 74], [6, 74], [282]]
  data: [122, 122]
  ecdsa: [70]
go to go, tls1.3 resume tickets:
  handshake: {client_stack: go-1.26, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, mode: resume, tickets: 1}
  records: [[1669], [1221, 6, 28, 58, 144], [6, 58]]
  data: [122, 122]
go to go, tls1.3 mutual:
  handshake: {client_stack: go-1.26, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1507], [1215, 6, 32, 145, 814, 102, 58], [6, 829, 100, 58]]
  data: [122, 122]
  ecdsa: [72, 70]
mbedtls to mbedtls, tls1.2:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[456], [96, 792, 120, 9], [42, 6, 37], [6, 37]]
  data: [121, 121]
  ecdsa: [71]
mbedtls to mbedtls, tls1.2 mutual tickets:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem, tickets: 1}
  records: [[456], [68, 792, 119, 76, 9], [807, 42, 83, 6, 37], [562, 6, 37]]
  data: [121, 121]
  ecdsa: [70, 70]
mbedtls to mbedtls, tls1.2 rsa:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-rsa2048.pem}
  records: [[456], [96, 1583, 305, 9], [42, 6, 37], [6, 37]]
  data: [121, 121]
mbedtls to go, tls1.2:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[456], [72, 792, 120, 9], [42, 6, 37], [138, 6, 37]]
  data: [121, 121]
  ecdsa: [71]
mbedtls to go, tls1.2 rsa alpn:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-rsa2048.pem, alpn: mqtt}
  records: [[467], [83, 1583, 305, 9], [42, 6, 37], [138, 6, 37]]
  data: [121, 121]
mbedtls to go, tls1.2 resume:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-p256.pem, mode: resume}
  records: [[495], [100, 138, 6, 37], [6, 37]]
  data: [121, 121]
mbedtls to wolfssl, tls1.2:
  handshake: {client_stack: mbedtls-3.6, server_stack: wolfssl-5.9, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[456], [91, 792, 153, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [71]
mbedtls to wolfssl-extended, tls1.2:
  handshake: {client_stack: mbedtls-3.6, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[456], [63, 792, 120, 9], [42, 6, 45], [257, 6, 45]]
  data: [129, 129]
  ecdsa: [71]
mbedtls to openssl, tls1.2 mutual:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-default, protocol: tls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[456], [68, 792, 121, 109, 9], [807, 42, 84, 6, 37], [591, 6, 37]]
  data: [121]
  ecdsa: [72, 71]
mbedtls to openssl, tls1.2 resume:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-default, protocol: tls1.2, chain: chains/crossed-p256.pem, mode: resume}
  records: [[548], [90, 6, 37], [6, 37]]
  data: [121]
wolfssl to wolfssl, tls1.2:
  handshake: {client_stack: wolfssl-5.9, server_stack: wolfssl-5.9, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[1462], [91, 792, 153, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [71]
wolfssl to wolfssl, tls1.2 mutual:
  handshake: {client_stack: wolfssl-5.9, server_stack: wolfssl-5.9, protocol: tls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1462], [91, 792, 152, 42, 9], [807, 75, 84, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [70, 71]
wolfssl to go, tls1.2:
  handshake: {client_stack: wolfssl-5.9, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[1462], [63, 792, 220, 9], [143, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [70]
wolfssl to go, tls1.2 mutual:
  handshake: {client_stack: wolfssl-5.9, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1462], [63, 792, 222, 88, 9], [807, 143, 83, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [72, 70]
wolfssl to mbedtls, tls1.2:
  handshake: {client_stack: wolfssl-5.9, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[1462], [91, 792, 152, 9], [75, 6, 37], [6, 37]]
  data: [121, 121]
  ecdsa: [70]
wolfssl to openssl, tls1.2:
  handshake: {client_stack: wolfssl-5.9, server_stack: openssl-default, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[1462], [91, 792, 222, 9], [143, 6, 45], [6, 45]]
  data: [129]
  ecdsa: [72]
wolfssl-extended to wolfssl-extended, tls1.2:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[1462], [91, 792, 154, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [72]
wolfssl-extended to wolfssl-extended, tls1.2 tickets:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, tickets: 1}
  records: [[1466], [63, 792, 154, 9], [75, 6, 45], [257, 6, 45]]
  data: [129, 129]
  ecdsa: [72]
wolfssl to wolfssl, tls1.2 resume_by_id:
  handshake: {client_stack: wolfssl-5.9, server_stack: wolfssl-5.9, protocol: tls1.2, chain: chains/crossed-p256.pem, mode: resume, resume_by: session_id, tickets: 0}
  records: [[222], [91, 6, 45], [6, 45]]
  data: [129, 129]
mbedtls to mbedtls, tls1.2 psk:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: tls1.2, mode: psk, psk_identity: device-0001, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8}
  records: [[638], [96, 47, 9], [55, 6, 37], [6, 37]]
  data: [121, 121]
go to go, tls1.2:
  handshake: {client_stack: go-1.26, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[1507], [68, 792, 119, 9], [42, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [70]
go to mbedtls, tls1.2:
  handshake: {client_stack: go-1.26, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem}
  records: [[1507], [96, 792, 120, 9], [42, 6, 37], [6, 37]]
  data: [121, 121]
  ecdsa: [71]
mbedtls to go, tls1.2 no_tickets:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-p256.pem, tickets: 0}
  records: [[452], [68, 792, 120, 9], [42, 6, 37], [6, 37]]
  data: [121, 121]
  ecdsa: [71]
mbedtls-lean to mbedtls, tls1.2 resume_by_id:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, mode: resume, resume_by: session_id, tickets: 0}
  records: [[116], [96, 6, 45], [6, 45]]
  data: [129, 129]
mbedtls-lean to mbedtls, tls1.2 alpn tickets:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, alpn: mqtt, tickets: 1}
  records: [[99], [79, 792, 153, 9], [75, 6, 45], [164, 6, 45]]
  data: [129, 129]
  ecdsa: [71]
mbedtls-lean to mbedtls, tls1.2 mfl tickets:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, max_record_bytes: 512, tickets: 1}
  records: [[93], [73, 792, 153, 9], [75, 6, 45], [164, 6, 45]]
  data: [129, 129]
  ecdsa: [71]
mbedtls-lean to mbedtls, tls1.2 cbc:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256}
  records: [[88], [100, 792, 153, 9], [75, 6, 85], [6, 85]]
  data: [165, 165]
  ecdsa: [71]
mbedtls-lean to mbedtls, tls1.2 ecdhe_psk:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_PSK_WITH_AES_128_CBC_SHA256, mode: psk, psk_identity: device-0001}
  records: [[98], [100, 80, 9], [88, 6, 85], [6, 85]]
  data: [165, 165]
mbedtls-lean to mbedtls, tls1.2 psk tickets:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001, tickets: 1}
  records: [[84], [62, 9], [22, 6, 37], [164, 6, 37]]
  data: [121, 121]
mbedtls-lean to mbedtls, tls1.2 mutual tickets resume:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem, tickets: 1, mode: resume}
  records: [[667], [96, 6, 45], [6, 45]]
  data: [129, 129]
mbedtls-lean to mbedtls, tls1.2 rsa:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: tls1.2, chain: chains/crossed-rsa2048.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}
  records: [[88], [96, 1583, 338, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
mbedtls-lean to openssl, tls1.2 psk:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-default, protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001}
  records: [[84], [62, 9], [22, 6, 37], [207, 6, 37]]
  data: [121]
mbedtls-lean to go, tls1.2:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
  records: [[88], [68, 792, 153, 9], [75, 6, 45], [138, 6, 45]]
  data: [129, 129]
  ecdsa: [71]
mbedtls-lean to wolfssl-extended, tls1.2 mutual:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem}
  records: [[88], [63, 792, 154, 48, 9], [807, 75, 83, 6, 45], [257, 6, 45]]
  data: [129, 129]
  ecdsa: [72, 70]
wolfssl-lean to wolfssl-extended, tls1.2:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
  records: [[86], [91, 792, 154, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [72]
wolfssl-lean to wolfssl-extended, tls1.2 rsa:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-rsa2048.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}
  records: [[100], [91, 1583, 338, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
wolfssl-lean to wolfssl-extended, tls1.2 psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001}
  records: [[84], [91, 9], [22, 6, 37], [6, 37]]
  data: [121, 121]
wolfssl-lean to wolfssl-extended, tls1.2 tickets resume:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, tickets: 1, mode: resume}
  records: [[332], [63, 257, 6, 45], [6, 45]]
  data: [129, 129]
wolfssl-lean to wolfssl-extended, tls1.2 resume_by_id:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, mode: resume, resume_by: session_id, tickets: 0}
  records: [[118], [91, 6, 45], [6, 45]]
  data: [129, 129]
wolfssl-lean to wolfssl-extended, tls1.2 cbc:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256}
  records: [[86], [95, 792, 154, 9], [75, 6, 85], [6, 85]]
  data: [165, 165]
  ecdsa: [72]
wolfssl-lean to wolfssl-extended, tls1.2 mfl:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, max_record_bytes: 512}
  records: [[91], [96, 513, 284, 153, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [71]
wolfssl-lean to openssl, tls1.2:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-default, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
  records: [[86], [91, 792, 153, 9], [75, 6, 45], [6, 45]]
  data: [129]
  ecdsa: [71]
wolfssl-lean to go, tls1.2:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: go-1.26, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
  records: [[86], [59, 792, 153, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [71]
wolfssl-lean to wolfssl-extended, tls1.2 ecdhe_psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, key_exchange: P-256, cipher_suite: TLS_ECDHE_PSK_WITH_AES_128_CBC_SHA256, mode: psk, psk_identity: device-0001}
  records: [[74], [95, 80, 9], [88, 6, 85], [6, 85]]
  data: [165, 165]
wolfssl-lean to mbedtls, tls1.2 psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: mbedtls-3.6, protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001}
  records: [[84], [85, 9], [22, 6, 37], [6, 37]]
  data: [121, 121]
wolfssl-lean to wolfssl-extended, tls1.2 alpn sni:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, alpn: mqtt, server_name: iot.example.org}
  records: [[121], [102, 792, 154, 9], [75, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [72]
wolfssl-lean to wolfssl-extended, tls1.2 rsa mutual:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-rsa2048.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-rsa2048.pem}
  records: [[100], [91, 1583, 338, 48, 9], [1599, 75, 269, 6, 45], [6, 45]]
  data: [129, 129]
wolfssl-lean to wolfssl-extended, tls1.2 x25519:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: X25519, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
  records: [[86], [91, 792, 119, 9], [42, 6, 45], [6, 45]]
  data: [129, 129]
  ecdsa: [70]
mbedtls-lean to mbedtls, dtls1.2 both_cids ccm8:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_CCM_8, connection_id_bytes: 8, client_connection_id_bytes: 4}
  records: [[114], [60], [146], [125, 808, 168, 25], [91, 14, 69], [14, 65]]
  datagrams: [[114], [60], [146], [1126], [174], [79]]
  data: [149, 145]
  ecdsa: [70]
mbedtls-lean to mbedtls, dtls1.2 tickets resume:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, tickets: 1, mode: resume}
  records: [[286], [60], [318], [112, 14, 61], [14, 61]]
  datagrams: [[286], [60], [318], [187], [75]]
  data: [137, 137]
mbedtls-lean to mbedtls, dtls1.2 resume_by_id cid:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, mode: resume, resume_by: session_id, tickets: 0, connection_id_bytes: 6}
  records: [[138], [60], [170], [123, 14, 61], [14, 75]]
  datagrams: [[138], [60], [170], [198], [89]]
  data: [155, 137]
mbedtls-lean to mbedtls, dtls1.2 rsa mtu512:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-rsa2048.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}
  datagram_bytes: 512
  records: [[105], [60], [137], [112, 400, 512, 512, 250, 262, 117, 25], [91, 14, 61], [14, 61]]
  datagrams: [[105], [60], [137], [512, 512, 512, 512, 142], [166], [75]]
  data: [137, 137]
mbedtls-lean to mbedtls, dtls1.2 mtu300 cid:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, connection_id_bytes: 6}
  datagram_bytes: 300
  records: [[110], [60], [142], [123, 177, 300, 300, 106, 169, 25], [91, 14, 75], [14, 61]]
  datagrams: [[110], [60], [142], [300, 300, 300, 300], [180], [75]]
  data: [155, 137]
  ecdsa: [71]
mbedtls to mbedtls, dtls1.2 rsa:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-rsa2048.pem}
  records: [[357], [60], [389], [112, 1599, 321, 25], [58, 14, 53], [14, 53]]
  datagrams: [[357], [60], [389], [2057], [125], [67]]
  data: [129, 129]
mbedtls to mbedtls, dtls1.2 mutual tickets:
  handshake: {client_stack: mbedtls-3.6, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem, tickets: 1}
  records: [[357], [60], [389], [84, 808, 136, 92, 25], [823, 58, 99, 14, 53], [578, 14, 53]]
  datagrams: [[357], [60], [389], [1145], [1047], [645]]
  data: [129, 129]
  ecdsa: [71, 70]
mbedtls-lean to mbedtls, dtls1.2 mfl:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, max_record_bytes: 512}
  records: [[110], [60], [142], [117, 408, 425, 100, 93, 25], [91, 14, 61], [14, 61]]
  datagrams: [[110], [60], [142], [525, 525, 118], [166], [75]]
  data: [137, 137]
  ecdsa: [70]
mbedtls-lean to wolfssl-extended, dtls1.2:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
  records: [[105], [60], [137], [79, 808, 169, 25], [91, 14, 61], [273, 14, 61]]
  datagrams: [[105], [60], [137], [79, 808, 169, 25], [166], [273, 75]]
  data: [137, 137]
  ecdsa: [71]
mbedtls to wolfssl-extended, dtls1.2:
  handshake: {client_stack: mbedtls-3.6, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem}
  records: [[357], [60], [389], [79, 808, 135, 25], [58, 14, 61], [273, 14, 61]]
  datagrams: [[357], [60], [389], [79, 808, 135, 25], [133], [273, 75]]
  data: [137, 137]
  ecdsa: [70]
mbedtls-lean to openssl, dtls1.2:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-default, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}
  datagram_bytes: 1172
  records: [[105], [48], [125], [84, 808, 168, 25], [91, 14, 61], [207, 14, 61]]
  datagrams: [[105], [48], [125], [1085], [166], [282]]
  data: [137]
  ecdsa: [70]
mbedtls-lean to mbedtls, dtls1.2 psk tickets cid:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001, tickets: 1, connection_id_bytes: 6}
  records: [[106], [60], [138], [89, 25], [38, 14, 67], [180, 14, 53]]
  datagrams: [[106], [60], [138], [114], [119], [247]]
  data: [147, 129]
mbedtls to openssl, dtls1.2 mutual:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-default, protocol: dtls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  datagram_bytes: 1172
  records: [[357], [48], [377], [84, 808, 137, 125, 25], [823, 58, 100, 14, 53], [607, 14, 53]]
  datagrams: [[357], [48], [377], [1154, 25], [1048], [674]]
  data: [129]
  ecdsa: [72, 71]
mbedtls-lean to mbedtls, dtls1.2 mutual mfl:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem, max_record_bytes: 512}
  records: [[110], [60], [142], [117, 408, 425, 100, 94, 92, 25], [525, 323, 91, 101, 14, 61], [14, 61]]
  datagrams: [[110], [60], [142], [525, 525, 211], [525, 515, 75], [75]]
  data: [137, 137]
  ecdsa: [71, 72]
wolfssl-lean to wolfssl-extended, dtls1.2 ccm8:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_CCM_8}
  records: [[103], [60], [135], [107, 808, 168, 25], [91, 14, 53], [14, 53]]
  datagrams: [[103], [60], [135], [107, 808, 168, 25], [91, 67], [67]]
  data: [129, 129]
  ecdsa: [70]
wolfssl-lean to wolfssl-extended, dtls1.2 mutual both_cids:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem, connection_id_bytes: 8, client_connection_id_bytes: 4}
  records: [[112], [60], [144], [120, 808, 168, 64, 25], [823, 91, 99, 14, 70], [14, 66]]
  datagrams: [[112], [60], [144], [120, 808, 168, 64, 25], [823, 91, 99, 84], [80]]
  data: [146, 142]
  ecdsa: [70, 70]
wolfssl-lean to wolfssl-extended, dtls1.2 rsa:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-rsa2048.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}
  records: [[117], [60], [149], [107, 1400, 224, 354, 25], [91, 14, 61], [14, 61]]
  datagrams: [[117], [60], [149], [107, 1400, 224, 354, 25], [91, 75], [75]]
  data: [137, 137]
wolfssl-lean to wolfssl-extended, dtls1.2 rsa mtu512:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-rsa2048.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}
  datagram_bytes: 512
  records: [[117], [60], [149], [107, 512, 512, 512, 138, 354, 25], [91, 14, 61], [14, 61]]
  datagrams: [[117], [60], [149], [107, 512, 512, 512, 138, 354, 25], [91, 75], [75]]
  data: [137, 137]
wolfssl-lean to wolfssl-extended, dtls1.2 resume_by_id:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, mode: resume, resume_by: session_id, tickets: 0}
  records: [[135], [60], [167], [107, 14, 61], [14, 61]]
  datagrams: [[135], [60], [167], [107, 75], [75]]
  data: [137, 137]
wolfssl-lean to wolfssl-extended, dtls1.2 tickets:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, tickets: 1}
  records: [[107], [60], [139], [79, 808, 170, 25], [91, 14, 61], [273, 14, 61]]
  datagrams: [[107], [60], [139], [79, 808, 170, 25], [91, 75], [273, 75]]
  data: [137, 137]
  ecdsa: [72]
wolfssl-lean to wolfssl-extended, dtls1.2 tickets resume:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, tickets: 1, mode: resume}
  records: [[349], [60], [381], [79, 273, 14, 61], [14, 61]]
  datagrams: [[349], [60], [381], [79, 273, 75], [75]]
  data: [137, 137]
wolfssl-extended to mbedtls, dtls1.2:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem}
  records: [[215], [60], [247], [107, 808, 135, 25], [58, 14, 53], [14, 53]]
  datagrams: [[215], [60], [247], [1075], [58, 67], [67]]
  data: [129, 129]
  ecdsa: [70]
wolfssl-extended to openssl, dtls1.2:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: openssl-default, protocol: dtls1.2, chain: chains/crossed-p256.pem}
  datagram_bytes: 1172
  records: [[215], [48], [235], [107, 808, 236, 25], [159, 14, 61], [14, 61]]
  datagrams: [[215], [48], [235], [1151, 25], [159, 75], [75]]
  data: [137]
  ecdsa: [70]
wolfssl-lean to mbedtls, dtls1.2 psk cid:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001, connection_id_bytes: 6}
  records: [[106], [60], [138], [112, 25], [38, 14, 60], [14, 53]]
  datagrams: [[106], [60], [138], [137], [38, 74], [67]]
  data: [136, 129]
wolfssl-extended to wolfssl-extended, dtls1.2 rsa mutual:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-rsa2048.pem, client_chain: chains/crossed-client-rsa2048.pem}
  records: [[215], [60], [247], [107, 1400, 224, 354, 64, 25], [1400, 240, 91, 285, 14, 61], [14, 61]]
  datagrams: [[215], [60], [247], [107, 1400, 224, 354, 64, 25], [1400, 240, 91, 285, 75], [75]]
  data: [137, 137]
wolfssl-lean to wolfssl-extended, dtls1.2 psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001}
  records: [[101], [60], [133], [107, 25], [38, 14, 53], [14, 53]]
  datagrams: [[101], [60], [133], [107, 25], [38, 67], [67]]
  data: [129, 129]
wolfssl-lean to wolfssl-extended, dtls1.2 mfl:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, max_record_bytes: 512}
  records: [[108], [60], [140], [112, 525, 308, 170, 25], [91, 14, 61], [14, 61]]
  datagrams: [[108], [60], [140], [112, 525, 308, 170, 25], [91, 75], [75]]
  data: [137, 137]
  ecdsa: [72]
wolfssl-lean to wolfssl-extended, dtls1.3 mutual:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem}
  records: [[208], [144], [281], [144, 66, 75, 822, 109, 66], [837, 109, 66], [72, 290], [40]]
  datagrams: [[208], [144], [281], [144, 66, 75, 822, 109, 66], [837, 109, 66], [72, 290], [40]]
  data: [122, 122]
  ecdsa: [71, 71]
wolfssl-lean to wolfssl-extended, dtls1.3 mutual ccm8 both_cids:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_CCM_8_SHA256, client_chain: chains/crossed-client-p256.pem, connection_id_bytes: 8, client_connection_id_bytes: 4}
  records: [[217], [144], [290], [157, 62, 71, 818, 104, 62], [837, 109, 66], [68, 286], [40]]
  datagrams: [[217], [144], [290], [157, 62, 71, 818, 104, 62], [837, 109, 66], [68, 286], [40]]
  data: [122, 118]
  ecdsa: [70, 71]
wolfssl-lean to wolfssl-extended, dtls1.3 psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_dhe_ke}
  records: [[265], [144], [338], [150, 66, 66], [66], [40, 290], [40]]
  datagrams: [[265], [144], [338], [150, 66, 66], [66], [40, 290], [40]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, dtls1.3 psk_ke:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_ke}
  records: [[218], [144], [291], [77, 36, 66], [66], [40, 290], [40]]
  datagrams: [[218], [144], [291], [77, 36, 66], [66], [40, 290], [40]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, dtls1.3 no_cookie:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, cookie: false}
  records: [[208], [144, 66, 822, 108, 66], [66], [40, 290], [40]]
  datagrams: [[208], [144, 66, 822, 108, 66], [66], [40, 290], [40]]
  data: [122, 122]
  ecdsa: [70]
wolfssl-lean to wolfssl-extended, dtls1.3 mlkem1024:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: ML-KEM-1024, cipher_suite: TLS_AES_128_GCM_SHA256}
  records: [[139], [152], [1400, 411], [1400, 272, 66, 822, 108, 66], [66], [40, 290], [40]]
  datagrams: [[139], [152], [1400, 411], [1400, 272, 66, 822, 108, 66], [66], [40, 290], [40]]
  data: [122, 122]
  ecdsa: [70]
wolfssl-lean to wolfssl-extended, dtls1.3 mlkem768 mldsa mutual:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-mldsa44.pem, key_exchange: ML-KEM-768, cipher_suite: TLS_AES_128_GCM_SHA256, client_chain: chains/crossed-client-mldsa44.pem}
  records: [[1327], [144], [1400], [1167, 66, 75, 1400, 1400, 1400, 1400, 1400, 1183, 1400, 1092, 66], [1400, 1400, 1400, 1400, 1400, 1199, 1400, 1092, 66], [168, 290], [40]]
  datagrams: [[1327], [144], [1400], [1167, 66, 75, 1400, 1400, 1400, 1400, 1400, 1183, 1400, 1092, 66], [1400, 1400, 1400, 1400, 1400, 1199, 1400, 1092, 66], [168, 290], [40]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, dtls1.3 mlkem768 mtu1172:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: ML-KEM-768, cipher_suite: TLS_AES_128_GCM_SHA256}
  datagram_bytes: 1172
  records: [[139], [152], [1172, 255], [1167, 66, 822, 109, 66], [66], [40, 290], [40]]
  datagrams: [[139], [152], [1172, 255], [1167, 66, 822, 109, 66], [66], [40, 290], [40]]
  data: [122, 122]
  ecdsa: [71]
wolfssl-lean to wolfssl-extended, dtls1.3 mlkem512 mldsa mtu1172 cid:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-mldsa44.pem, key_exchange: ML-KEM-512, cipher_suite: TLS_AES_128_GCM_SHA256, connection_id_bytes: 6}
  datagram_bytes: 1172
  records: [[948], [144], [1021], [858, 66, 1172, 1172, 1172, 1172, 1172, 1172, 1172, 47, 1172, 1172, 182, 66], [72], [40, 290], [46]]
  datagrams: [[948], [144], [1021], [858, 66, 1172, 1172, 1172, 1172, 1172, 1172, 1172, 47, 1172, 1172, 182, 66], [72], [40, 290], [46]]
  data: [128, 122]
wolfssl-extended to wolfssl-extended, dtls1.3 no_cookie:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, cookie: false}
  records: [[247], [77], [1400, 92], [1199, 36, 822, 109, 82], [82], [40, 290], [40]]
  datagrams: [[247], [77], [1400, 92], [1199, 36, 822, 109, 82], [82], [40, 290], [40]]
  data: [122, 122]
  ecdsa: [71]
wolfssl-extended to wolfssl-extended, dtls1.3 resume:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, mode: resume}
  records: [[562], [168], [1400, 498], [1205, 36, 82], [82], [40, 290], [40]]
  datagrams: [[562], [168], [1400, 498], [1205, 36, 82], [82], [40, 290], [40]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, dtls1.3 resume no_cookie:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, mode: resume, cookie: false}
  records: [[529], [150, 36, 66], [66], [40, 290], [40]]
  datagrams: [[529], [150, 36, 66], [66], [40, 290], [40]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, dtls1.3 rsa mtu512:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-rsa2048.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256}
  datagram_bytes: 512
  records: [[208], [144], [281], [144, 66, 512, 512, 512, 179, 294, 66], [66], [40, 290], [40]]
  datagrams: [[208], [144], [281], [144, 66, 512, 512, 512, 179, 294, 66], [66], [40, 290], [40]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, dtls1.3 sha384:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_256_GCM_SHA384}
  records: [[208], [160], [297], [144, 66, 822, 108, 82], [82], [40, 290], [40]]
  datagrams: [[208], [160], [297], [144, 66, 822, 108, 82], [82], [40, 290], [40]]
  data: [122, 122]
  ecdsa: [70]
wolfssl-lean to wolfssl-extended, dtls1.3 x25519mlkem768 resume:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: X25519MLKEM768, cipher_suite: TLS_AES_128_GCM_SHA256, mode: resume}
  records: [[460], [152], [1400, 380], [1205, 36, 66], [66], [40, 290], [40]]
  datagrams: [[460], [152], [1400, 380], [1205, 36, 66], [66], [40, 290], [40]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, dtls1.3 mfl:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, max_record_bytes: 512}
  records: [[213], [144], [286], [144, 71, 534, 322, 108, 66], [66], [40, 290], [40]]
  datagrams: [[213], [144], [286], [144, 71, 534, 322, 108, 66], [66], [40, 290], [40]]
  data: [122, 122]
  ecdsa: [70]
wolfssl-lean to wolfssl-extended, dtls1.3 cid no_tickets:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, connection_id_bytes: 6, tickets: 0}
  records: [[213], [144], [286], [155, 66, 822, 109, 66], [72], [40]]
  datagrams: [[213], [144], [286], [155, 66, 822, 109, 66], [72], [40]]
  data: [128, 122]
  ecdsa: [71]
wolfssl-extended to wolfssl-extended, dtls1.3 psk:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, mode: psk, psk_identity: device-0001}
  records: [[347], [152], [1400, 267], [1205, 36, 66], [66], [40, 290], [40]]
  datagrams: [[347], [152], [1400, 267], [1205, 36, 66], [66], [40, 290], [40]]
  data: [122, 122]
wolfssl-lean to wolfssl-extended, dtls1.3 mlkem512 psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.3, key_exchange: ML-KEM-512, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_dhe_ke}
  records: [[1000], [144], [1073], [853, 66, 66], [66], [40, 290], [40]]
  datagrams: [[1000], [144], [1073], [853, 66, 66], [66], [40, 290], [40]]
  data: [122, 122]
mbedtls to openssl-3.5, tls1.3 mutual:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[456], [127, 6, 50, 133, 814, 102, 58], [6, 837, 101, 69], [639, 639]]
  data: [133]
  ecdsa: [72, 71]
mbedtls-lean to openssl-3.5, tls1.3 mutual:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem}
  records: [[191], [160, 6, 50, 133, 814, 101, 58], [6, 837, 101, 69], [639, 639]]
  data: [133]
  ecdsa: [71, 71]
wolfssl to openssl-3.5, tls1.3 mutual:
  handshake: {client_stack: wolfssl-5.9, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1462], [61, 6], [278], [128, 50, 133, 814, 102, 74], [829, 101, 74], [655, 655]]
  data: [122]
  ecdsa: [72, 71]
wolfssl to openssl-3.5, tls1.3 rsa:
  handshake: {client_stack: wolfssl-5.9, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-rsa2048.pem}
  records: [[1462], [61, 6], [278], [128, 50, 1605, 286, 74], [74], [255, 255]]
  data: [122]
wolfssl-extended to openssl-3.5, tls1.3:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-p256.pem}
  records: [[1462], [1183, 6, 28, 814, 99, 74], [74], [255, 255]]
  data: [122]
  ecdsa: [69]
wolfssl-extended to openssl-3.5, tls1.3 resume:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-p256.pem, mode: resume}
  records: [[1743], [1221, 6, 28, 74], [74], [255]]
  data: [122]
wolfssl-lean to openssl-3.5, tls1.3 resume:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, mode: resume}
  records: [[462], [166, 6, 50, 58], [58], [239]]
  data: [122]
wolfssl-lean to openssl-3.5, tls1.3 psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-3.5-default, protocol: tls1.3, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, mode: psk, psk_identity: device-0001, psk_mode: psk_dhe_ke}
  records: [[248], [134, 6, 50, 58], [58], [239]]
  data: [122]
wolfssl-lean to openssl-3.5, tls1.3 mutual:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem}
  records: [[191], [128, 6, 50, 133, 814, 101, 58], [829, 102, 58], [639, 639]]
  data: [122]
  ecdsa: [71, 72]
mbedtls-lean to openssl-3.5, tls1.3 alpn sni:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_AES_128_GCM_SHA256, alpn: mqtt, server_name: iot.example.org}
  records: [[226], [160, 6, 61, 814, 100, 58], [6, 69], [239, 239]]
  data: [133]
  ecdsa: [70]
wolfssl-lean to openssl-3.5, tls1.3 x25519mlkem768 mldsa:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-3.5-default, protocol: tls1.3, chain: chains/crossed-mldsa44.pem, key_exchange: X25519MLKEM768, cipher_suite: TLS_AES_128_GCM_SHA256}
  records: [[1342], [1183, 6, 28, 8005, 2450, 58], [58], [239, 239]]
  data: [122]
wolfssl to go, tls1.3 rsa mutual:
  handshake: {client_stack: wolfssl-5.9, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-rsa2048.pem, client_chain: chains/crossed-client-rsa2048.pem}
  records: [[1462], [1216, 6, 32, 145, 1605, 286, 58], [1621, 286, 58]]
  data: [122, 122]
mbedtls to go, tls1.3 rsa mutual:
  handshake: {client_stack: mbedtls-3.6, server_stack: go-1.26, protocol: tls1.3, chain: chains/crossed-rsa2048.pem, client_chain: chains/crossed-client-rsa2048.pem}
  records: [[456], [127, 6, 32, 145, 1605, 286, 58], [6, 1621, 293, 69], [3320]]
  data: [133, 122]
mbedtls to openssl-3.5, tls1.2 mutual:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[456], [70, 792, 121, 109, 9], [807, 42, 84, 6, 37], [591, 6, 37]]
  data: [121]
  ecdsa: [72, 71]
wolfssl to openssl-3.5, tls1.2 mutual:
  handshake: {client_stack: wolfssl-5.9, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  records: [[1462], [93, 792, 221, 109, 9], [807, 143, 84, 6, 45], [6, 45]]
  data: [129]
  ecdsa: [71, 71]
mbedtls-lean to openssl-3.5, tls1.2 mutual:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem}
  records: [[88], [70, 792, 152, 109, 9], [807, 75, 85, 6, 45], [591, 6, 45]]
  data: [129]
  ecdsa: [70, 72]
wolfssl-lean to openssl-3.5, tls1.2 mutual:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem}
  records: [[86], [93, 792, 153, 109, 9], [807, 75, 85, 6, 45], [6, 45]]
  data: [129]
  ecdsa: [71, 72]
mbedtls-lean to openssl-3.5, tls1.2 resume:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, mode: resume}
  records: [[296], [90, 6, 45], [6, 45]]
  data: [129]
mbedtls-lean to openssl-3.5, tls1.2 psk:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-default, protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001}
  records: [[84], [62, 9], [22, 6, 37], [207, 6, 37]]
  data: [121]
wolfssl-lean to openssl-3.5, tls1.2 psk:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-3.5-default, protocol: tls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001}
  records: [[84], [85, 9], [22, 6, 37], [6, 37]]
  data: [121]
mbedtls-lean to openssl-3.5, tls1.2 cbc:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256}
  records: [[88], [74, 792, 152, 9], [75, 6, 85], [191, 6, 85]]
  data: [165]
  ecdsa: [70]
mbedtls to openssl-3.5, tls1.2 alpn:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-3.5-default, protocol: tls1.2, chain: chains/crossed-p256.pem, alpn: mqtt}
  records: [[467], [81, 792, 121, 9], [42, 6, 37], [191, 6, 37]]
  data: [121]
  ecdsa: [72]
mbedtls to openssl-3.5, dtls1.2 mutual:
  handshake: {client_stack: mbedtls-3.6, server_stack: openssl-3.5-default, protocol: dtls1.2, chain: chains/crossed-p256.pem, client_chain: chains/crossed-client-p256.pem}
  datagram_bytes: 1172
  records: [[357], [48], [377], [86, 808, 136, 125, 25], [823, 58, 99, 14, 53], [607, 14, 53]]
  datagrams: [[357], [48], [377], [1155, 25], [1047], [674]]
  data: [129]
  ecdsa: [71, 70]
mbedtls-lean to openssl-3.5, dtls1.2 psk:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: openssl-3.5-default, protocol: dtls1.2, cipher_suite: TLS_PSK_WITH_AES_128_CCM_8, mode: psk, psk_identity: device-0001}
  datagram_bytes: 1172
  records: [[101], [48], [121], [78, 25], [38, 14, 53], [223, 14, 53]]
  datagrams: [[101], [48], [121], [103], [105], [290]]
  data: [129]
wolfssl-extended to openssl-3.5, dtls1.2 rsa:
  handshake: {client_stack: wolfssl-5.9-extended, server_stack: openssl-3.5-default, protocol: dtls1.2, chain: chains/crossed-rsa2048.pem}
  datagram_bytes: 1172
  records: [[215], [48], [235], [109, 1063, 561, 422, 25], [159, 14, 61], [14, 61]]
  datagrams: [[215], [48], [235], [1172, 1008], [159, 75], [75]]
  data: [137]
wolfssl-lean to openssl-3.5, dtls1.2 mutual:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: openssl-3.5-default, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem}
  datagram_bytes: 1172
  records: [[103], [48], [123], [109, 808, 169, 86, 64, 25], [823, 91, 100, 14, 61], [14, 61]]
  datagrams: [[103], [48], [123], [1172, 89], [823, 91, 100, 75], [75]]
  data: [137]
  ecdsa: [71, 71]
mbedtls-lean to mbedtls, dtls1.2 mutual cid mtu1172:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem, connection_id_bytes: 6}
  datagram_bytes: 1172
  records: [[110], [60], [142], [123, 808, 169, 72, 45, 25], [823, 91, 100, 14, 75], [14, 61]]
  datagrams: [[110], [60], [142], [1172, 70], [1103], [75]]
  data: [155, 137]
  ecdsa: [71, 71]
wolfssl-lean to wolfssl-extended, dtls1.2 mutual mtu1172:
  handshake: {client_stack: wolfssl-5.9-lean, server_stack: wolfssl-5.9-extended, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, client_chain: chains/crossed-client-p256.pem}
  datagram_bytes: 1172
  records: [[103], [60], [135], [107, 808, 168, 64, 25], [823, 91, 100, 14, 61], [14, 61]]
  datagrams: [[103], [60], [135], [107, 808, 168, 64, 25], [823, 91, 100, 75], [75]]
  data: [137, 137]
  ecdsa: [70, 71]
mbedtls-lean to mbedtls, dtls1.2 ccm8 cid:
  handshake: {client_stack: mbedtls-3.6-lean, server_stack: mbedtls-3.6, protocol: dtls1.2, chain: chains/crossed-p256.pem, key_exchange: P-256, cipher_suite: TLS_ECDHE_ECDSA_WITH_AES_128_CCM_8, connection_id_bytes: 6}
  records: [[110], [60], [142], [123, 808, 170, 25], [91, 14, 67], [14, 53]]
  datagrams: [[110], [60], [142], [1126], [172], [67]]
  data: [147, 129]
  ecdsa: [72]
