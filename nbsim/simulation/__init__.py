"""One run, wired together on SimPy."""
