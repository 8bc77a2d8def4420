"""The exact last turn, against the referee playing out every order of the unseen cards."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations
from statistics import fmean

import pytest

from golfcli.coach.advice import Analysis, analyse
from golfcli.coach.last_turn import exact_values
from golfcli.game.cards import UNSEEN
from golfcli.game.hole import Hole, View
from golfcli.game.rules import SIX_CARD
from golfcli.game.standings import margins
from tests.support import play

# Fourteen cards, so that every order of the last five can be played.
SMALL = replace(
    SIX_CARD,
    columns=2,
    numbered={"1": 4, "4": 3, "7": 3, "9": 4},
    values={"1": 1, "4": 4, "7": 7, "9": 9},
    extra_deck_from=None,
    max_players=2,
    opening_cards=2,
)
# Seat 2 starts, and closes with its second flip. Seat 1 is left with two cards face down.
SHOWN = ["4", "9", "7", "4", "1", None, "1", None, "7", "9", "1"]
MOVES = "flip 1, flip 2, flip 1, flip 2, draw, discard, flip 3, draw, swap 2, take, swap 4"


def last_turns(rules):
    """Return the last turn for each order of the cards that its player has not seen."""
    holes = []
    for order in sorted(set(permutations((Counter(rules.deck(2)) - Counter(SHOWN)).elements()))):
        rest = iter(order)
        deck = [card or next(rest) for card in SHOWN] + list(rest)
        holes.append(play(Hole(rules, 1, 2, (0, 0), lambda *_, deck=deck: deck), MOVES))
    return holes


def played_out(holes):
    """Return each move's average margin, with the best play after whatever it shows."""
    values = {}
    for move in holes[0].legal:
        after = {}
        for hole in holes:
            (copy := hole.copy()).play(move)
            after.setdefault(None if copy.result else copy.view(1).to_text(), []).append(copy)
        values[move] = fmean(
            [
                max(played_out(same).values())
                if seen
                else fmean(margins(hole.result.scores)[0] for hole in same)
                for seen, same in after.items()
            ],
            weights=[len(same) for same in after.values()],
        )
    return values


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"closer_penalty": 10, "closer_tie": "loses"},
        {"scores_zero": "anyone", "closer_doubles": True},
        {"matches": ("columns", "rows", "diagonals")},
        {"matches": ("pairs",), "never_cancel": ("1",)},
        {"set_points": {"2": -10}, "match_values": {"9": -3}},
        {"wild": ("7",)},
        {"zero_hand": 21},
        {"matched_column": "count", "flip_turn": True},
    ],
    ids=lambda changes: "-".join(changes) or "plain",
)
def test_the_values_are_those_of_playing_every_case_out(changes):
    holes = last_turns(replace(SMALL, **changes))
    view = holes[0].view(1)
    assert (view.closed_by, view.grid.count(UNSEEN)) == (2, 2)
    assert exact_values(view, 10_000) == pytest.approx(played_out(holes))


def test_a_last_swap_by_hand():
    view = View.parse("K 5 Q / K 5 ? | A 2 3 / 4 6 7; pile 9; held 10; closed 2")
    seen = 0 + 5 + 10 + 0 + 5 + 1 - 2 + 3 + 4 + 6 + 7 + 9 + 10
    mean = (4 * (1 - 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 30) - seen) / 39
    keep = 10 + mean - 20 * 3 / 39  # three of the 39 unseen cards pair the queen
    losses = {str(move): loss for move, loss, _ in analyse(view)}
    assert losses["swap 3"] == pytest.approx(0)  # as many pair the 10
    assert losses["swap 6"] == pytest.approx(20 - keep)
    assert losses["swap 2"] == pytest.approx(15)


def test_too_many_cases_or_more_turns_to_come_give_an_estimate():
    rules = replace(SIX_CARD, closer_penalty=5)
    hidden = "K 5 ? / ? ? ? | A 2 3 / 4 6 7"
    assert not Analysis(View.parse(f"{hidden}; pile 9; closed 2", rules)).exact
    assert Analysis(View.parse(f"{hidden}; pile 9; closed 2")).exact
    three = "K 5 ? / ? ? ? | 8 8 ? / ? ? ? | A 2 3 / 4 6 7; pile 9; closed 3"
    assert not Analysis(View.parse(three)).exact


def test_the_last_snap_of_a_hole_by_hand():
    game = View.parse("? ? / (6S) (10C) | ? ? / ? ?; held 8H; closed 2", "cambio")
    hole = play(game.sample(random.Random(0)), "swap 3")
    losses = {str(move): loss for move, loss, _ in analyse(hole.view(1))}
    # The pack adds up to 346. A 6, an 8 and a 10 are in sight, and three of the other 51 are 6s.
    unseen = 346 - 24
    assert losses["pass"] == 0
    assert losses["snap 1 3"] == pytest.approx(unseen / 51)
    penalties = (48 * unseen - (unseen - 18)) / 50
    assert losses["snap 1 1"] == pytest.approx((penalties - 18) / 51)


def test_a_snap_with_turns_still_to_come_is_an_estimate():
    game = View.parse("? ? / (6S) (10C) | ? ? / ? ?; held 8H", "cambio")
    assert not Analysis(play(game.sample(random.Random(0)), "swap 3").view(1)).exact
