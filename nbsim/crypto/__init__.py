"""Algorithms, live keys and X.509 chains."""
