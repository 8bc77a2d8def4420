"""`random` and `basic`, the two small built-in bots."""
