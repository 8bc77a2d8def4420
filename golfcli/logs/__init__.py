"""Game logs: their models, reading, writing, replay, audit and saves."""
