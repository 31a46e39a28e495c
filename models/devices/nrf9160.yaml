# Source: Nordic Semiconductor, nRF9160 product specification, unless marked.
description: Nordic nRF9160, a modem with a 64 MHz application core
technologies: [nb-iot, lte-m]
category: NB1
max_power_dbm: 23
processor: cortex-m4   # assumption: its Cortex-M33 needs as many cycles as an M4
clock_mhz: 64
power:                 # currents at 3.7 V. "Recalled" figures have not been checked against a source.
  sending:
    # Derived: its 35 and 45 mA at 0 and 10 dBm are for a third each of sending, receiving and waiting.
    - {at_dbm: 0, draw_mw: 248}
    - {at_dbm: 10, draw_mw: 359}
    - {at_dbm: 23, draw_mw: 888}   # recalled: 240 mA
  receiving_mw: 129.5    # recalled: 35 mA
  waiting_mw: 11         # assumption: 3 mA
  drx_mw: 3              # assumption: the light sleep of the model in TR 45.820
  idle_mw: 3.8           # assumption: as during one paging window of 2.56 s
  edrx_mw: 0.0185        # this and the next: derived from 37 uA at a cycle of 81.92 s and 9 uA at 655 s
  paging_window_mj: 9.7
  psm_mw: 0.00999        # 2.7 uA
  update_mj: 550         # at 23 dBm without repetitions, SIM included
  computing_mw: 10.7     # recalled: 2.9 mA for CoreMark from flash
