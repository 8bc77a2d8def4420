"""The networks that come with golfcli, and how long each one trains."""

import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from golfcli.bots.expert.features import Encoder
from golfcli.bots.expert.network import weights_file
from golfcli.bots.expert.positions import Positions
from golfcli.bots.expert.training.learner import Learner
from golfcli.bots.expert.training.self_play import SelfPlay
from golfcli.bots.registry import builtin_bot
from golfcli.game.presets import PRESETS


class NetworkSpec(NamedTuple):
    preset: str
    players: int = 2
    holes: int = 40_000
    widths: tuple[int, int] = (64, 32)

    @property
    def name(self) -> str:
        return weights_file(self.preset, self.players).stem


# family-four has none, because the lookahead plays it better than a trained network did.
NETWORKS = (
    NetworkSpec("six-card", holes=700_000, widths=(192, 64)),
    NetworkSpec("six-card", players=3),
    NetworkSpec("six-card", players=4),
    NetworkSpec("eight-card"),
    NetworkSpec("nine-card"),
    NetworkSpec("four-card", holes=80_000),
    NetworkSpec("jokers"),
    NetworkSpec("jokers-five"),
    NetworkSpec("family-nine"),
    NetworkSpec("family-six"),
)


def train(spec: NetworkSpec, seed: str, folder: Path, against_expert: bool = False) -> None:
    encoder = Encoder(Positions(PRESETS[spec.preset], spec.players))
    learner = Learner(encoder, spec.widths, np.random.default_rng([0, *seed.encode()]))
    self_play = SelfPlay(learner, seed, builtin_bot("expert") if against_expert else None)
    started, fifths = time.process_time(), 0
    for done in self_play.run(spec.holes):
        if 5 * done // spec.holes > fifths:
            fifths, seconds = 5 * done // spec.holes, time.process_time() - started
            print(f"{spec.name}: {done:,} holes in {seconds:.0f} CPU-seconds", flush=True)
    learner.save(weights_file(spec.preset, spec.players, folder))
