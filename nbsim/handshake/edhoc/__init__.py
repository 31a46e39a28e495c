"""EDHOC (RFC 9528), the handshake that gives OSCORE (RFC 8613) its keys."""
