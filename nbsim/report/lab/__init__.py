"""The lab: a page with controls and lessons, and the server behind it."""
