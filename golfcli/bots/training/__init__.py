"""Trains the expert's network: `python -m golfcli.bots.training --help`."""
