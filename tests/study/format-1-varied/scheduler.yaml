sizes: recorded
runs: 2
report: {figures: []}
cell: {scheduler: shortest.py}
devices: {count: 3}
handshake: {flights_bytes: [300, 2000]}
