sizes: recorded
runs: 2
report: {figures: []}
devices: {count: 2}
handshake: {flights_bytes: [300, 2000]}
sweep:
  cell.model: [lena-nb, telenor-oslo]
