"""Rebuilds the master's weights from a seed, or trains a rival to look for its weaknesses.

A run that is stopped goes on from its checkpoints when it is given the same --out again.
"""

import argparse
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

# The matrices are too small for threads to help.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from golfcli.bots.master.network import WEIGHTS, Network
from golfcli.bots.master.training.schedule import CHECKPOINTS, FAMILIES, Course, train
from golfcli.game.presets import PRESETS


def main() -> None:
    parser = argparse.ArgumentParser("python -m golfcli.bots.master.training", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PRESETS, default=PRESETS, metavar="PRESET")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--rounds", type=int, help="in place of each course's own number")
    parser.add_argument("--jobs", type=int, help="default: all cores")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the shipped weights")
    parser.add_argument(
        "--against-master",
        choices=("fresh", "copy"),
        help="train only to beat master at a table of two, from nothing or from its own weights",
    )
    options = parser.parse_args()
    if options.against_master and (options.out == WEIGHTS or not options.rounds):
        parser.error("--against-master needs --out and --rounds")
    families = [[one for one in family if one.preset in options.only] for family in FAMILIES]
    work = partial(_train_in_order, options)
    with ProcessPoolExecutor(options.jobs) as pool:
        list(pool.map(work, filter(None, families)))
    shutil.rmtree(options.out / CHECKPOINTS)


def _train_in_order(options: argparse.Namespace, courses: Sequence[Course]) -> None:
    if not options.against_master:
        for course in courses:
            train(
                course._replace(rounds=options.rounds or course.rounds), options.seed, options.out
            )
        return
    for preset in dict.fromkeys(course.preset for course in courses):
        course, master = Course(preset, options.rounds, tables=(2,)), WEIGHTS / f"{preset}.npz"
        if options.against_master == "copy":
            course = course._replace(parent=preset, rate=3e-4)
        train(course, options.seed, options.out, Network.load(master))


if __name__ == "__main__":
    main()
