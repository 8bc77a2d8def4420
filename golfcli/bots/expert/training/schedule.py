"""The networks that ship, and how long each one trains."""

import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from golfcli.bots.expert.features import Encoder
from golfcli.bots.expert.network import weights_file
from golfcli.bots.expert.positions import Positions
from golfcli.bots.expert.training.learner import Learner
from golfcli.bots.expert.training.self_play import Practice
from golfcli.bots.registry import builtin_bot
from golfcli.game.presets import PRESETS


class Course(NamedTuple):
    preset: str
    players: int = 2
    holes: int = 40_000
    widths: tuple[int, int] = (64, 32)

    @property
    def name(self) -> str:
        return weights_file(self.preset, self.players).stem


# family-four has none, because the lookahead plays it better than the network that it got.
COURSES = (
    Course("six-card", holes=700_000, widths=(192, 64)),
    Course("six-card", players=3),
    Course("six-card", players=4),
    Course("eight-card"),
    Course("nine-card"),
    Course("four-card", holes=80_000),
    Course("jokers"),
    Course("jokers-five"),
    Course("family-nine"),
    Course("family-six"),
)


def train(course: Course, seed: str, folder: Path, against_expert: bool = False) -> None:
    encoder = Encoder(Positions(PRESETS[course.preset], course.players))
    learner = Learner(encoder, course.widths, np.random.default_rng([0, *seed.encode()]))
    practice = Practice(learner, seed, builtin_bot("expert") if against_expert else None)
    started, fifths = time.process_time(), 0
    for done in practice.run(course.holes):
        if 5 * done // course.holes > fifths:
            fifths, seconds = 5 * done // course.holes, time.process_time() - started
            print(f"{course.name}: {done:,} holes in {seconds:.0f} CPU-seconds", flush=True)
    learner.save(weights_file(course.preset, course.players, folder))
