# Assumptions, at 3.3 V. Modules are recalled to draw 25 to 60 mA at 14 dBm, and 10 to 20 to receive.
based_on: sx1262
description: A typical Sigfox module, beside a 64 MHz Cortex-M4
technologies: [sigfox]
power:
  sending:
    - {at_dbm: 14, draw_mw: 140}     # 42.5 mA
    - {at_dbm: 22, draw_mw: 389.1}   # as the SX1262
  receiving_mw: 49.5                 # 15 mA
