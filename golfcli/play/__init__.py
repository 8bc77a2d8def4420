"""A game at the keyboard. Start at `session.py`, which runs one."""
