from statistics import fmean, stdev

import pytest

from golfcli import GolfError, Move, View, load_rules
from golfcli.bots.master.rollouts import rollouts
from golfcli.game.moves import DISCARD

OPEN = View.parse("A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 5")


def test_a_rollout_depends_only_on_its_seed_and_number():
    moves = OPEN.legal[:2]
    whole = rollouts(OPEN, moves, "seed", range(6))
    assert rollouts(OPEN, moves[1:], "seed", range(4, 6)) == {moves[1]: whole[moves[1]][4:]}
    assert rollouts(OPEN, moves, "other", range(6)) != whole


def test_every_move_gets_the_same_cards():
    """On the last turn, with the hidden card left alone, one swap is always 3 points better."""
    view = View.parse("10 7 ? / K K A | A 3 4 / K 2 6; pile Q; held 2; closed 2")
    found = rollouts(view, [Move("swap", 1), Move("swap", 2)], "seed", range(100))
    assert {first - second for first, second in zip(*found.values(), strict=True)} == {3}
    assert len(set(found[Move("swap", 1)])) > 5


def test_the_mean_is_the_margin_over_the_unseen_cards():
    view = View.parse("K K ? / K K A | A 3 4 / 5 2 6; pile Q; held J; closed 2")
    # 39 cards are unseen. Two of them are aces, which would pair and save 2.
    seen, rival = 1 + 17 + 10 + 10, 17
    hidden = (4 * (1 - 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 30) - seen) / 39
    exact = rival - (1 + hidden - 2 * 2 / 39)
    (found,) = rollouts(view, [DISCARD], "seed", range(1000)).values()
    assert fmean(found) == pytest.approx(exact, abs=3 * stdev(found) / 1000**0.5)


@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        ("cambio", []),
        ("cabo", []),
        ("four-card", ["ending=all-up", "flip_turn=true"]),
    ],
)
def test_every_legal_move_can_be_played_out(preset, settings):
    view = View.parse("(3) (9) / ? ? | ? ? / ? ?; pile 6; held 7", load_rules(preset, settings))
    found = rollouts(view, view.legal, "seed", range(2))
    assert {move: len(margins) for move, margins in found.items()} == dict.fromkeys(view.legal, 2)


def test_an_illegal_move_is_refused():
    with pytest.raises(GolfError):
        rollouts(OPEN, [Move("draw")], "seed", range(1))
