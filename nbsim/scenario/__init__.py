"""What the user wrote: the layers' settings composed, and sweeps expanded."""
