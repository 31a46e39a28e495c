based_on: bare-kem
description: One reading under AES, with a key from Diffie-Hellman. No authentication
key_exchange: ffdhe2048
