# Source: Sigfox's device library, unless marked. "Recalled" figures have not been checked.
technology: sigfox
description: Sigfox in Europe, with 140 messages up and 4 down a day
backhaul_ms: 10            # assumption, as on the standard cell
assumed_loss_db: 120       # assumption: a good signal
power_dbm: 27              # recalled: the limit at 869.525 MHz
device_power_dbm: 14       # 16 dBm EIRP, less an antenna's 2 dBi
uplink_bps: 100
channels: 960              # 192 kHz, in which two signals collide if they are within 100 Hz
copies: 3
pause_s: 0
duty_cycle: 0.01           # recalled, as is the next
downlink_duty_cycle: 0.1
duty_cycle_by: hour
uplinks_per_day: 140       # the top subscription, by public summaries
downlinks_per_day: 4
capture_db: 6              # assumption: as on LoRaWAN
uplink_loss: 0             # assumption: no fading, and no other network
downlink_loss: 0
ack_requests: 5            # RFC 9442
retry_s: 10                # assumption: the device asks again at once, not after the RFC's 12 h

defaults:
  devices: {model: sigfox-module}
  # Packets that fit SCHC's 216 bytes down and 2400 up (RFC 9442), less the rule's ID.
  # Assumptions: timers that do not ring while a frame is under way or the device computes.
  transport: {mtu_bytes: 243, mss_bytes: 204, timers_wait_for_link: true}
  handshake: {timer: {first_s: 600, longest_s: 3600}}
  application: {timeout_s: 600, request_datagram_bytes: 2399}
