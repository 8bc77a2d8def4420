"""Trains the expert's networks: `python -m golfcli.bots.expert.training --help`."""
