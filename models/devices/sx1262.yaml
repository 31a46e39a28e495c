# Source: the tables of Semtech's LoRa Basics Modem, unless marked. Currents at 3.3 V.
description: Semtech SX1262, beside a 64 MHz Cortex-M4
technologies: [lorawan]
max_power_dbm: 22
processor: cortex-m4
clock_mhz: 64
power:
  sending:
    - {at_dbm: 0, draw_mw: 32.3}     # 9.8 mA; up to 14 dBm, the family's low-power amplifier
    - {at_dbm: 14, draw_mw: 84.2}    # 25.5 mA
    - {at_dbm: 17, draw_mw: 314.8}   # 95.4 mA; from here on, the high-power one
    - {at_dbm: 20, draw_mw: 342.5}   # 103.8 mA
    - {at_dbm: 22, draw_mw: 389.1}   # 117.9 mA
  receiving_mw: 15.2     # 4.6 mA
  waiting_mw: 0.01       # assumption: 3 uA, for radio and processor asleep with a timer running
  idle_mw: 0.01          # the same, between frames
  psm_mw: 0.01           # the same, between connections
  computing_mw: 10.7     # assumption: as the nRF9160's core
  drx_mw: 0              # these four belong to 3GPP radios
  edrx_mw: 0
  paging_window_mj: 0
  update_mj: 0
