import copy
import doctest
import pickle
import random
from collections import Counter
from dataclasses import fields, replace

import numpy as np
import pytest

from golfcli import GolfError, Rules, audit, load_rules
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from golfcli.game.rule_checks import table_sizes
from golfcli.game.rules import SIX_CARD
from golfcli.game.standings import margins
from golfcli.rl import Batch, Encoding, GolfEnv
from golfcli.rl import batch as batch_module
from golfcli.rl.array_rules import HOUSE_SETTINGS
from tests.strategies import is_playable, random_rules

PLAYED = {name: rules for name, rules in PRESETS.items() if not rules.features}
HOUSE = [setting.name for setting in fields(Rules) if setting.metadata["house"]]
REFUSED = [name for name in HOUSE if name not in HOUSE_SETTINGS]
DRAW, KNOCK = 0, 3


def random_actions(batch, rng):
    """Draws are likelier and knocks rarer than other moves, so that the stock runs out."""
    masks = batch.masks()
    weights = np.ones(masks.shape[1])
    weights[[DRAW, KNOCK]] = 2, 0.25
    return (masks * weights * (rng.random(masks.shape) + 0.01)).argmax(axis=1)


def recorded_games(rules, players, seed, size, count):
    """Yield the logs of the first games to finish, each with all that the batch said in it."""
    batch = Batch(rules, players, size=size, seed=seed, record=True)
    rng, steps = np.random.default_rng(seed), [[] for _ in range(size)]
    while count > 0:
        before = batch.seats, batch.observations(), batch.masks()
        actions = random_actions(batch, rng)
        rewards, done = batch.step(actions)
        for game, step in enumerate(zip(*before, actions, rewards, strict=True)):
            steps[game].append(step)
        for game, log in zip(np.flatnonzero(done), batch.logs(), strict=True):
            yield log, steps[game]
            steps[game], count = [], count - 1


def compare_with_the_referee(rules, players, seed, size=2, count=3):
    """Check every step of some games against the referee, and count what happened in them."""
    encoding, happened = Encoding(rules, players), Counter()
    for log, steps in recorded_games(rules, players, seed, size, count):
        assert (audit(log), log.status, log.deal) == ([], "finished", None)
        orders = [[hole.deck, *hole.reshuffles] for hole in log.holes]
        game = GameState(rules, players, lambda hole, n, _, orders=orders: orders[hole - 1][n])
        for seat, vector, mask, action, rewards in steps:
            hole = game.hole_in_play()
            view = hole.view(hole.seat)
            expected = encoding.observe(view)
            assert seat == hole.seat
            assert mask.tobytes() == expected["action_mask"].tobytes()
            assert vector.tobytes() == expected["observation"].tobytes()
            hole.play(encoding.move(view, action))
            happened.update(note.kind for note in hole.notes)
            if result := hole.result:
                assert rewards.tolist() == margins(result.scores)
                happened.update([result.end, *(step.reason for step in result.adjustments)])
                happened["empty grid"] += not all(map(any, result.layouts))
            else:
                assert not rewards.any()
        assert game.hole_in_play() is None
        happened["target"] += len(log.holes) < rules.holes
    return happened


def random_table(seed):
    rng = random.Random(seed)
    while True:
        rules = replace(random_rules(rng), **{name: getattr(SIX_CARD, name) for name in REFUSED})
        if seed % 3 == 0:  # or too few columns would leave
            rules = replace(rules, matched_column="remove", rows=rng.choice((2, 2, 3)))
        if is_playable(rules):
            return rules, rng.choice(table_sizes(rules)[: rng.choice((1, 2, 9))])


def test_random_rules_play_as_the_referee_plays_them():
    happened = Counter()
    for seed in range(70):
        happened += compare_with_the_referee(*random_table(seed), seed)
    rare = ["reshuffled", "removed", "out", "knock", "limit", "target", "closer-doubles"]
    assert [event for event in rare if happened[event] < 5] == []


@pytest.mark.parametrize("name", PLAYED)
def test_presets_play_as_the_referee_plays_them(name):
    rules = replace(PLAYED[name], holes=2)
    compare_with_the_referee(rules, 2, seed=1, size=2, count=2)
    compare_with_the_referee(rules, table_sizes(rules)[-1], seed=2, size=1, count=1)


@pytest.mark.parametrize("tie", ["safe", "wins", "loses"])
def test_a_closer_who_ties_is_scored_as_the_referee_scores_it(tie):
    few_cards = {"numbered": {"-1": 4, "1": 4, "2": 4}, "columns": 2, "rows": 1, "opening_cards": 1}
    rules = replace(PRESETS["skyjo"], **few_cards, closer_tie=tie, holes=10)
    assert compare_with_the_referee(rules, 3, seed=1)["closer-doubles"] > 5


def test_sets_of_columns_are_scored_as_the_referee_scores_them():
    few_ranks = {"numbered": {"-5": 30, "3": 14}, "set_points": {"2": -10, "4": -25}}
    rules = replace(PRESETS["play-nine"], **few_ranks, columns=5, turn_limit=2, holes=5)
    assert compare_with_the_referee(rules, 3, seed=1)["set-bonus"] > 10


@pytest.mark.parametrize("ending", ["all-up", "knock"])
def test_a_grid_may_lose_every_column(ending):
    few_ranks = {"numbered": {"1": 12, "2": 4}, "rows": 2, "columns": 2, "opening_cards": 3}
    rules = replace(PRESETS["skyjo"], **few_ranks, ending=ending, holes=6)
    assert compare_with_the_referee(rules, 3, seed=1)["empty grid"] > 5


def test_a_large_batch_gives_every_game_what_the_environment_gives():
    rules, size = load_rules("six-card", ["holes=1", "turn_limit=1"]), 300
    env = GolfEnv(rules)
    for log, steps in recorded_games(rules, 2, seed=1, size=size, count=size):
        env.reset(options={"decks": [log.holes[0].deck]})
        for seat, vector, mask, action, rewards in steps:
            assert env.agent_selection == f"player_{seat}"
            expected = env.last()[0]
            assert vector.tobytes() == expected["observation"].tobytes()
            assert mask.tobytes() == expected["action_mask"].tobytes()
            env.step(action)
            assert rewards.tolist() == list(env.rewards.values())
        assert env.log() == log


def test_it_plays_exactly_the_house_settings_that_its_presets_use():
    used = {name for rules in PLAYED.values() for name in rules.differences(SIX_CARD)}
    assert used & set(HOUSE) == set(HOUSE_SETTINGS)


@pytest.mark.parametrize(
    ("preset", "change"),
    [
        ("cabo", "powers"),
        ("cambio", "snapping"),
        ("six-card", "multi_swap=true"),
        ("six-card", "flip_turn=true"),
        ("six-card", "start_discard=false"),
        ("six-card", "matches=[columns, rows]"),
        ("six-card", "wild=[K]"),
        ("skyjo", "closer_penalty=5"),
    ],
)
def test_any_other_setting_is_refused_by_name(preset, change):
    rules = load_rules(preset, [change] * ("=" in change))
    with pytest.raises(GolfError, match=rf"{change.split('=')[0]}.*GolfEnv"):
        Batch(rules, size=1, seed=1)


def history(batch, steps=60):
    rng, seen = np.random.default_rng(0), []
    for _ in range(steps):
        seen += [batch.observations(), *batch.step(random_actions(batch, rng))]
    return [array.tobytes() for array in seen]


def test_a_seed_repeats_exactly_whether_or_not_games_are_recorded():
    first = history(Batch(size=5, seed=1))
    assert first == history(Batch(size=5, seed="1", record=True))
    assert first != history(Batch(size=5, seed=2))


def test_a_copy_and_a_pickle_go_on_as_the_original_does():
    batch = Batch(replace(SIX_CARD, holes=1), size=5, seed=1, record=True)
    history(batch, steps=10)
    twins = [copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    expected = history(batch), batch.logs()
    assert [(history(twin), twin.logs()) for twin in twins] == [expected, expected]


def test_every_card_is_as_likely_in_every_slot():
    batch = Batch(size=13_000, seed=1)
    batch.step(np.full(batch.size, 11))
    first_slot, top_discard = batch.observations()[:, 5:18], batch.observations()[:, 239:252]
    for counts in (first_slot.sum(axis=0), top_discard.sum(axis=0)):
        assert ((counts - 1000) ** 2 / 1000).sum() < 33  # chi-squared, 12 degrees, p = 0.001


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([11, 11, 0], r"game 2: 0 is not a legal action; its mask allows 11 \(flip 1\)"),
        ([11, -12, 11], "game 1: -12 is not"),
        ([23, 11, 11], "game 0: 23 is not"),
        (np.array([11, 2**63 + 11, 11], np.uint64), "game 1"),
        ([11, 11], "needs 3 whole numbers"),
        ([[11], [11], [11]], r"shape \(3, 1\)"),
        ([11, [11], 11], "needs 3 whole numbers"),
        ([11.0, 11.0, 11.0], "float64"),
        (11, "needs 3 whole numbers"),
        (None, "needs 3 whole numbers"),
    ],
)
def test_an_illegal_action_names_the_game_and_changes_nothing(actions, message):
    batch = Batch(size=3, seed=1, record=True)
    before = pickle.dumps(batch)
    with pytest.raises(GolfError, match=message):
        batch.step(actions)
    assert pickle.dumps(batch) == before


def test_the_arrays_that_it_returns_belong_to_the_caller():
    batch, untouched = Batch(size=1, seed=1), Batch(size=1, seed=1)
    for array in (batch.seats, batch.masks(), batch.observations()):
        array[:] = 0
    assert history(batch) == history(untouched)


def test_misuse_is_explained():
    for size in (0, 2.5, "8"):
        with pytest.raises(GolfError, match="number of games"):
            Batch(size=size, seed=1)
    with pytest.raises(GolfError, match="2 to 8 players"):
        Batch("skyjo", 9, size=1, seed=1)
    with pytest.raises(GolfError, match="whole number"):
        Batch(players="2", size=1, seed=1)
    with pytest.raises(GolfError, match="record=True"):
        Batch(size=1, seed=1).logs()


def test_the_example_in_its_docstring_runs():
    failed, attempted = doctest.testmod(batch_module)
    assert attempted
    assert not failed
