# Assumption: it draws what the nRF9160 draws on NB-IoT, and its GNSS receiver as much as its own.
based_on: nrf9160
description: Nordic nRF9151, which also reaches satellites
technologies: [nb-iot, lte-m, nb-iot-ntn]
