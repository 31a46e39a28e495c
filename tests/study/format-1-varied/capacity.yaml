sizes: recorded
runs: 2
report: {figures: []}
handshake: {flights_bytes: [300, 2000]}
limits: {deadline_s: 3}
