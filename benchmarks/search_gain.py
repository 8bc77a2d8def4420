"""Measures what search by rollouts adds to a bot, in points a hole, at a table of two.

From each hole of the bot's play against itself it takes one decision at random, among those where
the bot rates another move within `CLOSE` points of its own. One set of rollouts chooses among the
best few moves. A fresh set values that choice against the bot's. The difference, times the number
of such decisions that a seat has in the hole, estimates the gain per hole.

The first set knows only what the seat knows. The fresh set keeps every card that either player has
seen, since a rival's hidden cards are better than a uniform sample makes them.
"""

import argparse
import time
from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev

from golfcli import Move, View
from golfcli.bots.expert.bot import EXPERT, Evaluator
from golfcli.bots.master.bot import MASTER
from golfcli.bots.rollouts import margins_after, rollouts
from golfcli.game.cards import UNSEEN
from golfcli.game.deal import Deal
from golfcli.game.hole import Hole
from golfcli.game.presets import PRESETS

CLOSE = 2.0
MOST_MOVES = 3
BOTS = {"expert": EXPERT, "master": MASTER}
SIZES = {"six-card": (240, 200), "four-card": (3000, 200), "cambio": (600, 100)}
"""For each preset, the number of positions, and of rollouts of each move in each set."""


def close_decisions(bot: Evaluator, preset: str, seed: str) -> list[tuple[Hole, list[Move]]]:
    """Play one hole. Return each close decision's position and moves, with the bot's first."""
    hole, found = Hole(PRESETS[preset], 1, 1, (0, 0), Deal(seed).shuffle), []
    while hole.result is None:
        values = bot.move_values(hole.view(hole.seat), to_win=False)
        best, *others = sorted(values, key=values.__getitem__, reverse=True)
        # A move of exactly the same value is the same move in a slot that is alike.
        different = {values[move]: move for move in others if values[move] < values[best]}
        close = [move for value, move in different.items() if value > values[best] - CLOSE]
        if close:
            found.append((hole.copy(), [best, *close][:MOST_MOVES]))
        hole.play(best)
    return found


def seen_by_either(hole: Hole) -> View:
    """Return the position with every card showing that either player has seen."""
    grids = tuple(
        tuple(first if second == UNSEEN else second for first, second in zip(*pair, strict=True))
        for pair in zip(hole.view(1).grids, hole.view(2).grids, strict=True)
    )
    return hole.open_view()._replace(grids=grids)


def gains(
    bot: Evaluator, preset: str, seed: str, count: int, fresh_count: int
) -> tuple[float, float]:
    """Return one hole's estimates: for always following the rollouts, and for only when sure."""
    decisions, rng = close_decisions(bot, preset, seed), Random(seed)
    if not decisions:
        return 0.0, 0.0
    hole, moves = rng.choice(decisions)
    found = rollouts(hole.view(hole.seat), moves, seed, range(count), bot)
    usual, chosen = moves[0], max(moves, key=lambda move: fmean(found[move]))
    if chosen == usual:
        return 0.0, 0.0
    lead = [ours - theirs for ours, theirs in zip(found[chosen], found[usual], strict=True)]
    sure = fmean(lead) > 2 * stdev(lead) / count**0.5
    fresh = [seen_by_either(hole).sample(rng) for _ in range(fresh_count)]
    gain = fmean(margins_after(chosen, fresh, bot)) - fmean(margins_after(usual, fresh, bot))
    per_hole = gain * len(decisions) / 2
    return per_hole, per_hole * sure


def interval(values: Sequence[float]) -> str:
    mean, error = fmean(values), 1.96 * stdev(values) / len(values) ** 0.5
    return f"{mean:+.2f} ({mean - error:+.2f} to {mean + error:+.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SIZES, default=SIZES, metavar="PRESET")
    parser.add_argument("--bot", choices=BOTS, default="expert")
    parser.add_argument("--rollouts", type=int, help="another size for the set that chooses")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the positions")
    options = parser.parse_args()
    bot = BOTS[options.bot]
    print("| rules | positions | rollouts | always | only when sure | CPU-seconds |")
    print("|---" * 6 + "|")
    for preset in options.only:
        positions, fresh_count = SIZES[preset]
        count = options.rollouts or fresh_count
        positions, start = round(positions * options.scale), time.process_time()
        rows = [
            gains(bot, preset, f"search {number}", count, fresh_count)
            for number in range(positions)
        ]
        always, sure = map(interval, zip(*rows, strict=True))
        seconds = round(time.process_time() - start)
        print(f"| {preset} | {positions} | {count} | {always} | {sure} | {seconds} |", flush=True)


if __name__ == "__main__":
    main()
