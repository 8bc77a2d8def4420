"""Trains a small policy in the PettingZoo environment, and offers it to a match as `bot`.

    python examples/train_policy.py
    golfcli match py:examples/train_policy.py:bot random

The policy is linear and learns by copying the basic bot, which takes seconds and needs only NumPy.
Put your own learner in `train`: any function from an observation to an action can be a bot.
"""

from functools import cache

import numpy as np

import golfcli
from golfcli.rl import GolfEnv, PolicyBot

WEIGHTS = "policy.npy"
GAMES = 15
LEARNING_RATE = 0.1


def preferences(weights, observation):
    """How likely the policy is to take each action: never one that the mask rules out."""
    scores = np.where(observation["action_mask"], weights @ observation["observation"], -np.inf)
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def train():
    env = GolfEnv("six-card", players=2)
    inputs = env.observation_space("player_1")["observation"].shape[0]
    weights = np.zeros((env.action_space("player_1").n, inputs))
    teacher = golfcli.builtin_bot("basic")
    teacher.start_game(env.rules, players=2, seat=1, seed="")
    for game in range(GAMES):
        env.reset(seed=game)
        for agent in env.agent_iter():
            observation, _reward, terminated, _truncated, _info = env.last()
            if terminated:
                env.step(None)
                continue
            view = env.view(agent)
            action = env.encoding.action(view, teacher.choose(view))
            error = preferences(weights, observation)
            error[action] -= 1
            weights -= LEARNING_RATE * np.outer(error, observation["observation"])
            env.step(action)
    return weights


@cache
def trained_weights():
    return np.load(WEIGHTS)


def policy(observation):
    return preferences(trained_weights(), observation).argmax()


bot = PolicyBot(policy)

if __name__ == "__main__":
    np.save(WEIGHTS, train())
    print(f"saved {WEIGHTS}")
