"""Which configuration to deploy: the candidates, how each did, and their order."""
