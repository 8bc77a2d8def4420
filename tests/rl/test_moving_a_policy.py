"""Taking a policy, and its games, out of the environment that it was trained in."""

import numpy as np
import pytest

from golfcli import Game, GolfError, load_rules
from golfcli.rl import Batch, Encoding


def test_an_encoding_takes_the_same_rules_as_a_batch():
    space = Encoding("skyjo", 3).observation_space()["observation"]
    assert space.contains(Batch("skyjo", 3, size=1, seed=1).observations()[0])
    with pytest.raises(GolfError, match="for 2 to 8 players"):
        Encoding("skyjo", 9)


def test_an_action_left_in_an_array_is_told_what_is_wrong():
    with pytest.raises(GolfError, match="one whole number"):
        Encoding().move(Game(seed=1).view(), np.array([11]))


@pytest.mark.parametrize("preset", ["six-card", "skyjo", "play-nine"])
def test_a_recorded_game_is_saved_as_a_file_that_audit_accepts(run, tmp_path, preset):
    batch = Batch(load_rules(preset, ["holes=2"]), size=1, seed=1, record=True)
    rng = np.random.default_rng(1)
    while not batch.step([rng.choice(np.flatnonzero(batch.masks()))])[1][0]:
        pass
    [log] = batch.logs()
    Game.from_log(log).save(tmp_path / "game.json")
    assert run("audit", str(tmp_path / "game.json")).exit_code == 0
