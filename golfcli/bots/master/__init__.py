"""`master`: `expert`, with corrections and deeper search where they were measured to help."""
