# Written by nbsim calibrate. The values reproduce the measurements, and need not be the real ones.
# Median error of 6 rows: connected_s 24% unseen, 14% fitted; sending_s 28% unseen, 34% fitted.
# experiments/fit_cells.py makes it again, and docs/evidence/field.md has the data.
based_on: standard
description: "Vodacom on Huawei in South Africa, 2019, fitted to measurements"
backhaul_ms: 40.0                # loose: 5 to 495
synchronisation_ms: 510          # pinned down: 0 to 690
release_delay_ms: 70             # loose: 0 to 570
levels:
  CE0:
    assumed_loss_db: 123.0       # follows from the rows and the other settings
    common_search_space:
      subframes: 16              # follows from the rows and the other settings
      period_ms: 24              # follows from the rows and the other settings
    search_space:
      subframes: 16              # follows from the rows and the other settings
      period_ms: 24              # loose: 16 to 64
  CE1:
    max_loss_db: 144.0           # follows from the rows and the other settings
    assumed_loss_db: 144.0       # follows from the rows and the other settings
  CE2:
    assumed_loss_db: 153.0       # follows from the rows and the other settings
    common_search_space:
      subframes: 64              # follows from the rows and the other settings
      period_ms: 96              # follows from the rows and the other settings
    search_space:
      subframes: 64              # follows from the rows and the other settings
      period_ms: 96              # loose: 96 to 256
uplink_tones: [1]                # loose: [1] to [12, 6, 3, 1]
fitted_to:                       # least and most; a run far outside them says so
  rows: 6
  uplink_bytes: [16, 512]
  downlink_bytes: [0, 0]
  round_trips: [0, 0]
  rsrp_dbm: [-122, -91]
  other_fits:                    # about as good; they give such a run its range
    - {synchronisation_ms: 490, levels.CE0.common_search_space.subframes: 8, levels.CE0.common_search_space.period_ms: 32, levels.CE0.search_space.subframes: 8, levels.CE0.search_space.period_ms: 32, levels.CE2.common_search_space.subframes: 32, levels.CE2.common_search_space.period_ms: 128, levels.CE2.search_space.subframes: 32, levels.CE2.search_space.period_ms: 128}
    - {backhaul_ms: 60.0, synchronisation_ms: 240, release_delay_ms: 50, levels.CE0.common_search_space.subframes: 32, levels.CE0.common_search_space.period_ms: 64, levels.CE0.search_space.subframes: 32, levels.CE0.search_space.period_ms: 64}
    - {backhaul_ms: 30.0, synchronisation_ms: 40, release_delay_ms: 10, levels.CE0.access.period_ms: 1280}
    - {backhaul_ms: 20.0, synchronisation_ms: 550, release_delay_ms: 80, levels.CE2.common_search_space.subframes: 128, levels.CE2.common_search_space.period_ms: 256, levels.CE2.search_space.subframes: 128, levels.CE2.search_space.period_ms: 256}
