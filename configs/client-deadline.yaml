description: MQTT over TLS that works on Wi-Fi, and misses a client's 10 s on NB-IoT
runs: 10
devices: {coverage: CE1}
handshake: {key_exchange: X25519MLKEM768, signature: RSA-2048}
application: {protocol: mqtt}
limits: {deadline_s: 10}
cases:
  Wi-Fi: {link: {rate_kbps: 10000, delay_ms: 15}}
  NB-IoT: {}
  NB-IoT without computing: {devices.processor: none, server.processor: none}
