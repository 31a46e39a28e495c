"""One connection, read from the trace of its run."""
