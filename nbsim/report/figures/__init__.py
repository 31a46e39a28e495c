"""The style of every figure, and those of a run."""
