"""The NB-IoT cell. It carries packets and knows nothing of what is in them."""
