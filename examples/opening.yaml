# The opening experiment of opening.py. Run it from the folder that holds examples/.
bots:
  - two columns=basic
  - one column=py:examples.opening:WholeColumn
deals: 500  # each is played from both seats, which makes 1,000 games
seed: opening
