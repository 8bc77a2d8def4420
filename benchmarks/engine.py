"""Prints what the engine's public operations cost in this process, as JSON."""

import json
import random
import time
from statistics import median

from golfcli import Game


def cpu_seconds(work, times: int) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def dealt_holes(preset: str, count: int) -> list:
    return [Game(preset, seed=seed).view().sample(random.Random(seed)) for seed in range(count)]


def playout_rate(preset: str) -> float:
    """Return the moves per CPU-second of random play to the end of a hole, copying included."""
    holes, uniform, moves = dealt_holes(preset, 50), random.Random(1).random, 0
    start = time.process_time()
    while (spent := time.process_time() - start) < 0.7:
        for dealt in holes:
            hole = dealt.copy()
            while legal := hole.legal:
                hole.play(legal[int(uniform() * len(legal))])
                moves += 1
    return moves / spent


def dearest_copy(preset: str) -> float:
    """Return the CPU-seconds of a copy at the dearest point of a long hole."""
    holes, chance, costs = dealt_holes(preset, 20), random.Random(1), []
    for hole in holes:
        before_the_end = hole.copy()
        while hole.legal:
            before_the_end = hole.copy()
            hole.play(chance.choice(hole.legal))
        costs.append(median(cpu_seconds(before_the_end.copy, 500) for _ in range(3)))
    return max(costs)


if __name__ == "__main__":
    rate = playout_rate("six-card")
    copies = {name: dearest_copy(name) * playout_rate(name) for name in ("six-card", "cambio")}
    print(json.dumps({"playouts": rate, "copy_in_moves": max(copies.values())}))
