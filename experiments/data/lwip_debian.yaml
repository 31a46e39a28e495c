# Source: /usr/include/lwip/lwipopts.h of Debian 12's liblwip-dev 2.1.3.
based_on: lwip
description: lwIP as Debian builds it, with large buffers
syn_option_bytes: 8                 # MSS, window scale
receive_window_bytes: 65535
send_buffer_bytes: 65535
