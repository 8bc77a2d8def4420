"""A bot that knows no rule of Golf: it tries each move on cards that fit what it has seen.

golfcli match py:examples/monte_carlo.py:choose random --rules cambio --deals 20
"""

import random

SAMPLES = 20


def choose(view):
    rng = random.Random(view.to_text())  # the same position always gets the same move
    lead = dict.fromkeys(view.legal, 0)
    for _ in range(SAMPLES):
        cards, luck = view.sample(rng), rng.random()
        for move in view.legal:
            hole, chance = cards.copy(), random.Random(luck)
            hole.play(move)
            while hole.result is None:
                hole.play(chance.choice(hole.legal))
            scores = hole.result.scores
            lead[move] += sum(scores) / len(scores) - scores[view.seat - 1]
    return max(lead, key=lead.get)


choose.features = ("powers", "multi_swap", "snapping")
