"""LoRaWAN 1.0.4, class A, with SCHC as RFC 9011 profiles it."""
