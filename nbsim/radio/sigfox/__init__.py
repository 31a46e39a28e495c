"""Sigfox, with SCHC as RFC 9442 profiles it."""
