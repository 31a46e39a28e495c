based_on: mbedtls-3.6-lean
description: A client of Mbed TLS 4.1 with one version, group, suite and signature algorithm
library: mbedtls-4.1
source: That of Mbed TLS 3.6. The stock hellos of the two differ only in their list of suites
