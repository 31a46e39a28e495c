"""What follows the handshake: a request and its reply, MQTT, HTTP or CoAP."""
