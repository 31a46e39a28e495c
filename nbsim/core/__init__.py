"""The kernel that every layer shares: time, steps, links, the trace, and errors."""
