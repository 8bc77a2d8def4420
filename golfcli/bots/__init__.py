"""Players that are programs: the built-in ones, and the protocol for all others."""
