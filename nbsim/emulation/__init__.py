"""Real programs' packets across the simulated network, in real time."""
