import random
from dataclasses import replace

import numpy as np
import pytest

from golfcli import Move, View
from golfcli.bots.game_loop import play_game
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.game.presets import PRESETS
from golfcli.rl import Encoding, GolfEnv, PolicyBot
from tests.support import play, stacked_hole

SIX_CARD, CAMBIO = PRESETS["six-card"], PRESETS["cambio"]


class OneCopy(str):
    """A card with an identity of its own, so that equal cards can be followed apart."""


def observed(hole, seat):
    observation = Encoding(hole.rules, len(hole.totals)).observe(hole.view(seat))
    return [array.tolist() for array in observation.values()]


def test_the_layout_is_the_one_in_the_manual():
    hole = stacked_hole(SIX_CARD, "2S 3S 4S 5S 6S 7S", "KH AH 4H 5H 6H 7H", then="QD 9C")
    play(hole, "flip 1, flip 2, flip 1, flip 2, draw")
    vector, mask = observed(hole, 1)
    cards = np.reshape(vector[: 14 * 18], (14, 18))

    def known(points, rank):
        return pytest.approx([1, 0, 0, 0, points / 10, *np.eye(13)[rank - 1]])

    assert cards[0].tolist() == known(-2, 2)
    assert cards[2].tolist() == [1, 1, 1] + [0] * 15
    assert cards[6].tolist() == known(0, 13)
    assert cards[12].tolist() == known(9, 9)
    assert cards[13].tolist() == known(10, 12)
    discards, seats = [0] * 11 + [1 / 4, 0], [1, 1, 0, 0, 0, 0, 0, 0]
    phase, progress = [0, 0, 1] + [0] * 8, [38 / 52, 1, 1 / 9]
    assert vector[14 * 18 :] == pytest.approx(discards + seats + phase + progress)
    assert np.flatnonzero(mask).tolist() == [2, 5, 6, 7, 8, 9, 10]
    assert np.reshape(observed(hole, 2)[0][: 14 * 18], (14, 18))[0].tolist() == known(0, 13)


def test_cards_of_one_rank_are_told_apart_only_if_they_play_differently():
    def holding(card, rules=CAMBIO):
        hole = stacked_hole(rules, "2S 3S 4S 5S", "2H 3H 4H 5H", then=card)
        return observed(play(hole, "peek 1, peek 2, peek 1, peek 2, draw"), 1)

    assert holding("KS") == holding("KC") != holding("KH")
    wild = replace(CAMBIO, matched_column="zero", wild=("JS", "JH"))
    assert holding("JS", wild) == holding("JH", wild) != holding("JD", wild) == holding("JC", wild)


@pytest.mark.parametrize("name", ["six-card", "four-card", "cabo", "cambio"])
def test_hidden_cards_change_no_observation(name):
    rules, chance, compared = PRESETS[name], random.Random(name), 0
    for _ in range(10):
        deck = [OneCopy(card) for card in rules.deck(3)]
        chance.shuffle(deck)
        hole, seen = dealt(rules, deck), set()
        while hole.legal and len(hole.events) < 25:
            hole.play(chance.choice(hole.legal))
            view = hole.view(1)
            seen |= {id(c) for c in (*sum(view.grids, ()), *view.discards, view.held)}
        hidden = [card for card in deck if id(card) not in seen]
        chance.shuffle(hidden)
        other = dealt(rules, [card if id(card) in seen else hidden.pop() for card in deck])
        for event in hole.events:
            other.play(event.move)
        assert observed(other, 1) == observed(hole, 1)
        compared += other.open_view().grids != hole.open_view().grids
    assert compared >= 8


def dealt(rules, deck):
    return Hole(rules, 1, 1, (0, 0, 0), lambda *_: deck)


def test_a_grid_that_swallows_the_deck_still_has_an_action_for_every_move():
    env = GolfEnv(CAMBIO)
    env.reset(seed=1)
    chance, most_cards, highest_slot = random.Random(1), 0, 0
    for agent in env.agent_iter():
        view = env.view(agent)
        assert env.observation_space(agent).contains(env.observe(agent))
        moves = env.encoding.moves(view)
        assert list(moves.values()) == list(view.legal)
        most_cards = max(most_cards, sum(card is not None for card in view.grid))
        highest_slot = max(highest_slot, len(view.grid))
        unwanted = {"knock", "snap" if agent == "player_2" else "pass"}
        wanted = [action for action, move in moves.items() if move.kind not in unwanted]
        env.step(chance.choice(wanted) if moves else None)
    assert most_cards > 40
    assert highest_slot > 4 + 54


def test_an_action_reaches_the_same_neighbour_from_every_seat():
    def action(seat, move):
        view = stacked_hole(CAMBIO, "2S 3S 4S 5S", "2H 3H 4H 5H", "2D 3D 4D 5D").view(seat)
        return Encoding(CAMBIO, 3).action(view._replace(legal=(move,)), move)

    assert action(1, Move("look", 2, owner=2)) == action(3, Move("look", 2, owner=1))
    assert action(1, Move("look", 2, owner=2)) != action(1, Move("look", 2, owner=3))


def test_a_policy_plays_the_same_game_as_a_bot_as_in_the_environment():
    rules = replace(CAMBIO, turn_limit=10)

    def policy(observation):
        allowed = np.flatnonzero(observation["action_mask"])
        return random.Random(observation["observation"].tobytes()).choice(allowed[allowed != 3])

    env = GolfEnv(rules)
    env.reset(seed="same")
    while not env.terminations["player_1"]:
        env.step(policy(env.last()[0]))
    game = GameState(rules, 2, Deal("same").shuffle)
    play_game(game, Deal("same"), [PolicyBot(policy), PolicyBot(policy)])
    assert [event.to_json() for event in game.holes[0].events] == env.log().holes[0].moves


def test_the_same_moves_are_other_actions_once_a_penalty_card_has_moved_up():
    rest = "| ? ? / ? ?; pile KH; phase look"
    moved_up = View.parse(f"? ? / ? ? / - ? {rest}", CAMBIO)
    in_place = View.parse(f"? ? / ? ? / ? ? {rest}; looked 1.5", CAMBIO)
    assert moved_up.legal == in_place.legal
    encoding, look = Encoding(CAMBIO), Move("look", slot=6, owner=1)
    assert encoding.action(moved_up, look) + 1 == encoding.action(in_place, look)
