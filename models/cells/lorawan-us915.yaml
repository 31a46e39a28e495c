# Source: Semtech's LoRaMac-node, unless marked.
based_on: lorawan-eu868
description: LoRaWAN in North America, with one gateway and frames of at most 400 ms
power_dbm: 27              # assumption: usual for a gateway
device_power_dbm: 30
channels: 8                # assumption: the gateway hears one block of the 64
duty_cycle: 1
downlink_duty_cycle: 1
uplink_bytes: [242, 125, 53, 11]
downlink_bytes: [242, 242, 242, 242, 129, 53]
downlink_khz: 500
