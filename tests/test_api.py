"""Games in Python."""

import copy
import doctest
import gzip
import inspect
import json
import pickle
import random
import runpy
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

import golfcli
from golfcli import (
    Bot,
    Game,
    GolfError,
    Move,
    Rules,
    audit,
    load_rules,
    play_game,
    rank_of,
    read_log,
    receipt,
    render,
    score_hand,
)
from golfcli.game.cards import RANKS
from golfcli.game.presets import PRESETS
from golfcli.logs.models import Forfeit
from tests.strategies import random_move, seeds, tables
from tests.support import FAULTY, ROOT, V1, VALID, bot_log


def finished(game, seed):
    rng = random.Random(seed)
    while not game.over:
        game.play(random_move(game, rng))
    return game.log()


@pytest.mark.parametrize("name", golfcli.__all__)
def test_the_examples_in_public_docstrings_run(name):
    public, runner = getattr(golfcli, name), doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert ">>> " in inspect.getdoc(public)
    for example in doctest.DocTestFinder().find(public):
        assert runner.run(example).failed == 0


@given(tables(), seeds)
def test_a_copy_a_pickle_and_a_log_go_on_exactly_as_the_game_would(table, seed):
    rng = random.Random(seed)
    game = Game(*table, seed=seed) if rng.random() < 0.7 else Game(*table, decks=[])
    for _ in range(rng.choice((0, 5, 40, 150))):
        if not game.over:
            game.play(random_move(game, rng))
    twins = [
        game.copy(),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game)),
        Game.from_log(game.log()),
    ]
    finished(game.copy(), "other moves")
    expected = finished(game, seed)
    assert audit(expected) == []
    assert [finished(twin, seed) for twin in twins] == [expected] * 4


@pytest.mark.parametrize("path", sorted(VALID.glob("*.json")), ids=lambda path: path.stem)
def test_a_stored_game_comes_back_whole_and_its_positions_replay_it(path):
    log = read_log(path)
    game = Game.from_log(log)
    assert (list(game.totals), game.winners) == (log.totals, log.winners)
    if log.status != "unfinished":
        assert (game.over, game.seat, game.legal) == (True, None, ())
        assert receipt(game.log()) == receipt(log)
    logged = [(move["seat"], Move.from_json(move)) for hole in log.holes for move in hole.moves]
    assert [(view.seat, move) for view, move in log.positions() if move in view.legal] == logged


@pytest.mark.parametrize("name", ["g.json", "g.json.gz", "g.jsonl", "G.JSONL.GZ"])
def test_a_saved_file_is_what_its_name_says(tmp_path, name):
    game = Game(seed="1")
    game.save(tmp_path / name)
    with (gzip.open if name.lower().endswith(".gz") else open)(tmp_path / name, "rt") as file:
        text = file.read()
    assert json.loads(text) == game.log().to_json()
    assert (text.count("\n") == 1) == ("jsonl" in name.lower())


@pytest.mark.parametrize("name", ["game.json", "game.jsonl"])
def test_half_a_surrogate_pair_in_meta_is_saved(tmp_path, name):
    log = Game(seed="1").log()
    log.meta = {"note": "\ud800"}
    Game.from_log(log).save(tmp_path / name)
    assert read_log(tmp_path / name).meta == log.meta


def test_a_saved_game_resumes_at_the_table(run, tmp_path):
    game = Game.from_log(read_log(V1 / "saved-game.json"))
    game.play(game.legal[0])
    game.save(tmp_path / "game.json")
    assert run("audit", tmp_path / "game.json").exit_code == 0
    assert Game.from_log(read_log(tmp_path / "game.json")).view() == game.view()


def test_a_game_that_was_forfeited_between_two_holes_deals_no_more():
    log = bot_log(PRESETS["six-card"])
    log.holes, log.totals = log.holes[:1], log.scores_by_hole[0]
    log.status, log.forfeit, log.winners = "forfeit", Forfeit(seat=2, reason="crash"), [1]
    assert receipt(Game.from_log(log).log()) == receipt(log)


def test_a_log_that_fails_its_audit_is_refused():
    log = read_log(FAULTY / "flip-skipped.json")
    with pytest.raises(GolfError, match="fails its audit"):
        Game.from_log(log)
    with pytest.raises(GolfError, match="cannot be replayed"):
        list(log.positions())


def test_stacked_cards_are_dealt_in_turn_and_the_pack_supplies_the_rest():
    game = Game(decks=[["K", "2h", "KS"]])
    for move in ("flip 1", "flip 2", "Flip 1"):
        game.play(move)
    assert [grid[:2] for grid in game.view().grids] == [("KH", "KS"), ("2H", "??")]
    log = game.log()
    assert (log.deal, sorted(log.holes[0].deck)) == (None, sorted(PRESETS["six-card"].pack))


@pytest.mark.parametrize("move", ["draw", "flip 7", "flip", "flop 1", "", 3, None, Move("flip", 0)])
def test_a_bad_move_changes_nothing(move):
    game = Game(seed="1")
    before = game.log()
    with pytest.raises(GolfError):
        game.play(move)
    assert game.log() == before


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: Game("six-crad"), "did you mean"),
        (lambda: Game(7), "rules"),
        (lambda: Game(replace(PRESETS["six-card"], opening_cards=9)), "opening"),
        (lambda: Game(players=1), "players"),
        (lambda: Game(players="Ann"), "list of names"),
        (lambda: Game(players=["Ann", "\x1b[2J"]), "name"),
        (lambda: Game(seed=[1]), "text or a whole number"),
        (lambda: Game(seed="1", decks=[]), "one or the other"),
        (lambda: Game(decks=["KS", "KH"]), "for each hole"),
        (lambda: Game(decks=[["KS", "KS"]]), "deck 1, card 2"),
        (lambda: Game(decks=[["ZZ"]]), "not a card"),
        (lambda: Game().view(3), "no seat"),
        (lambda: Game().view(1.0), "no seat"),
        (lambda: Game().save(None), "path"),
        (lambda: Game().save("a\0b"), "path"),
        (lambda: Game().save("\ud800"), "path"),
        (lambda: Game.from_log("game.json"), "from_log takes a Log"),
        (lambda: Game(Rules(rows="2")), "rows"),
        (lambda: Game(Rules(holes=1.5)), "holes"),
        (lambda: Game(Rules(values=None)), "values"),
        (lambda: Game(Rules(powers={"7": "peek"})), "look-own"),
        (lambda: score_hand(Rules(rows="2"), ["A"] * 6), "rows"),
        (lambda: score_hand(Rules(columns=3.0), ["A"] * 6), "columns"),
        (lambda: score_hand(Rules(columns=None), []), "columns"),
        (lambda: score_hand(Rules(values=None), ["A"] * 6), "values"),
        (lambda: score_hand(Rules(values={"A": 1}), ["A"] * 6), "no points for 2"),
        (lambda: score_hand(Rules(values=dict.fromkeys(RANKS, "1")), RANKS[:6]), "values"),
        (lambda: score_hand(Rules(match_values=[1]), ["A"] * 6), "match_values"),
        (lambda: load_rules("cabo", "holes=2"), "list of KEY=VALUE"),
        (lambda: load_rules("cabo", [2]), "list of KEY=VALUE"),
        (lambda: audit(Game().log(), rules=Rules(values=None)), "values"),
        (lambda: Game().play(Move([1])), "kind as text"),
        (lambda: Game().play(Move("flip", [1])), "slot as a number"),
        (lambda: Game().play(Move("flip", 1, {})), "slot as a number"),
        (lambda: receipt(Game()), "takes a Log"),
        (lambda: rank_of(None), "not a card"),
        (lambda: rank_of(""), "not a card"),
        (lambda: rank_of("x"), "^'x' is not a card"),
        (lambda: rank_of("1S"), "not a card"),
        (lambda: rank_of(["KS"]), "not a card"),
        (lambda: play_game(["basic", lambda view: Move("flip", 1.0)]), "already face up"),
        (lambda: score_hand(PRESETS["six-card"], [["K"]] * 6), "slot 1"),
        (lambda: play_game("basic"), "list"),
        (lambda: play_game(["basic"]), "players"),
        (lambda: play_game(["basic", "basil"]), "not a built-in"),
        (lambda: play_game(["basic", 3]), "not a bot"),
        (lambda: play_game(["basic", lambda view: Move("draw")]), "seat 2 must"),
        (lambda: play_game([Bot()] * 2), "only one seat"),
        (lambda: render(Game()), "takes a View"),
        (lambda: render(Game().view(), ["A", "B", "C"]), "2 names"),
    ],
)
def test_bad_input_raises_golf_error(call, reason):
    with pytest.raises(GolfError, match=reason):
        call()


def test_an_onlooker_is_not_given_a_players_grid_as_their_own():
    assert Game().view(0).grid == ()


def test_the_number_of_players_may_come_from_numpy():
    assert Game(players=np.int64(3)).totals == (0, 0, 0)


def test_play_game_plays_the_game_that_the_same_seed_gives_anywhere():
    log = play_game(["basic", "basic"], "cambio", seed=42)
    assert log == bot_log(PRESETS["cambio"], seed="42")


@pytest.mark.parametrize("name", PRESETS)
def test_the_monte_carlo_example_plays_every_preset(name):
    example = runpy.run_path(str(ROOT / "examples" / "monte_carlo.py"))["choose"]
    example.__globals__["SAMPLES"] = 1
    log = play_game([example, "random"], replace(PRESETS[name], holes=1, turn_limit=4), seed="1")
    assert (log.status, audit(log)) == ("finished", [])


def test_the_monte_carlo_example_finds_a_winning_last_turn():
    choose = runpy.run_path(str(ROOT / "examples" / "monte_carlo.py"))["choose"]
    view = golfcli.View.parse("Q 3 4 / J 3 4 | A 8 5 / A 8 5; pile 6; taken Q; closed 2")
    assert choose(view) == Move("swap", 4)
