sizes: recorded
runs: 2
report: {figures: []}
cell: {model: my-cell.yaml}
devices: {count: 2, model: my-device.yaml, processor: my-processor.yaml}
transport: {device_stack: my-tcp.yaml, server_stack: my-server-tcp.yaml}
cases:
  stack: {handshake: {stack: my-stack.yaml, key_exchange: X25519, signature: ECDSA-P256}}
  described: {handshake.protocol: my-handshake.yaml}
