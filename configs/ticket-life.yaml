description: Shake hands each time, resume or stay connected, by the time between reports
runs: 2
devices: {battery_wh: 30}
application:
  protocol: mqtt
  ticket_life_s: 86400         # the broker forgets a session after a day
  nat_timeout_s: 120           # the operator drops a silent binding after two minutes
cases:
  shake: {application.policy: handshake}
  resume: {application.policy: resume}
  stay: {application.policy: stay_connected}
sweep:
  application.interval_s: [600, 3600, 86400]
report:
  tables: [month, battery]
  figures: [{measure: monthly_bytes}, {measure: battery_years}]
