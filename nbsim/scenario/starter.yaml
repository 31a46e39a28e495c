# Run it with: nbsim run THIS_FILE
# Every key is optional. A key's name carries its unit, and paths are relative to this file.
name: My fleet
seed: 1
runs: 5                          # replications of each point

cell:
  model: standard                # see `nbsim list`; or the path of your own model
  max_connected: 12              # or unlimited; the others queue in RRC idle

devices:                         # one group, or a list of named groups
  count: 10
  coverage: CE0                  # CE0, CE1 or CE2: the edge of that level
  # coupling_loss_db: 150        # or rsrp_dbm, if you have measured it
  start_spread_s: 0              # starts are uniform over this time; 0 is all together
  model: nrf9160

handshake:
  protocol: tls1.3               # tls1.2, dtls1.2, dtls1.3, kemtls or none
  key_exchange: ML-KEM-768
  signature: ML-DSA-44           # one name, or a list from leaf to root
  # chain: server.pem            # your own certificates, in place of signature
  # capture: today.pcap          # or the flights of a capture

transport:
  device_stack: linux            # lwip, esp-idf, zephyr
  mss_bytes: 536

# application:                   # what follows the handshake
#   protocol: mqtt
#   request_bytes: 200
#   response_bytes: 40

# limits:                        # any of them makes each point pass or fail
#   deadline_s: 30
#   deadline_share: 0.95

cases:                           # named variants, each setting any keys
  classical: {handshake.key_exchange: X25519, handshake.signature: ECDSA-P256}
  post-quantum: {}

# sweep:                         # every case runs on the product of these axes
#   devices.count: [1, 5, 10, 20]

# conditions:                    # what you cannot choose: `advise` passes what holds under all
#   devices.rsrp_dbm: [-100, -120]
