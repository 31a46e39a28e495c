description: DTLS and CoAP timers that run out while the answer is on its way
runs: 5
devices: {coverage: CE2}
handshake: {protocol: dtls1.2, signature: ECDSA-P256}
application: {protocol: coap, request_bytes: 800, timeout_s: 60}
cases:
  DTLS 1 s: {handshake.timer.first_s: 1}
  DTLS 12 s: {handshake.timer.first_s: 12}
  DTLS 60 s: {handshake.timer.first_s: 60}
  CoAP 10 s: {handshake.timer.first_s: 60, application.timeout_s: 10}
report: {tables: [uplink, downlink]}
