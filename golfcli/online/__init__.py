"""Online play: `host` and `join`, the joint shuffle, and the connection between machines."""
