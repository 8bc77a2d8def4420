"""Prints how fast the learning environments play two-player six-card, as JSON.

Rates are moves per CPU-second, and include choosing a legal action at random.
"""

import json
import random
import time
import tracemalloc
from collections.abc import Callable

import numpy as np

from golfcli.rl import Batch, GolfEnv

SIZE = 2048
SECONDS = 0.5
WARM_UP_STEPS = 100
"""Games start in step with each other. By now they have spread over all the phases of a hole."""


def rate(play: Callable[[], int]) -> float:
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        moves += play()
    return moves / spent


def random_actions(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Choose uniformly among each game's legal actions."""
    games, actions = masks.shape
    legal, counts = np.flatnonzero(masks.view(bool)), np.einsum("ij->i", masks).astype(np.intp)
    chosen = counts.cumsum() - counts + (rng.random(games) * counts).astype(np.intp)
    return legal[chosen] - np.arange(games) * actions


def batch_stepper(size: int) -> Callable[[bool], int]:
    batch, rng = Batch(size=size, seed=1), np.random.default_rng(1)

    def step(observe: bool) -> int:
        if observe:
            batch.observations()
        batch.step(random_actions(batch.masks(), rng))
        return size

    return step


def batch_rates(size: int) -> dict[str, float]:
    step = batch_stepper(size)
    for _ in range(WARM_UP_STEPS):
        step(False)
    return {"steps": rate(lambda: step(False)), "observed": rate(lambda: step(True))}


def peak_memory(size: int) -> int:
    tracemalloc.start()
    step = batch_stepper(size)
    for _ in range(30):
        step(True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def env_rate() -> float:
    env, choice = GolfEnv(), random.Random(1).choice
    env.reset(seed=1)

    def episode() -> int:
        env.reset()
        moves = 0
        for _ in env.agent_iter():
            observation, _, terminated, _, _ = env.last()
            env.step(None if terminated else choice(observation["action_mask"].nonzero()[0]))
            moves += not terminated
        return moves

    return rate(episode)


if __name__ == "__main__":
    figures = {"env": env_rate(), **batch_rates(SIZE)}
    figures |= {f"large_{name}": value for name, value in batch_rates(10 * SIZE).items()}
    figures["memory_ratio"] = peak_memory(10 * SIZE) / peak_memory(SIZE)
    print(json.dumps(figures))
