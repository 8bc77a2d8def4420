"""Rebuilds the expert's weights from a seed, or trains a rival to look for its weaknesses."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

# The matrices are too small for threads to help, and one thread adds up in one order.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from golfcli.bots.expert.network import WEIGHTS
from golfcli.bots.expert.training.schedule import NETWORKS, train


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m golfcli.bots.expert.training", description=__doc__
    )
    names = [spec.name for spec in NETWORKS]
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="NETWORK")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--holes", type=int, help="in place of each network's own number")
    parser.add_argument("--jobs", type=int, help="default: all cores")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the shipped weights")
    parser.add_argument("--against-expert", action="store_true", help="train only to beat expert")
    options = parser.parse_args()
    specs = [
        spec._replace(holes=options.holes or spec.holes)
        for spec in NETWORKS
        if spec.name in options.only
    ]
    if options.against_expert and (options.out == WEIGHTS or any(c.players > 2 for c in specs)):
        parser.error("--against-expert needs --out, and --only with two-player networks")

    options.out.mkdir(parents=True, exist_ok=True)
    work = partial(
        train, seed=options.seed, folder=options.out, against_expert=options.against_expert
    )
    with ProcessPoolExecutor(options.jobs) as pool:
        list(pool.map(work, specs))


if __name__ == "__main__":
    main()
