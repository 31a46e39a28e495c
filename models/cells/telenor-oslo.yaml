# Written by nbsim calibrate. The values reproduce the measurements, and need not be the real ones.
# Median error of 25 rows: connected_s 2% unseen, 3% fitted; exchange_s 14% unseen, 4% fitted;
# energy_j 8% unseen, 3% fitted. experiments/fit_cells.py makes it again, and docs/evidence/field.md
# has the data.
based_on: standard
description: "Telenor in Oslo, 2018 to 2019, fitted to measurements"
uplink_target_dbm: -100.0        # given, and not fitted
deployment: guard-band           # given, and not fitted
backhaul_ms: 5.0                 # loose: 5 to 175
synchronisation_ms: 1510         # pinned down: 1230 to 1830
release_delay_ms: 420            # loose: 160 to 760
uplink_interference_db: 9.0      # loose: 6 to 12
levels:
  CE0:
    max_loss_db: 113.0           # follows from the rows and the other settings
    assumed_loss_db: 80.0        # follows from the rows and the other settings
    common_search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 48              # follows from the rows and the other settings
    search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 48              # pinned down: 24 to 48
  CE1:
    max_loss_db: 144.0           # follows from the rows and the other settings
    assumed_loss_db: 126.0       # follows from the rows and the other settings
    access:
      period_ms: 1280            # loose: 640 to 1280
    common_search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 48              # follows from the rows and the other settings
    search_space:
      subframes: 32              # follows from the rows and the other settings
      period_ms: 48              # loose: 48 to 128
  CE2:
    assumed_loss_db: 150.0       # follows from the rows and the other settings
    common_search_space:
      subframes: 256             # follows from the rows and the other settings
      period_ms: 512             # follows from the rows and the other settings
    search_space:
      period_ms: 512             # loose: 192 to 768
defaults:
  application:
    timeout_s: 60
fitted_to:                       # least and most; a run far outside them says so
  rows: 25
  uplink_bytes: [12, 512]
  downlink_bytes: [0, 512]
  round_trips: [0, 1]
  rsrp_dbm: [-126, -52]
  other_fits:                    # about as good; they give such a run its range
    - {inactivity_timer_s: 21.0, synchronisation_ms: 1500, release_delay_ms: 160, uplink_interference_db: 12.0, levels.CE1.common_search_space.subframes: 64, levels.CE1.common_search_space.period_ms: 128, levels.CE1.search_space.subframes: 64, levels.CE1.search_space.period_ms: 128, levels.CE2.common_search_space.subframes: 128, levels.CE2.common_search_space.period_ms: 192, levels.CE2.search_space.subframes: 128, levels.CE2.search_space.period_ms: 192}
    - {synchronisation_ms: 1830, release_delay_ms: 580, uplink_interference_db: 6.0, levels.CE1.access.period_ms: 640, levels.CE1.common_search_space.period_ms: 64, levels.CE1.search_space.period_ms: 64, levels.CE2.access.period_ms: 1280, levels.CE2.common_search_space.subframes: 512, levels.CE2.common_search_space.period_ms: 768, levels.CE2.search_space.subframes: 512, levels.CE2.search_space.period_ms: 768}
    - {synchronisation_ms: 1600, uplink_interference_db: 12.0, levels.CE1.common_search_space.period_ms: 64, levels.CE1.search_space.period_ms: 64, levels.CE2.common_search_space.subframes: 128, levels.CE2.common_search_space.period_ms: 192, levels.CE2.search_space.subframes: 128, levels.CE2.search_space.period_ms: 192}
