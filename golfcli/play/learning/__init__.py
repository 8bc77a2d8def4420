"""Ways to learn the game with the coach: the guided hole, the tutor and practice puzzles."""
