"""Captures: file -> frames -> packets -> one connection -> each side's records -> flights."""

from nbsim.handshake.capture.reader import CapturedHandshake, read_capture

__all__ = ["CapturedHandshake", "read_capture"]
