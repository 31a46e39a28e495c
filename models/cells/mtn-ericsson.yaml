# Written by nbsim calibrate. The values reproduce the measurements, and need not be the real ones.
# Median error of 17 rows: connected_s 25% unseen, 14% fitted; sending_s 82% unseen, 82% fitted.
# experiments/fit_cells.py makes it again, and docs/evidence/field.md has the data.
based_on: standard
description: "MTN on Ericsson in South Africa, 2019, fitted to measurements"
backhaul_ms: 5.0                 # loose: 5 to 235
synchronisation_ms: 710          # loose: 0 to 1140
release_delay_ms: 70             # loose: 0 to 830
levels:
  CE0:
    max_loss_db: 110.0           # follows from the rows and the other settings
    assumed_loss_db: 92.0        # follows from the rows and the other settings
    common_search_space:
      subframes: 64              # follows from the rows and the other settings
      period_ms: 128             # follows from the rows and the other settings
    search_space:
      subframes: 64              # follows from the rows and the other settings
      period_ms: 128             # loose: 16 to 192
  CE1:
    max_loss_db: 148.0           # follows from the rows and the other settings
    assumed_loss_db: 145.0       # follows from the rows and the other settings
    common_search_space:
      period_ms: 128             # follows from the rows and the other settings
    search_space:
      period_ms: 128             # loose: 128 to 256
  CE2:
    assumed_loss_db: 151.0       # follows from the rows and the other settings
    common_search_space:
      subframes: 64              # follows from the rows and the other settings
      period_ms: 128             # follows from the rows and the other settings
    search_space:
      subframes: 64              # follows from the rows and the other settings
      period_ms: 128             # loose: 128 to 256
uplink_tones: [3, 1]             # loose: [1] to [3, 1]
fitted_to:                       # least and most; a run far outside them says so
  rows: 17
  uplink_bytes: [16, 512]
  downlink_bytes: [0, 0]
  round_trips: [0, 0]
  rsrp_dbm: [-119, -49]
  other_fits:                    # about as good; they give such a run its range
    - {synchronisation_ms: 230, release_delay_ms: 40, uplink_interference_db: 3.0, levels.CE0.common_search_space.subframes: 128, levels.CE0.common_search_space.period_ms: 192, levels.CE0.search_space.subframes: 128, levels.CE0.search_space.period_ms: 192, levels.CE1.common_search_space.subframes: 128, levels.CE1.common_search_space.period_ms: 256, levels.CE1.search_space.subframes: 128, levels.CE1.search_space.period_ms: 256, levels.CE2.common_search_space.subframes: 128, levels.CE2.common_search_space.period_ms: 256, levels.CE2.search_space.subframes: 128, levels.CE2.search_space.period_ms: 256}
    - {backhaul_ms: 10.0, synchronisation_ms: 1140, release_delay_ms: 80, levels.CE0.common_search_space.subframes: 8, levels.CE0.common_search_space.period_ms: 16, levels.CE0.search_space.subframes: 8, levels.CE0.search_space.period_ms: 16, levels.CE1.common_search_space.subframes: 32, levels.CE1.common_search_space.period_ms: 64, levels.CE1.search_space.subframes: 32, levels.CE1.search_space.period_ms: 64}
