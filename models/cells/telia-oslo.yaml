# Written by nbsim calibrate. The values reproduce the measurements, and need not be the real ones.
# Median error of 26 rows: connected_s 5% unseen, 5% fitted; exchange_s 16% unseen, 9% fitted;
# energy_j 9% unseen, 8% fitted. experiments/fit_cells.py makes it again, and docs/evidence/field.md
# has the data.
based_on: standard
description: "Telia in Oslo, 2018 to 2019, fitted to measurements"
uplink_target_dbm: -90.0         # given, and not fitted
deployment: guard-band           # given, and not fitted
backhaul_ms: 5.0                 # loose: 5 to 400
synchronisation_ms: 1890         # pinned down: 1470 to 2090
release_delay_ms: 30             # loose: 0 to 1060
uplink_interference_db: 12.0     # pinned down: 9 to 12
levels:
  CE0:
    max_loss_db: 93.0            # follows from the rows and the other settings
    assumed_loss_db: 81.0        # follows from the rows and the other settings
    common_search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 256             # follows from the rows and the other settings
    search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 256             # loose: 128 to 256
  CE1:
    max_loss_db: 136.0           # follows from the rows and the other settings
    assumed_loss_db: 117.0       # follows from the rows and the other settings
    common_search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 256             # follows from the rows and the other settings
    search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 256             # loose: 256 to 512
  CE2:
    assumed_loss_db: 145.0       # follows from the rows and the other settings
    access:
      repetitions: 128           # pinned down
    common_search_space:
      subframes: 64              # follows from the rows and the other settings
      period_ms: 512             # follows from the rows and the other settings
    search_space:
      subframes: 64              # follows from the rows and the other settings
      period_ms: 512             # pinned down: 256 to 512
defaults:
  application:
    timeout_s: 60
fitted_to:                       # least and most; a run far outside them says so
  rows: 26
  uplink_bytes: [12, 512]
  downlink_bytes: [0, 512]
  round_trips: [0, 1]
  rsrp_dbm: [-127, -51]
  other_fits:                    # about as good; they give such a run its range
    - {backhaul_ms: 40.0, synchronisation_ms: 1800, release_delay_ms: 280, levels.CE0.access.period_ms: 1280, levels.CE0.common_search_space.subframes: 16, levels.CE0.common_search_space.period_ms: 128, levels.CE0.search_space.subframes: 16, levels.CE0.search_space.period_ms: 128, uplink_tones: [3, 1]}
    - {synchronisation_ms: 1470, release_delay_ms: 410, levels.CE1.common_search_space.subframes: 64, levels.CE1.common_search_space.period_ms: 512, levels.CE1.search_space.subframes: 64, levels.CE1.search_space.period_ms: 512}
    - {backhaul_ms: 30.0, release_delay_ms: 120, levels.CE2.access.period_ms: 1280}
    - {backhaul_ms: 400.0, synchronisation_ms: 1620, release_delay_ms: 430, uplink_interference_db: 9.0, levels.CE0.common_search_space.subframes: 16, levels.CE0.common_search_space.period_ms: 128, levels.CE0.search_space.subframes: 16, levels.CE0.search_space.period_ms: 128, levels.CE1.common_search_space.subframes: 16, levels.CE1.common_search_space.period_ms: 128, levels.CE1.search_space.subframes: 16, levels.CE1.search_space.period_ms: 128, uplink_tones: [3, 1]}
