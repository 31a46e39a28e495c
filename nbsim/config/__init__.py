"""Reading what users write: YAML, checked settings, and model files."""
