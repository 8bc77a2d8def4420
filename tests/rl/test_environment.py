import copy
import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from pettingzoo.test import api_test, seed_test

from golfcli import Game, GolfError, Move, View, audit, load_rules, read_log
from golfcli.game.presets import PRESETS
from golfcli.rl import GolfEnv, PolicyBot
from tests.strategies import seeds, tables
from tests.support import ROOT

# The mask of an agent that is not to move is empty, as in PettingZoo's own card games.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")

EVERYTHING = load_rules(
    "cambio", ["multi_swap=true", "flip_turn=true", "after_discard=may-flip", "opening=flip"]
)
RULE_SETS = [
    pytest.param(replace(rules, holes=2, turn_limit=8), id=rules.name)
    for rules in (*PRESETS.values(), EVERYTHING)
]


def play_out(env, seed=0):
    """Random legal play to the end. Returns the rewards that each agent was given."""
    chance, earned = random.Random(seed), dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert not truncated
        earned[agent] += reward
        assert env.observation_space(agent).contains(observation)
        allowed = np.flatnonzero(observation["action_mask"])
        assert len(allowed) == len(env.view(agent).legal)
        env.step(None if terminated else chance.choice(allowed))
    return earned


@pytest.mark.parametrize("rules", RULE_SETS)
def test_pettingzoo_accepts_it(rules):
    api_test(GolfEnv(rules, players=3), num_cycles=100)
    seed_test(lambda: GolfEnv(rules), num_cycles=20)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_episode_passes_the_audit_and_its_rewards_are_margins(rules):
    env = GolfEnv(rules, players=3)
    env.reset(seed=7)
    earned = play_out(env)
    log = env.log()
    assert (audit(log), log.status) == ([], "finished")
    a, b, c = log.totals
    margins = [(b + c) / 2 - a, (a + c) / 2 - b, (a + b) / 2 - c]
    assert list(earned.values()) == pytest.approx(margins)


@settings(max_examples=20)
@given(tables(), seeds)
def test_any_rules_at_any_table_play_to_an_episode_that_passes_the_audit(table, seed):
    rules, players = table
    env = GolfEnv(replace(rules, holes=1), players)
    env.reset(seed=seed)
    assert sum(play_out(env).values()) == pytest.approx(0)
    assert (audit(env.log()), env.log().status) == ([], "finished")


def test_a_saved_episode_is_a_log_like_any_other(tmp_path):
    env, path = GolfEnv("cabo"), tmp_path / "épisode 1.json"
    env.reset(seed=1)
    env.save(path)
    assert read_log(path).status == "unfinished"
    play_out(env)
    with pytest.raises(GolfError, match="force=True"):
        env.save(path)
    assert read_log(path).status == "unfinished"
    env.save(path, force=True)
    assert (audit(read_log(path)), read_log(path).status) == ([], "finished")


def test_a_seed_deals_the_cards_of_the_published_example():
    known = read_log(ROOT / "fixtures/conformance/valid/six-card.json")
    env = GolfEnv(known.rules, len(known.players))
    env.reset(seed=known.deal.seed)
    assert env.log().holes[0].deck == known.holes[0].deck


def test_resets_after_a_seed_differ_from_each_other_and_repeat_from_run_to_run():
    def decks(first_seed):
        env, dealt = GolfEnv(), []
        for seed in (first_seed, None, None):
            env.reset(seed=seed)
            dealt.append(tuple(env.log().holes[0].deck))
        return dealt

    assert decks(0) == decks(np.int64(0)) == decks("0")
    assert len({*decks(0), *decks(1), *decks(None), *decks(None)}) == 12


@pytest.mark.parametrize("action", [0, -1, 10_000, 11.0, "flip 1", None])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = GolfEnv()
    env.reset(seed=1)
    before = env.log()
    with pytest.raises(GolfError, match=r"allows 11 \(flip 1\)|is to move"):
        env.step(action)
    assert env.log() == before


def test_misuse_is_explained():
    with pytest.raises(GolfError, match="2 to 5 players"):
        GolfEnv("cabo", players=6)
    with pytest.raises(GolfError, match="did you mean 'cambio'"):
        GolfEnv("cambo")
    with pytest.raises(GolfError, match="'ansi'"):
        GolfEnv(render_mode="rgb_array")
    env = GolfEnv(replace(PRESETS["four-card"], holes=1))
    with pytest.raises(GolfError, match=r"reset\(\) first"):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(GolfError, match="player_1 and player_2"):
        env.observe("player_0")
    with pytest.raises(GolfError, match="not legal here"):
        env.encoding.action(env.view("player_1"), Move("draw"))
    play_out(env)
    with pytest.raises(GolfError, match="episode is over"):
        env.step(None)


@pytest.mark.parametrize("path", [None, "a\0b", "\ud800"])
def test_saving_to_what_cannot_be_a_path_is_explained(path):
    env = GolfEnv()
    env.reset()
    with pytest.raises(GolfError, match="not the path of a file"):
        env.save(path)


def test_options_that_are_not_a_dict_are_explained():
    with pytest.raises(GolfError, match="options must be a dict"):
        GolfEnv().reset(options=[["KS"]])


def test_a_policy_can_be_asked_about_a_position_outside_any_game():
    first_legal = PolicyBot(lambda observation: observation["action_mask"].argmax())
    assert first_legal.choose(View.parse("A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6")) == Move("draw")


def test_rendering_shows_what_an_onlooker_sees(capsys):
    env = GolfEnv("four-card", render_mode="ansi")
    env.reset(seed=1)
    env.step(env.encoding.action(env.view("player_1"), Move("peek", 1)))
    assert env.render().splitlines() == [
        f"hole 1, stock 43, discard {env.log().holes[0].deck[8]}, in hand -",
        "player_1 (0): ?? ?? / ?? ??",
        "player_2 (0): ?? ?? / ?? ??",
    ]
    GolfEnv("four-card", render_mode="human").reset(seed=1)
    assert capsys.readouterr().out.strip() == env.render()


def test_without_the_extra_it_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import golfcli.rl"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[rl]"' in ran.stderr.splitlines()[-1]


def test_a_copy_and_a_pickle_go_on_as_the_original_does():
    env = GolfEnv(replace(PRESETS["cabo"], holes=2))
    env.reset(seed=1)
    env.reset()
    env.step(env.last()[0]["action_mask"].argmax())

    def future(env):
        earned, log = play_out(env), env.log()
        env.reset()
        return earned, log, env.log()

    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = future(env)
    assert [future(twin) for twin in twins] == [expected, expected]


def test_decks_stack_one_episode_as_they_stack_a_game():
    env, decks = GolfEnv(), [["KS", "4H", "Q"], ["2"]]
    env.reset(seed=1, options={"decks": decks, "anything": "else"})
    assert env.log().holes[0].deck[:2] == ["KS", "4H"]
    play_out(env)
    log, game = env.log(), Game(decks=decks)
    for _, move in log.positions():
        game.play(move)
    assert (log.deal, log.holes, audit(log)) == (None, game.log().holes, [])
    with pytest.raises(GolfError, match="deck 1, card 2"):
        env.reset(options={"decks": [["KS", "KS"]]})
    assert env.log() == log
    env.reset()
    assert env.log().deal is not None


def test_the_training_example_learns_enough_in_a_moment_to_beat_random(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    example = ROOT / "examples" / "train_policy.py"
    subprocess.run([sys.executable, example, "40"], check=True)
    entry = f"py:{example}:bot"
    played = run("match", entry, "random", "--deals", 4, "--seed", 1, "--jobs", 1, "--json")
    report = json.loads(played.stdout)
    assert report["void_deals"] == 0
    assert report["bots"][0]["margin_low"] > 0


@pytest.mark.parametrize("flags", ["truncations", "terminations"])
@pytest.mark.parametrize("stopped", [["player_1", "player_2", "player_3"], ["player_2"]])
def test_a_wrapper_may_stop_the_episode_and_each_agent_sees_only_its_own_cards(flags, stopped):
    env = GolfEnv("cabo", players=3)
    env.reset(seed=1)
    for _ in range(2):
        env.step(env.last()[0]["action_mask"].argmax())
    getattr(env, flags).update(dict.fromkeys(stopped, True))
    retired = []
    for agent in env.agent_iter(10):
        observation, _, terminated, truncated, _ = env.last()
        own = env.encoding.observe(env.view(agent))["observation"]
        assert (observation["observation"] == own).all()
        assert terminated or truncated
        env.step(None)
        retired.append(agent)
    assert sorted(retired) == env.possible_agents
