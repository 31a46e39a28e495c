# "Recalled" figures are from u-blox's SARA-N2 data sheet and have not been checked against it.
description: u-blox SARA-N211, beside a 64 MHz Cortex-M4
technologies: [nb-iot]
category: NB1
max_power_dbm: 23
processor: cortex-m4     # assumption: the host
clock_mhz: 64
lingering_ms: 700        # about how much longer than the BC95-G it stayed connected in Oslo
power:                   # currents at 3.6 V
  sending:
    - {at_dbm: -40, draw_mw: 266.4}  # recalled: 74 mA
    - {at_dbm: -7, draw_mw: 270}     # recalled: 75 mA
    - {at_dbm: 3, draw_mw: 280.8}    # recalled: 78 mA
    - {at_dbm: 13, draw_mw: 360}     # recalled: 100 mA
    - {at_dbm: 23, draw_mw: 760}     # 211 mA, the median peak in Oslo (Michelinakis et al., 2021)
  receiving_mw: 265      # 73.6 mA, measured on a SARA-N200 (Robinson, Stellenbosch, 2019)
  waiting_mw: 21.6       # recalled: 6 mA
  drx_mw: 21.6           # assumption: the same
  idle_mw: 21.6          # assumption: the same
  edrx_mw: 0.0108        # assumption: as in PSM
  paging_window_mj: 55   # assumption: 2.56 s in idle
  psm_mw: 0.0108         # recalled: 3 uA
  update_mj: 321         # assumption: as a 20-byte uplink with early release on Telia in Oslo
  computing_mw: 10.7     # assumption: as the nRF9160
