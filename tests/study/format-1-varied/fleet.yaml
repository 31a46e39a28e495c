sizes: recorded
runs: 2
report: {figures: []}
devices: {fleet: fleet.csv}
handshake: {flights_bytes: [200, 900, 100]}
limits: {deadline_s: 10}
