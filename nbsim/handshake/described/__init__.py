"""Handshakes that are described in a file."""
