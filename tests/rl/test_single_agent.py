import copy
import random
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import golfcli.rl
from golfcli import Bot, Game, GolfError, Move, audit, builtin_bot
from golfcli.game.presets import PRESETS
from tests.bots.mocks import all_gone, heard, mock, mock_pids

ID = "golfcli/Golf-v0"
SHORT = replace(PRESETS["six-card"], holes=2)


def play_out(env, seed):
    """Play random legal moves to the end. Return the agent's seat and its total reward."""
    (_, info), chance, earned, over = env.reset(seed=seed), random.Random(seed), 0, False
    while not over:
        mask = env.get_wrapper_attr("action_masks")()
        assert mask.tolist() == info["action_mask"].astype(bool).tolist()
        observation, reward, over, truncated, info = env.step(chance.choice(mask.nonzero()[0]))
        assert observation in env.observation_space
        assert (truncated, info["illegal_action"]) == (False, False)
        earned += reward
    return info["seat"], earned


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rules", "opponent"), [("six-card", "basic"), ("skyjo", "random"), ("cambio", "basic")]
)
def test_gymnasium_accepts_it(rules, opponent):
    check_env(gymnasium.make(ID, rules=rules, players=3, opponent=opponent).unwrapped)


@pytest.mark.parametrize("name", ["six-card", "four-card", "cabo", "cambio"])
def test_rewards_add_up_to_the_margin_in_a_game_that_passes_the_audit(name):
    env = gymnasium.make(ID, rules=replace(PRESETS[name], holes=3, turn_limit=10), players=3)
    for seed in range(3):
        seat, earned = play_out(env, seed)
        log = env.unwrapped.log()
        assert (audit(log), log.status) == ([], "finished")
        own = log.totals[seat - 1]
        assert earned == pytest.approx((sum(log.totals) - own) / 2 - own)


def test_a_seed_and_a_seat_give_the_game_that_is_played_anywhere_else():
    env, agent = gymnasium.make(ID, rules=SHORT, seat=2).unwrapped, builtin_bot("basic")
    agent.start_game(SHORT, 2, 2, "")
    observation, over = env.reset(seed=42)[0], False
    while not over:
        view = env.view()
        assert (observation == golfcli.rl.Encoding(SHORT, 2).observe(view)["observation"]).all()
        observation, _, over, _, _ = env.step(env.encoding.action(view, agent.choose(view)))
    assert env.log().holes == golfcli.play_game(["basic", "basic"], SHORT, seed=42).holes


def test_without_a_seat_the_agent_sits_everywhere():
    env = gymnasium.make(ID, players=3)
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(20)} == {1, 2, 3}


def test_each_opponent_is_told_what_a_bot_in_a_match_is_told():
    told = []

    class Listener(Bot):
        def start_game(self, rules, players, seat, seed):
            self.seat = seat

        def choose(self, view):
            assert view.seat == self.seat
            return view.legal[0]

        def end_hole(self, result, since):
            told.append((self.seat, result.scores))

        def end_game(self, totals, winners):
            told.append((self.seat, totals, winners))

    env = gymnasium.make(ID, rules=SHORT, players=3, seat=1, opponent=Listener())
    play_out(env, seed=1)
    log = env.unwrapped.log()
    game, scores = Game.from_log(log), [tuple(hole.result["scores"]) for hole in log.holes]
    for seat in (2, 3):
        expected = [(seat, scores[0]), (seat, scores[1]), (seat, game.totals, game.winners)]
        assert [call for call in told if call[0] == seat] == expected


def test_a_game_that_ends_before_the_agents_first_move_still_pays_its_reward():
    rules = replace(PRESETS["four-card"], holes=1, opening_cards=0, last_turns=False)
    env = gymnasium.make(ID, rules=rules, seat=2, opponent=lambda view: Move("knock"))
    _, earned = play_out(env, seed=1)
    first, second = env.unwrapped.log().totals
    assert earned == first - second != 0


def test_an_action_outside_the_mask_is_replaced_and_reported_unless_strict():
    env = gymnasium.make(ID, seat=1)
    env.reset(seed=1)
    assert env.step(0)[4]["illegal_action"]
    assert [move["move"] for move in env.unwrapped.log().holes[0].moves] == ["flip"]
    for strict, action in ((True, 0), (False, 23), (False, "flip 1")):
        env = gymnasium.make(ID, seat=1, strict=strict).unwrapped
        env.reset(seed=1)
        with pytest.raises(GolfError, match="not a legal action"):
            env.step(action)
        assert env.log().holes[0].moves == []


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_play_it_through_resets(mode):
    envs = gymnasium.make_vec(ID, 2, mode, rules=replace(SHORT, holes=1), strict=True)
    _, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    finished = 0
    for _ in range(60):
        assert (np.stack(envs.call("action_masks")) == info["action_mask"]).all()
        _, _, over, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        finished += over.sum()
    envs.close()
    assert finished >= 4


def test_misuse_is_explained():
    with pytest.raises(GolfError, match="no seat"):
        gymnasium.make(ID, seat=3)
    with pytest.raises(GolfError, match="did you mean 'basic'"):
        gymnasium.make(ID, opponent=["random", "basik"])
    for opponent in ([], 3, [["basic"]]):
        with pytest.raises(GolfError, match="or a list of those"):
            gymnasium.make(ID, opponent=opponent)
    with pytest.raises(GolfError, match=r"reset\(\) first"):
        gymnasium.make(ID).unwrapped.action_masks()


def test_a_render_mode_that_it_lacks_is_the_error_after_which_stable_baselines_tries_again():
    with pytest.warns(UserWarning, match="rgb_array"), pytest.raises(TypeError, match="'ansi'"):
        gymnasium.make(ID, render_mode="rgb_array")


def noting(name, asked):
    def choose(view):
        asked.add((name, view.seat))
        return str(view.legal[0])

    return choose


def test_a_bot_for_each_other_seat_sits_in_playing_order_after_the_agent():
    asked = set()
    opponents = [noting("next", asked), noting("last", asked)]
    env = gymnasium.make(ID, rules=SHORT, players=3, seat=2, opponent=opponents)
    for seed in range(1, 4):
        play_out(env, seed)
    assert asked == {("next", 3), ("last", 1)}


def test_each_episode_draws_its_opponent_from_any_other_list_and_says_which():
    asked, drawn = set(), []
    env = gymnasium.make(ID, seat=2, opponent=[noting(index, asked) for index in range(3)])
    for seed in [*range(12)] * 2:
        asked.clear()
        drawn += env.reset(seed=seed)[1]["opponents"].tolist()
        assert asked == {(drawn[-1], 1)}
    assert (set(drawn), drawn[:12]) == ({0, 1, 2}, drawn[12:])


def test_a_program_is_an_opponent_until_it_faults_and_ends_with_the_environment(tmp_path):
    env = gymnasium.make(ID, rules=SHORT, seat=1, opponent=mock(tmp_path, "crash-in-game-2"))
    play_out(env, seed=1)
    assert heard(tmp_path)[0][2]["seat"] == 2
    with pytest.raises(GolfError, match="exited with code 3"):
        play_out(env, seed=2)
    with pytest.raises(GolfError, match=r"reset\(\) first"):
        env.step(0)
    play_out(env, seed=3)
    env.close()
    assert all_gone(mock_pids(tmp_path))


def test_a_copy_goes_on_as_the_original_does():
    env = gymnasium.make(ID, rules=SHORT)
    env.reset(seed=1)
    assert play_out(copy.deepcopy(env), seed=2) == play_out(env, seed=2)
