# The family nine-card game, with jokers at -3 and three opening flips.
name: lucky-jokers
extends: family-nine
opening_cards: 3
values:
  JK: -3
