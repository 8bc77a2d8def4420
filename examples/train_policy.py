"""Trains a policy for two-player six-card on a `Batch`, and offers it to a match as `bot`.

    python examples/train_policy.py [ROUNDS]
    golfcli match py:examples/train_policy.py:bot basic

A small network plays against itself and learns by actor-critic, with nothing but NumPy.
"""

import sys
from functools import cache

import numpy as np

import golfcli
from golfcli.rl import Batch, PolicyBot

WEIGHTS = "policy.npz"
ROUNDS, GAMES, MOVES = 3000, 512, 16  # in a round, each game makes this many moves
INPUTS, HIDDEN, ACTIONS = 54, 64, 23
LEARNING_RATE, TRACE, EXPLORATION = 0.01, 0.8, 0.01
PARTNER = [3, 4, 5, 0, 1, 2, 9, 10, 11, 6, 7, 8]  # the other slot of each column, in both grids


def features(observations):
    """Condense observations, whose layout is in docs/training.md, to what matters most."""
    cards = observations[:, :252].reshape(-1, 14, 18)  # 12 slots, the held card, the top discard
    seats, phase = observations[:, 265:273], observations[:, 273:277]
    rank, unseen = cards[..., 5:] @ np.arange(1, 14, dtype=np.float32), cards[:, :12, 1]
    on_offer = np.where(phase[:, 2:3], rank[:, 12:13], rank[:, 13:])
    offered_points = np.where(phase[:, 2:3], cards[:, 12:13, 4], cards[:, 13:, 4])
    paired = (rank[:, :12] == rank[:, PARTNER]) & (unseen == 0)
    points = (cards[:, :12, 4] + 0.55 * unseen) * ~paired
    would_pair = (rank[:, PARTNER] == on_offer) & ~paired
    rival = [part[:, 6:].sum(axis=1, keepdims=True) for part in (points, unseen, would_pair)]
    own = [part[:, :6] for part in (2 * points - 1, unseen, paired, would_pair)]
    gain = 2 * (points[:, :6] - offered_points)
    left = [count == np.arange(1, 7) for count in (unseen[:, :6].sum(1, keepdims=True), rival[1])]
    lead = rival[0] - points[:, :6].sum(axis=1, keepdims=True)
    rest = [4 * offered_points - 2, on_offer == 2, lead, rival[0] / 3, rival[1] / 3, rival[2]]
    return np.hstack([*own, gain, *left, *rest, phase, seats[:, 6:7], seats[:, :1]], dtype="f")


def forward(weights, inputs, masks):
    """Return the hidden layer, each action's probability, and the mover's expected reward."""
    hidden = np.maximum(inputs @ weights[0], 0)
    outputs = hidden @ weights[1]
    scores = np.where(masks, outputs[:, :-1], -np.inf)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]


def gradients(weights, batch, rng):
    """Play one round, and return the direction in which each layer's weights should move."""
    moves, games = [], np.arange(GAMES)
    for _ in range(MOVES):
        inputs, sign = features(batch.observations()), 3 - 2 * batch.seats  # seat 2's is -1
        hidden, odds, value = forward(weights, inputs, batch.masks())
        actions = (odds / rng.exponential(size=odds.shape)).argmax(axis=1)  # sampled by the odds
        rewards, done = batch.step(actions)
        moves.append((inputs, hidden, odds, value, actions, sign, rewards[:, 0] / 10, done))
    value = forward(weights, features(batch.observations()), batch.masks())[2]
    future, totals = value * (3 - 2 * batch.seats), [np.zeros_like(layer) for layer in weights]
    for inputs, hidden, odds, value, actions, sign, reward, done in reversed(moves):
        future = np.where(done, reward, future)  # always as seat 1 sees it
        advantage = np.float32(sign * future - value)[:, None]
        future = TRACE * future + (1 - TRACE) * sign * value
        surprise = -odds * np.log(odds + 1e-9)
        push = EXPLORATION * (surprise - odds * surprise.sum(axis=1, keepdims=True))
        push -= advantage * odds
        push[games, actions] += advantage[:, 0]
        errors = np.hstack([push, advantage / 2])
        totals[0] += inputs.T @ (errors @ weights[1].T * (hidden > 0))
        totals[1] += hidden.T @ errors
    return totals


def train(rounds):
    rng = np.random.default_rng(1)
    batch = Batch(golfcli.load_rules("six-card", ["holes=1"]), size=GAMES, seed="training")
    shapes = (INPUTS, HIDDEN), (HIDDEN, ACTIONS + 1)
    weights = [0.1 * rng.standard_normal(shape, np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    for done in range(rounds):
        steps = gradients(weights, batch, rng)
        for layer, mean, square, step in zip(weights, means, squares, steps, strict=True):
            mean += 0.1 * (step - mean)  # Adam, with a rate that falls to zero
            square += 0.01 * (step**2 - square)
            layer += LEARNING_RATE * (1 - done / rounds) * mean / (np.sqrt(square) + 1e-8)
    return weights


@cache
def trained_weights():
    with np.load(WEIGHTS) as saved:
        return list(saved.values())


def policy(observation):
    inputs = features(observation["observation"][None])
    return forward(trained_weights(), inputs, observation["action_mask"])[1].argmax()


bot = PolicyBot(policy)

if __name__ == "__main__":
    np.savez(WEIGHTS, *train(int(sys.argv[1]) if sys.argv[1:] else ROUNDS))
    print(f"saved {WEIGHTS}")
