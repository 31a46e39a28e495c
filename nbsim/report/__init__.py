"""Tables, figures, the page and capture files."""
