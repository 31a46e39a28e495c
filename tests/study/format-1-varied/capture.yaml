sizes: recorded
runs: 2
report: {figures: []}
handshake: {capture: capture.pcap}
