"""Trained policies depend on `golf_v0` staying as it was released.

fixtures/golf_v0.json has the digests that `episodes_digest` gave on the first release.
"""

import json
import random
from hashlib import sha256

import pytest

from golfcli import load_rules
from golfcli.rl import GolfEnv
from tests.support import FIXTURES

CASES = json.loads((FIXTURES / "golf_v0.json").read_text(encoding="utf-8"))


def episodes_digest(rules, players):
    """Hash each agent's observation, mask, actions and reward at every step of two episodes."""
    env, chance, digest = GolfEnv(rules, players), random.Random(1), sha256()
    for seed in (1, None):
        env.reset(seed=seed)
        for agent in env.agent_iter():
            for observer in env.agents:
                for array in env.observe(observer).values():
                    digest.update(array.tobytes())
            moves = {n: str(move) for n, move in env.encoding.moves(env.view(agent)).items()}
            digest.update(repr((agent, sorted(moves.items()), env.last()[1:4])).encode())
            env.step(sorted(moves)[int(chance.random() * len(moves))] if moves else None)
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rules"])
def test_observations_actions_and_rewards_are_those_of_the_release(case):
    rules = load_rules(case["rules"], case["changes"])
    assert episodes_digest(rules, case["players"]) == case["digest"]
