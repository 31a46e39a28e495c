sizes: recorded
runs: 2
report: {figures: []}
devices: {battery_wh: 10, model: bg96, sleep: edrx}
handshake: {key_exchange: X25519, signature: Ed25519}
application: {protocol: mqtt, interval_s: 600, nat_timeout_s: 400}
traffic: {duration_s: 1300}
sweep:
  application.policy: [resume, stay_connected]
