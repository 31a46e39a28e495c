description: Water meters in basements, from a real chain and a battery to a ranking (nbsim advise)
runs: 3
devices:
  count: 8
  coupling_loss_db: 150        # or rsrp_dbm, as the modem reports it
  start_spread_s: 120
  model: nrf9160
  battery_wh: 30               # a C cell of lithium thionyl chloride: 8.5 Ah at 3.6 V
handshake:
  chain: water-meter-chain.pem # what the broker sends today: RSA-2048
  server_name: mqtt.example.com
application:
  protocol: mqtt
  request_bytes: 120
  response_bytes: 0
  interval_s: 21600            # four readings a day
  ticket_life_s: 604800        # the broker honours a ticket for a week
limits:
  deadline_s: 30
  record_buffer_bytes: 2303
  battery_years: 15
  monthly_bytes: 1000000
  quantum_safe: key_exchange
