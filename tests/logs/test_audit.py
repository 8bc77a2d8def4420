"""Faults that the conformance cases do not have, each with all of its findings."""

from dataclasses import replace

import pytest

from golfcli import audit, load_rules
from golfcli.game.presets import PRESETS
from golfcli.logs.reader import log_from_json
from tests.logs.mutations import with_value
from tests.support import bot_log, stored

TWO_HOLES = bot_log(replace(PRESETS["six-card"], holes=2)).to_json()
NINE_HOLES = bot_log(PRESETS["six-card"]).to_json()
CABO = bot_log(replace(PRESETS["cabo"], holes=3)).to_json()
FORFEIT, UNFINISHED = stored("forfeit"), stored("unfinished")
RESULT = ("holes", 0, "result")


def findings(plain, path, *new, **options):
    return audit(log_from_json(with_value(plain, path, *new)), **options)


def forfeited(plain, seat):
    forfeit = {"seat": seat, "reason": "crash"}
    return log_from_json(plain | {"status": "forfeit", "forfeit": forfeit, "winners": [3 - seat]})


def places(found):
    return [finding[:3] for finding in found]


@pytest.mark.parametrize(
    ("path", "value", "kinds", "words"),
    [
        ((*RESULT, "end"), "limit", ["score"], "recorded as 'limit', but it was 'out'"),
        ((*RESULT, "closed_by"), None, ["score"], "nobody is recorded as closing the hole"),
        ((*RESULT, "closed_by"), 3, ["score"], "seat 3 is recorded as closing"),
        ((*RESULT, "closed_by"), 0, ["score"], "seat 0 is recorded as closing"),
        ((*RESULT, "layouts"), [], ["score"], "0 layouts for 2 players"),
        ((*RESULT, "layouts", 1), [None, "7H"], ["score"], "Player 2's layout is recorded as - 7H"),
        ((*RESULT, "scores"), [1], ["score"], "1 score for 2 players"),
        ((*RESULT, "scores", 1), 99, ["score", "outcome"], "Player 2's score is recorded as 99"),
        (
            (*RESULT, "adjustments"),
            [{"seat": 2, "reason": "closer-bonus", "points": -5}],
            ["score"],
            "recorded as closer-bonus -5 for Player 2, but none is due",
        ),
        (("holes", 1, "first"), 1, ["illegal"], "Player 1 is recorded as first, but Player 2"),
        (("holes", 0, "moves", 0, "seat"), 9, ["illegal"], "by seat 9, but Player 1"),
        (("holes", 0, "deck"), [], ["deck"], "among others"),
        (("status",), "unfinished", ["outcome"], "2 of 2 holes scored the game is finished"),
        (("totals",), [1], ["outcome"], "1 total for 2 players"),
        (("winners",), [], ["outcome"], "recorded for nobody"),
        (("winners",), [7], ["outcome"], "recorded for seat 7"),
        (("winners",), list(range(1, 99)), ["outcome"], "seat 19 and seat 20, but"),
        (("rules", "holes"), 1, ["outcome"], "the game ended before the last"),
        (("rules", "holes"), 3, ["outcome", "outcome"], "the game is not over"),
    ],
)
def test_one_lie_in_a_finished_game(path, value, kinds, words):
    found = findings(TWO_HOLES, path, value)
    assert [finding.kind for finding in found][: len(kinds)] == kinds
    assert len(found) <= len(kinds) + ("outcome" in kinds)
    assert words in found[0].message


def test_a_missing_result_is_a_finding_and_so_is_the_hole_after_it():
    found = findings(TWO_HOLES, RESULT, None)
    assert places(found)[:2] == [("score", 1, None), ("outcome", 1, None)]
    assert ("outcome", 2, None) not in places(findings(TWO_HOLES, ("holes", 1, "result"), None))


def test_a_fault_stops_its_own_hole_and_no_other():
    broken = with_value(TWO_HOLES, ("holes", 0, "moves", 2, "slot"), 9)
    broken = with_value(broken, (*RESULT, "end"), "limit")
    found = findings(broken, ("holes", 1, "result", "end"), "limit")
    assert places(found) == [("illegal", 1, 3), ("score", 2, None)]


def test_a_deck_out_of_order_is_still_played_through():
    *top, next_to_last, last = TWO_HOLES["holes"][0]["deck"]
    swapped = with_value(TWO_HOLES, ("holes", 0, "deck"), [*top, last, next_to_last])
    found = findings(swapped, (*RESULT, "end"), "limit")
    assert places(found) == [("deck", 1, None), ("score", 1, None)]
    assert "card 51 is the" in found[0].message


def test_where_the_winner_starts_another_seat_may_not():
    other = 3 - CABO["holes"][1]["first"]
    assert places(findings(CABO, ("holes", 1, "first"), other)) == [("illegal", 2, None)]


@pytest.mark.parametrize("first", [0, 3])
def test_after_a_lost_result_the_starter_need_only_be_a_seat(first):
    lost = with_value(CABO, RESULT, None)
    assert not [found for found in audit(log_from_json(lost)) if found.kind == "illegal"]
    assert ("illegal", 2, None) in places(findings(lost, ("holes", 1, "first"), first))


def test_a_game_may_not_go_on_past_its_target():
    target = max(CABO["holes"][0]["result"]["scores"])
    assert "ended before the last" in findings(CABO, ("rules", "target"), target)[0].message


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("forfeit",), None, "no forfeit is recorded"),
        (("status",), "unfinished", "a forfeit is recorded, but the status is unfinished"),
        (("forfeit", "seat"), 0, "no such seat"),
        (("forfeit", "seat"), len(FORFEIT["players"]) + 1, "no such seat"),
        (("players", FORFEIT["forfeit"]["seat"] - 1, "bot"), None, "only a bot can"),
        (("winners",), [FORFEIT["forfeit"]["seat"]], "it belongs to"),
    ],
)
def test_one_lie_about_a_forfeit(path, value, words):
    assert words in findings(FORFEIT, path, value)[0].message


@pytest.mark.parametrize("holes", range(9))
def test_between_holes_only_the_next_starter_can_forfeit(holes):
    played = NINE_HOLES["holes"][:holes]
    totals = [sum(hole["result"]["scores"][at] for hole in played) for at in (0, 1)]
    for seat in (1, 2):
        log = forfeited(NINE_HOLES | {"holes": played, "totals": totals}, seat)
        assert bool(audit(log)) == (seat != holes % 2 + 1)


@pytest.mark.parametrize(("moves", "to_move"), [(1, 1), (2, 2)])
def test_in_a_hole_only_the_seat_to_move_can_forfeit(moves, to_move):
    hole = TWO_HOLES["holes"][0]
    begun = {"holes": [hole | {"moves": hole["moves"][:moves], "result": None}], "totals": [0, 0]}
    for seat in (1, 2):
        assert bool(audit(forfeited(TWO_HOLES | begun, seat))) == (seat != to_move)


def test_a_game_that_reached_its_target_stays_over_even_if_the_total_falls_again():
    plain = with_value(NINE_HOLES, ("rules", "target"), 500)
    plain = with_value(plain, (*RESULT, "scores", 0), 500)
    found = findings(plain, ("holes", 1, "result", "scores", 0), -500)
    assert any("ended before the last" in finding.message for finding in found)


def test_too_many_holes_are_noticed_even_if_one_has_no_result():
    found = findings(with_value(TWO_HOLES, RESULT, None), ("rules", "holes"), 1)
    assert any("ended before the last" in finding.message for finding in found)


def test_a_move_after_the_end_by_the_seat_that_moved_last():
    moves = TWO_HOLES["holes"][0]["moves"]
    (found,) = findings(TWO_HOLES, ("holes", 0, "moves"), [*moves, moves[-1]])
    assert found.message.endswith("but the hole was over")


@pytest.mark.parametrize(
    ("hole", "kind", "named"), [(1, "draw", False), (1, "take", True), (0, "draw", True)]
)
def test_an_unfinished_games_finding_names_a_card_only_if_it_is_no_secret(hole, kind, named):
    plain = with_value(TWO_HOLES | {"status": "unfinished"}, ("holes", 1, "result"), None)
    at = [move["move"] for move in plain["holes"][hole]["moves"]].index(kind)
    found = findings(plain, ("holes", hole, "moves", at, "card"), plain["holes"][hole]["deck"][-1])
    assert (found[0].kind, "but the card was the" in found[0].message) == ("card", named)


def test_findings_keep_an_unfinished_games_cards_hidden_unless_asked():
    last = len(UNFINISHED["holes"]) - 1
    hole = UNFINISHED["holes"][last]
    for path, value in (
        (("holes", last, "deck"), [*hole["deck"][:-2], *hole["deck"][:-3:-1]]),
        (("holes", last, "moves", 0, "slot"), hole["moves"][0]["slot"] % 6 + 1),
    ):
        assert " of " not in findings(UNFINISHED, path, value)[0].message
        assert " of " in findings(UNFINISHED, path, value, reveal=True)[0].message


def test_with_rules_any_difference_but_the_name_is_a_finding():
    renamed = log_from_json(with_value(TWO_HOLES, ("rules", "name"), "ours"))
    assert audit(renamed, rules=load_rules("six-card", ["holes=2"])) == []
    (found,) = audit(renamed, rules=load_rules("six-card", ["values.K=-2"]))
    assert found.kind == "rules"
    assert found.message.endswith("values.K is 0, not -2; holes is 2, not 9")
