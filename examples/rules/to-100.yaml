# Play until someone's total reaches 100. The lowest total wins.
name: to-100
target: 100
holes: 100  # only a cap; without it the game would stop after nine
