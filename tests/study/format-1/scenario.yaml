name: format 1
sizes: recorded
runs: 2
devices:
  - {name: near, count: 1, battery_wh: 10}
  - {name: buried, count: 1, coupling_loss_db: 200}
limits: {deadline_s: 30}
cases:
  typed: {handshake.flights_bytes: [100, 400]}
  reports:
    handshake: {protocol: dtls1.3, key_exchange: X25519, signature: Ed25519}
    application: {protocol: coap, interval_s: 3600, policy: resume}
report:
  figures: [{title: Time}]
  published: [{cases: typed, value: 1}]
