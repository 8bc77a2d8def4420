"""Measures the bots against their strength targets, and prints the manual's table.

Exits 1 if a target is missed. No seed here was used in training.
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.game.presets import PRESETS

YARDSTICK = "yardstick=exec:" + shlex.join(
    [sys.executable, str(Path(__file__).with_name("yardstick.py"))]
)


class Trial(NamedTuple):
    """The first bot is to reach `margin` and `win_rate`; with no `margin`, an interval above 0."""

    bots: tuple[str, ...]
    rules: str = "six-card"
    margin: float | None = None
    win_rate: float = 0

    @property
    def name(self) -> str:
        first, rival, *more = (bot.partition("=")[0] for bot in self.bots)
        return f"{first} | {f'{len(more) + 1} × ' * bool(more)}{rival} | {self.rules}"

    def met_by(self, bot: dict[str, Any]) -> bool:
        if self.margin is None:
            return bot["margin_low"] > 0
        return bot["margin"] >= self.margin and bot["win_rate"] >= self.win_rate


TRIALS = (
    Trial(("expert", YARDSTICK), margin=3.3, win_rate=0.86),
    Trial(("basic", YARDSTICK), margin=-0.25),
    *(Trial(("expert", "basic"), preset) for preset in PRESETS),
    Trial(("expert", "basic", "basic")),
    Trial(("expert", "basic", "basic", "basic")),
    Trial(("master", "expert"), "cabo"),
    Trial(("master", "expert"), "cambio"),
    Trial(("basic", "random"), "cabo"),
    Trial(("basic", "random"), "cambio"),
)
HOLES_FOR_EACH_AT_THE_LIMIT = 10_000


def match(bots: tuple[str, ...], rules: str, deals: int) -> dict[str, Any]:
    options = [f"--rules={rules}", f"--deals={deals}", "--seed=strength", "--json"]
    command = [sys.executable, "-m", "golfcli", "match", *bots, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def rows(deals: int, only: str) -> Iterator[tuple[str, bool]]:
    for trial in TRIALS:
        if only in trial.name:
            bot = match(trial.bots, trial.rules, deals)["bots"][0]
            margin = "{margin:+.2f} ({margin_low:+.2f} to {margin_high:+.2f})".format(**bot)
            won = "{win_rate:.1%} ({win_rate_low:.1%} to {win_rate_high:.1%})".format(**bot)
            yield f"| {trial.name} | {margin} | {won} |", trial.met_by(bot)
    if only in "self-play":
        # Twice the deals, since a deal's second game repeats its first.
        report = match(("expert", "expert"), "six-card", 2 * deals)
        holes, stalled = report["deals"] * PRESETS["six-card"].holes, report["limit_holes"] // 2
        met = stalled * HOLES_FOR_EACH_AT_THE_LIMIT < holes
        yield f"\nIn self-play {stalled} of {holes:,} holes reached the turn limit.", met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--only", default="", metavar="TEXT", help="only rows that hold this")
    options = parser.parse_args()
    print("| bot | against | rules | margin | games won |\n|---|---|---|---|---|")
    all_met = True
    for row, met in rows(options.deals, options.only):
        print(row if met else f"{row} MISSED", flush=True)
        all_met &= met
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
