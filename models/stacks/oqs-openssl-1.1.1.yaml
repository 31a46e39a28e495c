based_on: openssl-1.1.1
description: The Open Quantum Safe fork of OpenSSL 1.1.1, as Sabanci and Cebe ran it
library: null
source: >-
  OpenSSL 1.1.1w, with the lengths of three lists and the certificates' form inferred from the
  flights in K. Sabanci's thesis (Marquette University, 2023)
is_estimate: true

defaults:
  key_exchange: Kyber512
  signature: Falcon-512
  server_name: null              # the study connects to localhost

hello:
  other_groups: 16               # with Kyber512 alone, the hello's list is 40 bytes shorter
  signature_algorithms: 68       # what is left of the hello's 415 bytes

server:
  groups_beyond_stock: 21        # with Kyber512, EncryptedExtensions is 48 bytes longer

certificates:                    # the thesis's Figure 9, under an authority with stock extensions
  organization: null
  leaf: {name: oqstest CA, version: 1, extensions: []}
  intermediate: &authority
    name: oqstest CA
    extensions: [subject_key_id, authority_key_id, basic_constraints]
  root: *authority
