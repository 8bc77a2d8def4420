"""Logs of joint deals, and logs with cards that are not known."""

import json
import pickle
from copy import deepcopy

import pytest

import golfcli
from golfcli.coach.review import review_game
from golfcli.game.presets import PRESETS
from golfcli.logs.audit import audit
from golfcli.logs.models import Log
from golfcli.logs.reader import read_log
from golfcli.logs.receipt import receipt
from tests.support import FIXTURES, saved

JOINT = FIXTURES / "conformance" / "joint"
EXPECTED = json.loads((JOINT / "expected.json").read_text())
HONEST = JOINT / "two-machines.json"


def found(stored):
    return [(it.kind, it.hole, it.move) for it in audit(Log.model_validate(stored))]


@pytest.fixture
def stored():
    return json.loads(HONEST.read_text())


def with_undrawn_cards_unknown(stored):
    """Nobody sees the cards after the 12 dealt, the first discard and those drawn."""
    stored = deepcopy(stored)
    for hole in stored["holes"]:
        seen = 13 + sum(move["move"] == "draw" for move in hole["moves"])
        hole["deck"][seen:] = ["??"] * (52 - seen)
    return stored


def stopped_after(stored, moves):
    hole = stored["holes"][0] | {"moves": stored["holes"][0]["moves"][:moves], "result": None}
    return stored | {"holes": [hole], "status": "unfinished", "totals": [0, 0], "winners": []}


def as_seat_2_saved_it(stored):
    """Seat 1 has just drawn the 14th card, and five cards are face up."""
    stored = stopped_after(stored, 5)
    hole = stored["holes"][0]
    seen = {move["card"] for move in hole["moves"][:4]} | {hole["deck"][12]}
    hole["deck"] = [card if card in seen else "??" for card in hole["deck"]]
    hole["moves"][4]["card"] = "??"
    stored["deal"]["shares"][0]["seed"] = None
    return stored


@pytest.mark.parametrize("name", EXPECTED)
def test_each_conformance_case(name):
    log, expected = read_log(JOINT / f"{name}.json"), EXPECTED[name]
    if "receipt" in expected:
        assert (audit(log), receipt(log)) == ([], expected["receipt"])
    else:
        assert audit(log)[0][:3] == (expected["kind"], expected["hole"], expected["move"])


def test_verify_warns_that_a_revealed_seed_can_be_used_in_another_log(run, stored):
    kept = ["verify", HONEST, "--commitment", stored["deal"]["shares"][1]["commitment"]]
    warning = "could make another log with it"
    assert warning in " ".join(run(*kept).output.split())
    with_receipt = run(*kept, "--receipt", receipt(read_log(HONEST))).output
    assert warning not in " ".join(with_receipt.split())


def test_verify_takes_the_commitment_of_any_share(run, stored):
    for share in stored["deal"]["shares"]:
        shown = run("verify", HONEST, "--commitment", share["commitment"]).output
        assert "nobody could choose the cards" in " ".join(shown.split())
    assert (
        "None of the log's shares" in run("verify", HONEST, "--commitment", "0" * 64, code=1).output
    )
    run("verify", HONEST, "--cut", "heron", code=1)


def test_a_game_from_a_joint_log_has_the_same_log():
    log = read_log(HONEST)
    assert receipt(golfcli.Game.from_log(log).log()) == receipt(log)


@pytest.mark.parametrize("kind", ["finished", "saved"])
def test_other_commands_read_it(run, tmp_path, stored, kind):
    path = HONEST if kind == "finished" else saved(tmp_path / "s.json", as_seat_2_saved_it(stored))
    for args in (["replay"], ["replay", "--reveal"], ["replay", "--seat", 1, "--spoken"]):
        assert "Hole 1" in run(*args, path).output
    run("replay", path, "--html", tmp_path / "page.html")
    run("review", path)
    run("export", path, "--by", "move")


def test_one_machines_save_passes_its_audit_but_is_not_verified(run, tmp_path, stored):
    path = saved(tmp_path / "save.json", as_seat_2_saved_it(stored))
    assert "not every machine's seed is revealed" in run("audit", path).output
    assert json.loads(run("audit", path, "--json").output)["seeded"] is False
    assert "Not verified" in run("verify", path, code=1).output
    assert "golfcli join --resume" in run("play", "--resume", path, code=2).output


def test_a_game_has_no_winner_until_every_seed_is_revealed(stored):
    stored["deal"]["shares"][1]["seed"] = None
    assert found(stored) == [("commitment", None, None)]
    assert found(stored | {"status": "unfinished"}) == [("outcome", None, None)]
    assert found(stored | {"status": "unfinished", "winners": []}) == []


def test_unseen_cards_may_be_unknown_only_without_a_seed_or_before_the_end(stored):
    unknown = with_undrawn_cards_unknown(stored)
    assert found(unknown | {"deal": None}) == []
    assert found(stopped_after(unknown, 9)) == []
    assert found(unknown) == [("deck", 1, None), ("deck", 2, None)]


def test_the_known_cards_must_still_be_right(stored):
    unknown = stopped_after(with_undrawn_cards_unknown(stored), 0)
    deck = unknown["holes"][0]["deck"]
    deck[0], deck[1] = deck[1], deck[0]
    assert found(unknown) == [("deck", 1, None)]
    assert found(unknown | {"deal": None}) == []
    deck[-1] = deck[0]
    assert found(unknown | {"deal": None}) == [("deck", 1, None)]
    deck[-1:] = ["??", "??"]
    assert found(unknown | {"deal": None}) == [("deck", 1, None)]


@pytest.mark.parametrize("deal", ["kept", None])
@pytest.mark.parametrize("move", [1, 5], ids=["a flip", "a draw"])
@pytest.mark.parametrize(
    "places", [{"deck"}, {"move"}, {"deck", "move"}], ids=lambda it: "+".join(sorted(it))
)
def test_a_card_that_a_move_shows_cannot_be_unknown(stored, deal, move, places):
    stored = stopped_after(stored, 5) | ({} if deal else {"deal": None})
    hole = stored["holes"][0]
    if "deck" in places:
        hole["deck"][hole["deck"].index(hole["moves"][move - 1]["card"])] = "??"
    if "move" in places:
        hole["moves"][move - 1]["card"] = "??"
    assert found(stored) == [("card", 1, move)]


def test_nor_can_a_public_card_in_one_machines_save(stored):
    stored = as_seat_2_saved_it(stored)
    stored["holes"][0]["deck"][12] = "??"
    assert found(stored) == [("card", 1, None)]


def test_unknown_cards_change_nothing_in_a_review(stored):
    whole = review_game(Log.model_validate(stored))
    unknown = review_game(Log.model_validate(with_undrawn_cards_unknown(stored) | {"deal": None}))
    assert [it.luck for it in unknown.accounts] == pytest.approx([it.luck for it in whole.accounts])


@pytest.mark.parametrize("seed", ["42", None])
def test_a_game_with_unknown_cards_can_be_played_on(seed):
    rules = PRESETS["six-card"]
    stored = golfcli.Game(rules, seed="42").log().to_json() | ({} if seed else {"deal": None})
    real_deck = list(stored["holes"][0]["deck"])
    stored["holes"][0]["deck"] = ["??"] * 12 + [real_deck[12]] + ["??"] * 39
    game = pickle.loads(pickle.dumps(golfcli.Game.from_log(Log.model_validate(stored))))
    while not game.over:
        game.play(game.legal[-1] if game.view().phase == "place" else game.legal[0])
    assert audit(game.log()) == []
    assert seed is None or game.log().holes[0].deck == real_deck


def test_a_save_cannot_name_a_drawn_card_that_its_deck_does_not_know(stored):
    save = as_seat_2_saved_it(stored)
    save["holes"][0]["moves"][4]["card"] = "AS"
    assert found(save) == [("card", 1, 5)]


def test_a_joint_deal_has_at_least_two_shares(run, tmp_path, stored):
    del stored["deal"]["shares"][1:]
    assert "the least is 2" in run("audit", saved(tmp_path / "g.json", stored), code=2).output
