"""A link with a rate, a delay and losses, and no radio. All devices share it."""
