description: My device
category: NB1
max_power_dbm: 23
processor: cortex-m4
clock_mhz: 64
power:
  sending:
    - {at_dbm: 0, draw_mw: 92}
    - {at_dbm: 23, draw_mw: 589}
  receiving_mw: 80
  waiting_mw: 3.078
  drx_mw: 3.078
  idle_mw: 5.928
  edrx_mw: 3.078
  paging_window_mj: 0
  psm_mw: 0.01482
  update_mj: 550
  computing_mw: 10.7
