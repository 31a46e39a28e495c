"""From keys to messages, records and flights. Nothing here knows about time."""
