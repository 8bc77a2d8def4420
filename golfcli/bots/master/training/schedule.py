"""Which networks are trained, from what start and for how long, and the loop that trains one."""

from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from golfcli.bots.master.network import PRECISION, WEIGHTS, Network
from golfcli.bots.master.training.kept_cards import count_odds
from golfcli.bots.master.training.learner import BATCH, Learner, untrained, widened
from golfcli.bots.master.training.self_play import HOLES, Tables
from golfcli.game.deal import digest
from golfcli.game.presets import PRESETS

STEPS = 64
"""A round of training makes this many moves in every hole."""
REUSE = 3
"""How many times each move is learnt from, on average."""
CHECKPOINTS = "checkpoints"
_ROUNDS_TO_A_CHECKPOINT = 16


class Course(NamedTuple):
    preset: str
    rounds: int
    parent: str | None = None
    """The preset whose network is the starting point: this run's, or else the shipped one."""
    rate: float = 1e-3
    tables: tuple[int, ...] = (2, 4, 2, 3, 2, 4, 2, 6)
    """The table sizes that the rounds go through."""
    widen: bool = False
    """Whether the parent's network first gets twice as many units."""


_MOSTLY_TWO = (2, 2, 4, 2, 2, 3, 2, 2, 2, 6)

# A course starts from a network that an earlier one in its list has made.
FAMILIES = (
    (
        Course("six-card", 400),
        Course("jokers", 96, "six-card", 4e-4),
        Course("jokers-five", 96, "six-card", 4e-4),
        Course("eight-card", 112, "six-card", 5e-4),
        Course("ten-card", 112, "eight-card", 5e-4),
        Course("play-nine", 144, "eight-card", 6e-4),
        Course("family-six", 144, "jokers-five", 7e-4),
        Course("nine-card", 200, "six-card", 8e-4),
        Course("family-nine", 160, "nine-card", 7e-4),
    ),
    (Course("skyjo", 720), Course("skyjo", 640, "skyjo", 5e-4)),
    (
        Course("cambio", 480),
        Course("cambio", 480, "cambio", 7e-4),
        Course("cambio", 1120, "cambio", 7e-4, _MOSTLY_TWO),
        Course("cambio", 1100, "cambio", 6e-4, _MOSTLY_TWO, widen=True),
    ),
    (Course("cabo", 400),),
    (
        Course("four-card", 200),
        Course("four-card", 176, "four-card"),
        Course("family-four", 120, "four-card", 6e-4),
        Course("family-four", 112, "family-four", 7e-4),
    ),
)


def train(course: Course, seed: str, out: Path, rival: Network | None = None) -> None:
    """Train one network into the folder `out`, going on from its checkpoint if there is one."""
    rules, start, done = PRESETS[course.preset], None, 0
    name = f"{course.preset}-{digest(f'{course} {seed} {rival is None}')[:8]}.npz"
    checkpoint = out / CHECKPOINTS / name
    if checkpoint.exists():
        with np.load(checkpoint) as stored:
            start, done = Network.load(checkpoint), int(stored["rounds"])
    elif course.parent:
        parent = out / f"{course.parent}.npz"
        start = Network.load(parent if parent.exists() else WEIGHTS / parent.name)
        start = widened(start, np.random.default_rng(0)) if course.widen else start
    seed = f"training {seed} {course.preset} {done}"
    random = np.random.default_rng(Random(seed).getrandbits(64))
    sizes = [min(size, rules.max_players) for size in course.tables]
    tables = {size: Tables(rules, size, f"{seed} {size}", rival) for size in sizes}
    learner = Learner(start or untrained(tables[sizes[0]].features(), random), random)
    for round_, size in islice(enumerate(cycle(sizes), 1), done, course.rounds):
        learner.remember(tables[size].play(learner.network, STEPS))
        # A trained network would forget the other table sizes while its memory holds only one.
        if start is None or round_ > done + len(sizes):
            for _ in range(REUSE * STEPS * HOLES // BATCH):
                learner.learn(course.rate * max(1 - round_ / course.rounds, 0.03))
        if round_ % _ROUNDS_TO_A_CHECKPOINT == 0 or round_ == course.rounds:
            _save(checkpoint, learner.network._asdict(), rounds=round_)
            print(f"{course.preset}: {round_} of {course.rounds} rounds", flush=True)
    arrays = learner.network._asdict()
    if rules.swapped_in == "down":
        arrays["beliefs"] = count_odds(rules, learner.network, seed)
    _save(out / f"{course.preset}.npz", arrays)


def _save(path: Path, arrays: dict[str, Any], **more: Any) -> None:
    """Write arrays as the integers that `Network.load` reads, whole or not at all."""
    whole = {name: np.rint(array * PRECISION).astype(np.int32) for name, array in arrays.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(partial := path.with_suffix(".partial.npz"), **whole, **more)
    partial.replace(path)
