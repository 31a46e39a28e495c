"""The device itself: its settings, computing time, memory and energy."""
