"""What follows the handshake: a request and its reply, MQTT or CoAP."""
