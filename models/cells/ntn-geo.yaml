# Source: an early draft of TR 36.763, set 3 at 2 GHz, unless marked. No operator's settings were found.
based_on: standard
technology: nb-iot-ntn
description: NB-IoT by a geostationary satellite
distance_km: 40581                # at an elevation of 10 degrees: a round trip of 541.5 ms
# The coupling loss is 190.6 dB of free space and 8.4 of other losses, less the satellite's antenna.
# Its gain of 45.7 dBi is from memory, and cancels in both directions' SNR.
power_dbm: 36.65                  # an EIRP of 59.8 dBW/MHz
uplink_interference_db: 1.4       # a G/T of 16.7 dB/K: a noise figure of 4.4 dB, and not 3
device_noise_figure_db: 9
position_fix_s: 5                 # assumption: a warm start. A hot one takes 1 to 2 s, a cold one 30
border_spacing_m: 3500000         # the widest beam

# Assumptions: the edge of the beam, then 5 and 10 dB of obstruction, with repetitions that reach them.
levels:
  CE0:
    max_loss_db: 154
    assumed_loss_db: 153.3
    access: {repetitions: 8, window_periods: 8}
    common_search_space: {subframes: 64, period_ms: 128}
    search_space: {subframes: 64, period_ms: 128}
    ack_repetitions: 2
  CE1:
    max_loss_db: 159
    assumed_loss_db: 158.3
    access: {repetitions: 16}
    common_search_space: {subframes: 256, period_ms: 512}
    search_space: {subframes: 256, period_ms: 512}
    ack_repetitions: 8
  CE2:
    assumed_loss_db: 163.3
    common_search_space: {subframes: 1024, period_ms: 2048}
    search_space: {subframes: 1024, period_ms: 2048}

defaults:
  devices: {model: nrf9151}
  transport: {mtu_bytes: 1200}    # Skylo's service, as Monogoto offers it. It carries no TCP
  application: {timeout_s: 20}    # as in two CoAP clients for that service: Zephyr's, and A. Kraus's
  handshake: {timer: {first_s: 60, longest_s: 240}}   # assumption: a classical flight arrives within it
