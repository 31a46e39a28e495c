# "Fitted" values come from experiments/oslo_fit.py and the measurements of Michelinakis et al.
# (2021). They reproduce those measurements, and need not be what the operator had set.
# docs/evidence/field.md says how closely.
based_on: standard
description: Telenor in Oslo, 2018 to 2019, fitted to measurements
deployment: guard-band            # assumption
uplink_tones: [1]                 # assumption: it suits the measured time for each byte
uplink_target_dbm: -100           # from the transmit powers that the modems reported
uplink_interference_db: 10        # fitted
synchronisation_ms: 1700          # fitted
release_delay_ms: 100             # fitted
backhaul_ms: 170                  # fitted

# All fitted. Every period is the same multiple of its search space. The losses follow the RSRP
# that was reported at each level: its median, and the value that best parts it from the next.
levels:
  CE0:
    max_loss_db: 113
    assumed_loss_db: 80
    common_search_space: {subframes: 16, period_ms: 24}
    search_space: {subframes: 16, period_ms: 24}
  CE1:
    max_loss_db: 144
    assumed_loss_db: 126
    common_search_space: {subframes: 32, period_ms: 48}
    search_space: {subframes: 32, period_ms: 48}
  CE2:
    assumed_loss_db: 150
    access: {repetitions: 64}
    common_search_space: {subframes: 128, period_ms: 192}
    search_space: {subframes: 128, period_ms: 192}

defaults:
  # Assumption: the measured devices never asked again, and a reply can take far longer than 2 s.
  application: {timeout_s: 60}
