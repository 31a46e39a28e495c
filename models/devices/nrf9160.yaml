# Source: Nordic Semiconductor, nRF9160 product specification, unless marked.
description: Nordic nRF9160, a modem with a 64 MHz application core
category: NB1
max_power_dbm: 23
processor: cortex-m4   # assumption: its Cortex-M33 needs as many cycles as an M4
clock_mhz: 64
