# Written by nbsim calibrate. The values reproduce the measurements, and need not be the real ones.
# Median error of 10 rows: connected_s 9% unseen, 4% fitted; sending_s 31% unseen, 37% fitted.
# experiments/fit_cells.py makes it again, and docs/evidence/field.md has the data.
based_on: standard
description: "MTN on ZTE in South Africa, 2019, fitted to measurements"
backhaul_ms: 65.0                # loose: 5 to 525
synchronisation_ms: 1320         # loose: 0 to 1520
release_delay_ms: 80             # loose: 0 to 1320
uplink_interference_db: 6.0      # pinned down: 6 to 9
levels:
  CE0:
    max_loss_db: 136.0           # follows from the rows and the other settings
    assumed_loss_db: 130.0       # follows from the rows and the other settings
    common_search_space:
      subframes: 16              # follows from the rows and the other settings
      period_ms: 24              # follows from the rows and the other settings
    search_space:
      subframes: 16              # follows from the rows and the other settings
      period_ms: 24              # pinned down: 16 to 32
  CE1:
    max_loss_db: 148.0           # follows from the rows and the other settings
    assumed_loss_db: 143.0       # follows from the rows and the other settings
    common_search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 48              # follows from the rows and the other settings
    search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 48              # loose: 48 to 192
  CE2:
    assumed_loss_db: 152.0       # follows from the rows and the other settings
uplink_tones: [1]                # pinned down
fitted_to:                       # least and most; a run far outside them says so
  rows: 10
  uplink_bytes: [16, 512]
  downlink_bytes: [0, 0]
  round_trips: [0, 0]
  rsrp_dbm: [-120, -98]
  other_fits:                    # about as good; they give such a run its range
    - {backhaul_ms: 5.0, synchronisation_ms: 1350, levels.CE1.common_search_space.subframes: 128, levels.CE1.common_search_space.period_ms: 192, levels.CE1.search_space.subframes: 128, levels.CE1.search_space.period_ms: 192}
    - {backhaul_ms: 145.0, synchronisation_ms: 0, release_delay_ms: 1320}
    - {backhaul_ms: 525.0, synchronisation_ms: 760}
