"""What all layers share: time, steps, the link, trace events, errors and model files."""
