import random
from dataclasses import replace
from hashlib import sha256
from statistics import fmean

import numpy as np
import pytest

from golfcli import Game, View, builtin_bot, load_rules, play_game
from golfcli.bots.master.features import Describer
from golfcli.bots.master.network import PRECISION, WEIGHTS, Network
from golfcli.bots.master.search import PLAYING, QUICK, Search
from golfcli.bots.master.training import schedule
from golfcli.bots.master.training.learner import gradients, widened
from golfcli.bots.master.values import Values, nearest_preset, values_for
from golfcli.game.presets import PRESETS
from tests.support import move

FLIP_TURN = load_rules("six-card", ["swapped_in=down", "after_discard=nothing", "flip_turn=true"])


def choice(name, position, rules):
    return str(builtin_bot(name).choose(View.parse(position, rules)))


def best_margin(view):
    return max(values_for(view.rules).margins([view])[0].values())


def test_it_leaves_a_red_king_that_expert_takes():
    position = "(8S) (AH) / ? ? | ? ? / ? ?; pile KD"
    assert [choice(name, position, "cambio") for name in ("expert", "master")] == ["take", "draw"]


def test_it_takes_a_red_king_to_be_rid_of_the_other():
    """Swapping one king for the other and snapping it leaves neither."""
    assert choice("master", "(KH) (AH) / ? ? | ? ? / ? ?; pile KD", "cambio") == "take"


def test_it_calls_with_a_low_hand_in_cabo():
    position = "(0) (1) / (2) (1) | ? ? / ? ?; pile 9 8 12 7; turn 5; knows 2 2.1 2.2 2.3"
    assert choice("master", position, "cabo") == "knock"


def test_far_ahead_it_closes_and_does_not_wait_for_the_rival_to_be_doubled():
    grids = "4 -1 5 3 / 4 0 0 2 / -2 -1 -2 ? | 9 6 12 ? / 11 11 11 7 / ? 11 ? 8"
    assert choice("master", f"{grids}; pile 5; taken 1", "skyjo") == "swap 12"


def test_near_the_target_it_plays_for_the_game():
    """The seat leads the hole, but from 95 against 60 it has nearly lost the game."""
    grids = "4 -1 5 3 / 4 0 0 2 / -2 -1 -2 ? | 3 2 1 ? / 4 1 0 2 / ? 0 1 3"
    near = Search(View.parse(f"{grids}; pile 5; taken 1; hole 5; totals 95 60", "skyjo"), QUICK)
    early = Search(View.parse(f"{grids}; pile 5; taken 1; hole 2; totals 20 25", "skyjo"), QUICK)
    assert (near.plays_for_the_win, early.plays_for_the_win) == (True, False)
    assert near.worths[near.ranked[0]].chance < 0.25 < 0.5 < early.worths[early.ranked[0]].chance


@pytest.mark.parametrize("rival", ["master", "basic"])
def test_holes_end_by_going_out_where_a_flip_takes_a_turn(rival):
    log = play_game(["master", rival], replace(FLIP_TURN, holes=2), seed="1")
    assert [hole["result"]["end"] for hole in log.to_json()["holes"]] == ["out"] * 2


def test_search_values_a_draw_as_the_mean_over_the_cards_that_could_come():
    """The cards are counted here by suit, and drawn through the referee."""
    game = Game(seed="1")
    for slot in (1, 2, 1, 2):
        game.play(f"flip {slot}")
    view = game.view()
    top = [card for pair in zip(*game.view(1).grids, strict=True) for card in pair][:4]
    unseen = [card for card in view.rules.pack if card not in (*top, *view.discards)]
    margins = []
    for card in unseen:
        hidden = [other for other in unseen if other != card][:8]
        stacked = Game(decks=[[*top, *hidden, *view.discards, card]])
        for text in ("flip 1", "flip 2", "flip 1", "flip 2", "draw"):
            stacked.play(text)
        margins.append(best_margin(stacked.view()))
    assert Search(view, QUICK).worths[move("draw")].margin == pytest.approx(fmean(margins))


def test_search_counts_the_rivals_best_reply_against_the_seat():
    search = Search(View.parse("A 8 7 / 9 ? ? | 3 J ? / ? ? ?; pile 6; taken 4"), PLAYING)
    searched = [legal for legal, branches in search.root.branches.items() if len(branches) == 1]
    assert searched
    for legal in searched:
        ((_, reply),) = search.root.branches[legal]
        assert reply.situation.view().seat == 2
        assert search.worths[legal].margin == min(worth.margin for worth in reply.worths.values())
        assert search.worths[legal].margin == pytest.approx(
            -best_margin(reply.situation.view()), abs=1
        )


@pytest.mark.parametrize("preset", ["four-card", "cabo", "cambio"])
def test_a_knockers_hand_is_taken_to_be_low_but_a_sample_is_still_uniform(preset):
    pile = "10 9 8 7" if preset == "cabo" else "10S 9S 8S 7S"
    position = f"? ? / ? ? | ? ? / ? ?; pile {pile}; turn 14; closed 2; knows 2 2.1 2.2 2.3 2.4"
    view, rng = View.parse(position, preset), random.Random(1)
    situation = values_for(view.rules).situation(view)

    def mean_hand(deal):
        return fmean(sum(map(view.rules.points.get, deal().view(2).grid)) for _ in range(200))

    assert mean_hand(lambda: situation.dealt(rng)) < 0.6 * mean_hand(lambda: view.sample(rng))


def test_house_rules_keep_a_network_unless_they_change_the_game():
    def preset(name, *changes):
        return nearest_preset(load_rules(name, changes))

    assert [preset(name) for name in PRESETS] == list(PRESETS)
    assert preset("six-card", "values.J=11") == "six-card"
    assert preset("skyjo", "target=50", "values.12=15") == "skyjo"
    assert preset("cambio", "values.KH=26") == "cambio"
    black_kings_high = ("values.KS=13", "values.KC=13", "values.KH=-1", "values.KD=-1")
    assert preset("cambio", *black_kings_high) == "cambio"
    assert preset("nine-card", "values.J=20", "values.Q=20") is None
    assert preset("six-card", "values.K=99") is None
    assert preset("six-card", "rows=4") is None


def test_every_preset_has_weights_that_are_small_and_exact_in_doubles():
    assert {path.stem for path in WEIGHTS.glob("*.npz")} == set(PRESETS)
    assert sum(path.stat().st_size for path in WEIGHTS.parent.parent.rglob("*.npz")) < 5_000_000
    for path in WEIGHTS.glob("*.npz"):
        net, largest_input = Network.load(path), 64
        first = largest_input * (abs(net.view).sum(0) + abs(net.move).sum(0))
        second = first @ abs(net.hidden) + abs(net.hidden_bias)
        output = second @ abs(net.output) + abs(net.output_bias)
        assert max(second.max() * 64 * PRECISION**2, output.max() * 2**16 * PRECISION) < 2**53


@pytest.mark.parametrize("preset", ["skyjo", "cambio", "cabo", "play-nine"])
def test_a_value_does_not_depend_on_the_other_views_in_its_batch(preset):
    log = play_game(["basic", "random", "basic"], load_rules(preset, ["holes=1"]), seed="1")
    views, values = [view for view, _ in log.positions()][:60], values_for(log.rules)
    assert values.margins(views) == [values.margins([view])[0] for view in views]


def test_the_gradients_are_those_of_the_error():
    rng = np.random.default_rng(1)
    shapes = (3, 4), (2, 4), (4, 3), (3,), (3, 3), (3,)
    network, rows = Network(*map(rng.standard_normal, shapes)), rng.standard_normal((5, 8))

    def error():
        second = network.activations(rows[:, :3] @ network.view, rows[:, 3:5])[1]
        output = second @ network.output + network.output_bias
        return ((output - rows[:, 5:]) ** 2 @ [1, 0.05, 0.1]).mean() / 2

    for layer, gradient in zip(network, gradients(network, rows), strict=True):
        before = error()
        layer.flat[1] += 1e-6
        assert (error() - before) / 1e-6 == pytest.approx(gradient.flat[1], abs=1e-3)


def test_a_widened_network_starts_with_the_same_predictions():
    view, network = (
        View.parse("(3) (9) / ? ? | ? ? / ? ?; held 5", "cabo"),
        Network.load(WEIGHTS / "cabo.npz"),
    )
    features, wide = (
        Describer(view.rules).describe([view]),
        widened(network, np.random.default_rng(0)),
    )
    assert wide.hidden.size == 4 * network.hidden.size
    assert wide.predict(features) == pytest.approx(network.predict(features))


def test_training_learns_and_goes_on_from_its_checkpoint(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(schedule, "STEPS", 12)
    course, rules = schedule.Course("six-card", 17, rate=3e-3, tables=(2,)), PRESETS["six-card"]
    save = schedule._save
    with monkeypatch.context() as stopping:
        stopping.setattr(schedule, "print", lambda *_, **__: 1 / 0, raising=False)
        with pytest.raises(ZeroDivisionError):
            schedule.train(course, "seed", tmp_path)
    rounds = []
    monkeypatch.setattr(schedule, "_save", lambda *a, **k: (rounds.append(k), save(*a, **k)))
    schedule.train(course, "seed", tmp_path)
    assert rounds == [{"rounds": 17}, {}]
    # An untrained network takes the hands as they lie, 30 apart. Play will narrow that.
    view = View.parse("Q J ? / 9 ? ? | A 2 ? / K ? ?; pile 9")
    (margins,) = Values(rules, tmp_path / "six-card.npz").margins([view])
    assert margins[move("draw")] > -30 + 3


def test_revision_2_makes_the_same_moves_on_every_machine():
    """Challenges store `master@2`. If its play changes after a release, raise its revision."""
    tables = [load_rules(name, ["holes=1"]) for name in ("six-card", "skyjo", "cabo", "cambio")]
    logs = [play_game(["master"] * 2, rules, seed="1") for rules in tables]
    moves = " ".join(str(made) for log in logs for _, made in log.positions())
    assert sha256(moves.encode()).hexdigest()[:12] == "96c9ec72efb6"
