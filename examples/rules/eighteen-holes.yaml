# A full round. A discard turns no card up, and going out ends the hole at once.
name: eighteen-holes
holes: 18
after_discard: nothing
last_turns: false
