# "Fitted" values come from experiments/oslo_fit.py and the measurements of Michelinakis et al.
# (2021). They reproduce those measurements, and need not be what the operator had set.
# docs/evidence/field.md says how closely.
based_on: standard
description: Telia in Oslo, 2018 to 2019, fitted to measurements
deployment: guard-band            # assumption
uplink_tones: [1]                 # assumption: it suits the measured time for each byte
uplink_target_dbm: -90            # from the transmit powers that the modems reported
uplink_interference_db: 12        # fitted
synchronisation_ms: 1250          # fitted
release_delay_ms: 100             # fitted
backhaul_ms: 200                  # fitted

# All fitted. Every period is the same multiple of its search space. The losses follow the RSRP
# that was reported at each level: its median, and the value that best parts it from the next.
levels:
  CE0:
    max_loss_db: 93
    assumed_loss_db: 81
    common_search_space: {subframes: 32, period_ms: 256}
    search_space: {subframes: 32, period_ms: 256}
  CE1:
    max_loss_db: 136
    assumed_loss_db: 117
    common_search_space: {subframes: 64, period_ms: 512}
    search_space: {subframes: 64, period_ms: 512}
  CE2:
    assumed_loss_db: 145
    access: {repetitions: 128}
    common_search_space: {subframes: 64, period_ms: 512}
    search_space: {subframes: 64, period_ms: 512}

defaults:
  # Assumption: the measured devices never asked again, and a reply can take far longer than 2 s.
  application: {timeout_s: 60}
