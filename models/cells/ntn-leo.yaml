# Source: an early draft of TR 36.763, set 3 at 2 GHz. Assumption: some satellite always serves the spot.
based_on: ntn-geo
description: NB-IoT by satellites at a height of 600 km
distance_km: 1932                 # at an elevation of 10 degrees: a round trip of 25.8 ms
# The coupling loss at 30 degrees: 159.1 dB of free space and 8.3 of others, less 16.2 dBi (from memory).
power_dbm: 34.65                  # an EIRP of 28.3 dBW/MHz
uplink_interference_db: 1.4       # a G/T of -12.8 dB/K
border_spacing_m: 1000000         # the widest beam
levels:
  CE0: {max_loss_db: 152, assumed_loss_db: 151.2}
  CE1: {max_loss_db: 157, assumed_loss_db: 156.2}
  CE2: {max_loss_db: 162, assumed_loss_db: 161.2}
