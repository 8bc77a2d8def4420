"""Trains the master's networks by self-play. Nothing here is needed in order to play."""
