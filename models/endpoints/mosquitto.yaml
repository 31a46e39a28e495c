based_on: ../libraries/openssl-3.5.yaml
name: Mosquitto 2.1
description: The MQTT broker Mosquitto 2.1, built with OpenSSL 3.5
remark: >-
  Mosquitto takes its groups from OpenSSL's configuration file. Of the post-quantum ones, only
  X25519MLKEM768 is on until that says otherwise.
stack: openssl-3.5-default

versions: [tls1.3, tls1.2]
features: [psk, resumption_1.2, resumption_1.3, leaf_only,
           max_fragment_length_1.2, max_fragment_length_1.3]
deadline_s: 30                   # until CONNECT, which follows the client's Finished

sources:
  versions: &code
    {text: "eclipse-mosquitto/mosquitto at 7b8aba10, mosquitto.conf and src/", date: 2026-06-30}
  features: *code
  deadline_s: *code
