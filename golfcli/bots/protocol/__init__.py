"""The bot protocol, and the child processes that speak it."""
