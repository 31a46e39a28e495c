based_on: ./openssl-4.0.yaml
name: OpenSSL 3.5
description: OpenSSL 3.5 with no other provider than its own
