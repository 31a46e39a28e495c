description: Energy by radio state, with early release and with a 20 s inactivity timer
runs: 5
cell: {inactivity_timer_s: 20}
handshake: {key_exchange: X25519, signature: ECDSA-P256}
application: {protocol: mqtt}
sweep:
  devices.release: [rai, inactivity_timer]
report:
  tables: [energy]
  figures: [{measure: energy_j}]
