"""Fits a cell, and a module's draw, to measurements. Start reading at `calibration.py`."""
