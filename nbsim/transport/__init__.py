"""TCP and UDP over any link. Nothing here knows about radio or TLS."""
