description: A broker that hangs up after 5 s, and a device that is slow to check its certificates
runs: 5
devices: {count: 2, start_spread_s: 60}
handshake: {key_exchange: X25519}
limits: {deadline_s: 5, deadline_from: connect}
sweep:
  handshake.signature: [Ed25519, ECDSA-P256]
  devices.clock_mhz: [12, 64]
