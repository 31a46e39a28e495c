description: A request from sleep that is usually quick, and now and then very slow
runs: 3
devices:
  count: 100
  start_spread_s: 300
  placement: {radius_m: 2500, indoor_share: 0.5}
handshake: {protocol: dtls1.2, mode: psk, timer: {first_s: 30}}
application: {protocol: coap, request_bytes: 60, timeout_s: 30}
report:
  tables: [time]
  figures: [{statistic: p99}, {measure: access_s, statistic: p99}]
