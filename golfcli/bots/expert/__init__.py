"""`expert`: a trained network for each common table, and a lookahead for all others."""
