description: mbedTLS 2.7 in portable C, in Callgrind's estimated cycles on a desktop
# Source: I. Gerasymchuk, "TLS For IoT" (Instituto Superior Técnico, a draft).
clock_mhz: 1000   # assumption: the source counts cycles only
scale_by_key_size: true

# A whole TLS 1.2 PSK handshake, which has no public-key operation.
handshake_cycles: {client: 1353865, server: 1382849}

# Not in the draft. Measured with Callgrind on one AES-128-GCM record of 16,384 bytes: mbedTLS 2.7.0,
# gcc 12 on x86-64, with -O0 and no assembly or AES-NI. That build gives the draft's two P-256
# figures within 3 %. With -O2, both it and they take 0.43 times as many cycles.
record_cycles_per_byte: 242

cycles:
  # `encrypt` includes 377,000 cycles to draw the premaster secret, given for RSA-2048 only.
  RSA-1024:
    sign: 20559190
    verify: 398584
    encrypt: 919291
    decrypt: 20362831
    parse_certificate: 133166
  RSA-2048:
    sign: 75738802
    verify: 1117868
    encrypt: 1881367
    decrypt: 75129504
    parse_certificate: 136025
  RSA-4096:
    sign: 317087210
    verify: 3295296
    encrypt: 4544693
    decrypt: 314975365
    parse_certificate: 141334
  RSA-8192:
    sign: 1700652764
    verify: 13436728
    encrypt: 15657266
    decrypt: 1691976601
    parse_certificate: 157351
  ECDSA-P224: {sign: 14497591, verify: 26839273, parse_certificate: 149768}
  ECDSA-P256: {sign: 29512991, verify: 56260702, parse_certificate: 153289}
  ECDSA-P384: {sign: 49150396, verify: 94077150, parse_certificate: 170559}
  ECDSA-brainpoolP512r1: {sign: 59732056, verify: 114744021, parse_certificate: 156071}
  # A certificate with a static ECDH key parses as one with an ECDSA key.
  P-224: {generate: 12942518, derive: 12462677, parse_certificate: 149768}
  P-256: {generate: 27483912, derive: 26958612, parse_certificate: 153289}
  P-384: {generate: 45900358, derive: 44331330, parse_certificate: 170559}
  brainpoolP512r1: {generate: 54449740, derive: 53531554, parse_certificate: 156071}
  DH-1024: {generate: 10455300, derive: 10279378}
  ffdhe2048: {generate: 67136033, derive: 66712994}
  ffdhe4096: {generate: 474938146, derive: 473634908}
  ffdhe8192: {generate: 3592631108, derive: 3586324217}

borrowed:   # the source gives its largest curve only as 512 bits
  P-521: brainpoolP512r1
  ECDSA-P521: ECDSA-brainpoolP512r1
