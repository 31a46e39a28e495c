# Source: Nordic Semiconductor, nRF9160 product specification, unless marked. Currents at 3.7 V.
based_on: nrf9160
description: Nordic nRF9160, with its currents on LTE-M
technologies: [lte-m]
power:
  sending:
    # Derived: its 45, 50 and 105 mA at 0, 10 and 23 dBm, if it sends in 3 subframes of 8 and receives in the rest.
    - {at_dbm: 0, draw_mw: 167}
    - {at_dbm: 10, draw_mw: 216}
    - {at_dbm: 23, draw_mw: 759}
  receiving_mw: 167      # 45 mA, read from A. Kraus's trace
  edrx_mw: 0.0159        # this and the next: derived from 18 uA at a cycle of 81.92 s and 6 uA at 655 s
  paging_window_mj: 4.2
  update_mj: 105         # at 23 dBm
