# "Recalled" figures are from Quectel's BC95 hardware design and have not been checked against it.
# "Fitted" ones were chosen to suit the energies measured in Oslo: see docs/evidence/field.md.
description: Quectel BC95-G, beside a 64 MHz Cortex-M4
technologies: [nb-iot]
category: NB1            # assumption: what the networks in Oslo used
max_power_dbm: 23
processor: cortex-m4     # assumption: the host
clock_mhz: 64
lingering_ms: 0          # assumption: the cell's release delay has what all modules share
power:                   # currents at 3.6 V
  sending:
    - {at_dbm: 0, draw_mw: 234}    # recalled: 65 mA
    - {at_dbm: 12, draw_mw: 288}   # recalled: 80 mA
    - {at_dbm: 23, draw_mw: 616}   # 171 mA, the median peak in Oslo (Michelinakis et al., 2021)
  receiving_mw: 160      # fitted
  waiting_mw: 12         # fitted
  drx_mw: 7.2            # assumption: as in idle
  idle_mw: 7.2           # recalled: 2 mA
  edrx_mw: 0.018         # assumption: as in PSM
  paging_window_mj: 18   # assumption: 2.56 s in idle
  psm_mw: 0.018          # recalled: 5 uA
  update_mj: 113         # assumption: as a 20-byte uplink with early release on Telia in Oslo
  computing_mw: 10.7     # assumption: as the nRF9160
