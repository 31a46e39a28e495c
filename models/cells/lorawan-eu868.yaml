# Source: Semtech's LoRaMac-node, unless marked.
technology: lorawan
description: LoRaWAN in Europe, with one gateway and a duty cycle of 1 %
backhaul_ms: 10            # assumption, as on the standard cell
assumed_loss_db: 120       # assumption: a good signal, at which spreading factor 7 works
power_dbm: 14              # 16 dBm EIRP, less an antenna's 2 dBi
device_power_dbm: 14
channels: 3                # the default ones, all in one sub-band
duty_cycle: 0.01           # 868 to 868.6 MHz
downlink_duty_cycle: 0.1   # 869.525 MHz, for the second window
duty_cycle_by: hour
uplink_bytes: [242, 242, 115, 51, 51, 51]
downlink_bytes: [242, 242, 115, 51, 51, 51]
downlink_khz: 125
rx1_delay_s: 1
rx2_spreading_factor: 12
capture_db: 6              # ns-3's LoRaWAN module and LoRaSim
demodulators: 8            # the same
uplink_loss: 0             # assumption: no fading, and no other network
downlink_loss: 0
ack_requests: 8            # RFC 9011
retry_s: 30                # assumption: eight tries then outlast the hour of a duty cycle

defaults:
  devices: {model: sx1262}
  # Assumptions: timers that do not ring while a frame is under way or the device computes.
  transport: {timers_wait_for_link: true}
  handshake: {timer: {first_s: 60, longest_s: 3600}}
  application: {timeout_s: 60}
