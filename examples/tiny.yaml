# A game small enough to solve: a deck of six cards, two for each player, and one turn each.
name: tiny
extends: four-card
numbered: {1: 3, 5: 3}
rows: 2
columns: 1
opening: peek-near
opening_cards: 1
start_discard: false
closer_penalty: 3
closer_bonus: -3
turn_limit: 1
max_players: 2
holes: 1
