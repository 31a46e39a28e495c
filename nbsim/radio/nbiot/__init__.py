"""NB-IoT: one or more carriers of 180 kHz, with their scheduler. Start at `cell.py`."""
