import json
import re

import pytest

from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from golfcli.logs.models import Player
from golfcli.logs.writer import build_log
from tests.logs.test_joint import HONEST, as_seat_2_saved_it
from tests.support import FAULTY, V1, VALID, play, saved, stacked_hole, stored

SIX_CARD = VALID / "six-card.json"


def cards_in(text):
    return set(re.findall(r"\b(?:10|[2-9AJQK])[SHDC]\b", text))


@pytest.mark.parametrize("path", sorted(VALID.iterdir()), ids=lambda path: path.stem)
def test_every_honest_log_replays(run, path):
    shown = run("replay", path).stdout
    scored = [hole for hole in stored(path.stem)["holes"] if hole["result"]]
    assert shown.count(" is over. ") == len(scored)


@pytest.mark.parametrize("mode", [[], ["--spoken"]], ids=["plain", "spoken"])
def test_a_hole_with_powers_from_one_seat(run, mode, snapshot):
    assert run("replay", V1 / "logs" / "cambio.json", "--seat", 1, *mode).stdout == snapshot


def test_one_hole_that_seat_2_opens(run):
    shown = run("replay", SIX_CARD, "--hole", 2).stdout
    assert "Hole 1 " not in shown
    assert "Player 2 plays first." in shown
    assert re.search(r"1-2  Player 2 turned up", shown)


def test_a_seat_sees_its_own_peeks_and_not_its_rivals(run):
    moves = stored("four-card")["holes"][0]["moves"]
    peeks = [f"peeked at [{moves[at]['card']}]" for at in (0, 2)]
    for options, seen in (("--seat=1", [1, 0]), ("--seat=2", [0, 1]), ("--reveal", [1, 1])):
        shown = run("replay", VALID / "four-card.json", "--hole", 1, options).stdout
        assert [shown.count(peek) for peek in peeks] == seen


def test_an_unfinished_game_keeps_its_seed_and_hidden_cards_unless_asked(run):
    path, log = VALID / "unfinished.json", stored("unfinished")
    hole, options = log["holes"][-1], ["--hole", len(log["holes"])]
    played = {move["card"] for move in hole["moves"] if move["move"] != "draw"}
    hidden = set(hole["deck"][:12]) - played
    assert hidden
    assert not hidden & cards_in(run("replay", path, *options).stdout)
    assert hidden <= cards_in(run("replay", path, *options, "--reveal").stdout)
    assert "Seed" not in run("replay", path).stdout


def test_stepping_forward_and_back(run):
    keys = "b\n\nn\nb\nhole 2 move 5\nmove 999\nwhat\nq\nn"
    _, start, first, second, back, jump, too_far, unknown, end = run(
        "replay", SIX_CARD, "--step", stdin=keys
    ).stdout.split("> ")
    assert "That is the start" in start
    assert "Hole 1, move 1:" in first
    assert "Hole 1, move 2:" in second
    assert back.removeprefix("b") == first
    assert "Hole 2, move 5: Player 2" in jump
    assert f"moves 1 to {len(stored('six-card')['holes'][1]['moves'])}" in too_far
    assert "'what'?" in unknown
    assert end == "q\n"


def test_stepping_shows_a_holes_scores_only_once_it_is_over(run):
    keys = f"s\nmove {len(stored('six-card')['holes'][0]['moves'])}\ns"
    _, before, _, after, _ = run("replay", SIX_CARD, "--step", stdin=keys).stdout.split("> ")
    assert re.search("Hole +Total", before)
    assert re.search("Hole +1 +Total", after)


def test_a_dishonest_log_is_not_replayed(run):
    result = run("replay", FAULTY / "other-card-drawn.json", code=1)
    assert (result.stdout, "hole 2, move 5" in result.stderr) == ("", True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--hole 99", "no hole 99"),
        ("--seat 3", "no seat 3"),
        ("--coach", "add --html"),
        ("--html - --step", "leave out --step"),
    ],
)
def test_wrong_usage(run, options, words):
    assert words in run("replay", SIX_CARD, *options.split(), code=2).stderr


def test_a_card_that_this_machine_never_saw_is_just_a_card(run, tmp_path):
    save = saved(tmp_path / "save.json", as_seat_2_saved_it(json.loads(HONEST.read_text())))
    for viewer in ("--reveal", "--seat=1"):
        shown = run("replay", save, viewer).stdout
        assert "drew a card" in shown
        assert "??" not in shown
        assert "Every card is showing" not in shown


@pytest.mark.parametrize(
    ("card", "told"),
    [("7S", "chose not to look at a card."), ("JS", "chose not to exchange cards.")],
)
def test_passing_on_a_power_says_what_was_passed_up(run, tmp_path, card, told):
    rules = PRESETS["cambio"]
    deck = stacked_hole(rules, "AS 2S 3S 4S", "AH 2H 3H 4H", then=card).deck
    game = GameState(rules, 2, lambda *_: deck)
    play(game.hole_in_play(), "peek 1, peek 2, peek 1, peek 2, draw, discard, pass")
    log = build_log(game, [Player(name=name, bot=None) for name in ("Ann", "Bob")], None)
    assert f"Ann {told}" in run("replay", saved(tmp_path / "game.json", log.to_json())).stdout
