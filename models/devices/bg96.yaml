# Source: the notes of LENA-NB (TU Dortmund), table 1.1, which cites Quectel, unless marked.
description: Quectel BG96, beside a 64 MHz Cortex-M4
technologies: [nb-iot, lte-m]
category: NB1
max_power_dbm: 23
processor: cortex-m4     # assumption: the host
clock_mhz: 64
power:                   # currents at 3.8 V
  sending:
    - {at_dbm: 0, draw_mw: 92}     # assumption: the model in TR 45.820
    - {at_dbm: 23, draw_mw: 589}   # 155 mA; the source does not give the transmit power
  receiving_mw: 80       # the source's modelling value, not a measurement
  waiting_mw: 3.078      # 0.81 mA; far below what was measured on other modules
  drx_mw: 3.078          # assumption: as when waiting
  idle_mw: 5.928         # 1.56 mA
  edrx_mw: 3.078         # 0.81 mA
  paging_window_mj: 0    # the figure above includes the windows
  psm_mw: 0.01482        # 3.9 uA
  update_mj: 550         # assumption: as the nRF9160
  computing_mw: 10.7     # assumption: as the nRF9160
