"""`basic@1` and `expert@1`. Daily games and challenges depend on their moves, so this is finished.

Nothing here may change a move, and nothing elsewhere may subclass it. It keeps its own rough idea
of the rules, which is why better play belongs in `master`.
"""
