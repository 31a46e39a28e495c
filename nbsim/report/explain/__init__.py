"""One explained handshake, as sentences, tables, figures and a page."""
