"""Each file in examples/rules plays the game that its comment promises."""

from itertools import accumulate

import pytest

from golfcli import audit, load_rules
from golfcli.game.result import score_hole
from golfcli.game.scoring import score_hand
from tests.support import ROOT, bot_log, play, stacked_hole

FOLDER = ROOT / "examples" / "rules"


def example(name):
    return load_rules(FOLDER / f"{name}.yaml")


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_a_game_by_it_passes_the_audit(path):
    log = bot_log(load_rules(path), ("basic", "random"))
    assert (log.rules.name, log.status, audit(log)) == (path.stem, "finished", [])


def test_lucky_jokers():
    rules = example("lucky-jokers")
    assert score_hand(rules, ["JK", "8", "2", "JK", "8", "2", "JK", "8", "K"]).columns == (-9, 0, 4)
    opening = bot_log(rules, ("random", "random")).holes[0].moves[:7]
    assert [move["seat"] for move in opening if move["move"] == "flip"] == [1, 1, 1, 2, 2, 2]


def test_eighteen_holes_with_no_flip_after_a_discard_and_no_last_turns():
    rules = example("eighteen-holes")
    hole = play(stacked_hole(rules, "", ""), "flip 1, flip 2, flip 1, flip 2, draw, discard")
    assert (hole.seat, hole.phase) == (2, "turn")
    holes = bot_log(rules, ("random", "random")).holes
    assert len(holes) == 18
    assert all(hole.moves[-1]["seat"] == hole.result["closed_by"] for hole in holes)


@pytest.mark.parametrize(("last", "scores"), [("4", (8, 9)), ("5", (19, 9)), ("6", (20, 9))])
def test_a_knocker_who_is_not_strictly_lowest_adds_ten(last, scores):
    layouts = [("A", "3", "K", last), ("A", "3", "K", "5")]
    assert score_hole(example("knockers-penalty"), layouts, "knock", 1, (0, 0)).scores == scores


def test_play_stops_with_the_first_total_of_100():
    log = bot_log(example("to-100"))
    by_seat = zip(*(hole.result["scores"] for hole in log.holes), strict=True)
    *earlier, last = map(max, zip(*map(accumulate, by_seat), strict=True))
    assert max(earlier) < 100 <= last
    assert log.rules.holes == 100


def test_red_kings_count_minus_one_and_only_black_ones_have_a_power():
    rules = example("red-kings")
    assert score_hand(rules, ["KH", "KS", "KD", "KC"]).columns == (-2, 20)
    for king, phase in {"KH": "snap", "KD": "snap", "KS": "look", "KC": "look"}.items():
        hole = stacked_hole(rules, "2S 3S 4S 5S", "2H 3H 4H 5H", then=king)
        assert {move.slot for move in hole.legal} == {3, 4}
        assert play(hole, "peek 3, peek 4, peek 3, peek 4, draw, discard").phase == phase
