"""Measures the margin of `master` over `expert` more finely than a match can.

The two play single holes. Wherever master departs from expert's move, rollouts with expert in both
seats value the one move against the other. The sum of those differences has the same mean as
master's margin, with far less luck in it. It suits rules in which both players see the same cards.
"""

import argparse
import time
from statistics import fmean

from search_gain import interval

from golfcli import Game, builtin_bot, load_rules
from golfcli.bots.expert.bot import EXPERT
from golfcli.bots.rollouts import rollouts

ROLLOUTS = 100


def gain(preset: str, number: int, times: list[float]) -> float:
    # The first hole of nine, from level totals, is played almost purely for its margin.
    game, total = Game(load_rules(preset), seed=f"master {number}"), 0.0
    expert, master, seat = builtin_bot("expert"), builtin_bot("master"), number % 2 + 1
    while (view := game.view()).hole == 1:
        move = usual = expert.choose(view)
        if view.seat == seat:
            start = time.process_time()
            move = master.choose(view)
            times.append(time.process_time() - start)
        if move != usual:
            seed = f"{number} {view.move_number}"
            found = rollouts(view, [move, usual], seed, range(ROLLOUTS), EXPERT)
            total += fmean(found[move]) - fmean(found[usual])
        game.play(move)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="+", metavar="PRESET")
    parser.add_argument("--holes", type=int, default=500)
    options = parser.parse_args()
    print("| rules | holes | margin | mean and longest choice, CPU-seconds |\n|---|---|---|---|")
    for preset in options.presets:
        times: list[float] = []
        margin = interval([gain(preset, number, times) for number in range(options.holes)])
        speed = f"{fmean(times):.3f}, {max(times):.2f}"
        print(f"| {preset} | {options.holes} | {margin} | {speed} |", flush=True)


if __name__ == "__main__":
    main()
