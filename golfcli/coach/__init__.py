"""Advice on a move, and the review of a game."""
