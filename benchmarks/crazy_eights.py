"""The yardstick for speed: OpenSpiel's two-player Crazy Eights under random play.

Prints the player actions per CPU-second of two driver loops, as JSON.
"""

import json
import random
import sys
import time

import pyspiel

GAME = pyspiel.load_game("crazy_eights(players=2)")
TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def tight(chance: random.Random) -> int:
    """As fast as we can drive it. With one pack, each card that chance may deal is as likely."""
    state, actions, uniform = GAME.new_initial_state(), 0, chance.random
    to_move, legal_actions, apply = state.current_player, state.legal_actions, state.apply_action
    while (player := to_move()) != TERMINAL:
        legal = legal_actions()
        apply(legal[int(uniform() * len(legal))])
        actions += player >= 0
    return actions


def general(chance: random.Random) -> int:
    """The loop that is right for any OpenSpiel game: chance is sampled by its probabilities."""
    state, actions = GAME.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, probabilities = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(chance.choices(outcomes, probabilities)[0])
        else:
            state.apply_action(chance.choice(state.legal_actions()))
            actions += 1
    return actions


def main(seconds: float) -> None:
    rates = {}
    for driver in (tight, general):
        chance, actions, start = random.Random(1), 0, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            actions += sum(driver(chance) for _ in range(20))
        rates[driver.__name__] = actions / spent
    print(json.dumps(rates))


if __name__ == "__main__":
    main(float(sys.argv[1]))
