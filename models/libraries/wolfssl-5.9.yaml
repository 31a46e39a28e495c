name: wolfSSL 5.9
description: wolfSSL 5.9 with the defaults of its CMake project

versions: [tls1.3, tls1.2]
groups: [SecP256r1MLKEM768, SecP384r1MLKEM1024, P-224, P-256, P-384, P-521, ffdhe2048]
signatures: [ECDSA-P*, RSA-*]
suites: [TLS_AES_*_GCM_*, TLS_CHACHA20_*, "*DHE_*SA_*_GCM_*", "*DHE_*SA_*_CBC_*", "*DHE_*SA_*_CHACHA20_*"]
features: [resumption_1.2, leaf_only]
record_bytes: 16384
message_bytes: 18462

sources:
  versions: &build {text: "wolfSSL/wolfssl at 5.9.4, CMakeLists.txt", date: read 2026-12}
  groups: &hello {text: The hello of wolfSSL 5.9.4, date: measured 2026-12}
  signatures: *hello
  suites: {text: From memory, date: 2026-12, is_assumed: true}
  features: *build
  record_bytes: &buffers {text: "wolfSSL/wolfssl at 5.9.4, internal.h", date: read 2026-12}
  message_bytes: *buffers
