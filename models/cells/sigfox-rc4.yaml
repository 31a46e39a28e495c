# Source: Sigfox's device library, unless marked.
based_on: sigfox-rc1
description: Sigfox in Latin America and Asia-Pacific, with the same quotas and no duty cycle
power_dbm: 30              # assumption
device_power_dbm: 22       # recalled: 24 dBm EIRP, less an antenna's 2 dBi
uplink_bps: 600
channels: 160              # 192 kHz, in which two signals collide if they are within 600 Hz
pause_s: 20                # the timer of frequency hopping
duty_cycle: 1
downlink_duty_cycle: 1
