"""Seeded simulations of the statistics. `python -m tests.match.simulation` prints the manual's."""

import random
from statistics import median

from golfcli.game.presets import PRESETS
from golfcli.match.gate import SequentialTest, margin_bound
from golfcli.match.statistics import Sample

BOUND = margin_bound(PRESETS["six-card"])
HOLES = 18
SPREAD = 1.8  # of a deal's margin, as between the two bots of the opening experiment


def margins(chance, mean, deals, spread=SPREAD):
    return (chance.gauss(mean, spread) for _ in range(deals))


def coverage(matches, deals):
    chance, covered = random.Random(1), 0
    for _ in range(matches):
        sample = Sample()
        for margin in margins(chance, 0.5, deals):
            sample.add(round(margin * HOLES), HOLES)
        estimate = sample.estimate()
        covered += estimate.low <= 0.5 <= estimate.high
    return covered / matches


def sequential(matches, deals, mean, gate, spread=SPREAD):
    """The shares of matches that pass and that fail, and the median number of deals played."""
    chance, verdicts, lengths = random.Random(2), [], []
    for _ in range(matches):
        test, played = SequentialTest(gate, BOUND), 0
        for margin in margins(chance, mean, deals, spread):
            test.add(margin)
            played += 1
            if test.verdict != "undecided":
                break
        verdicts.append(test.verdict)
        lengths.append(played)
    return verdicts.count("pass") / matches, verdicts.count("fail") / matches, median(lengths)


if __name__ == "__main__":
    for deals in (10, 100):
        print(f"coverage at {deals} deals: {coverage(10_000, deals):.1%}")
    for mean, matches in ((-0.25, 2000), (0, 500), (0.5, 500), (-1, 500)):
        passes, fails, length = sequential(matches, 20_000, mean, gate=-0.25)
        print(f"true margin {mean}: {passes:.1%} pass, {fails:.1%} fail, median {length:.0f} deals")
