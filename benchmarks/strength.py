"""Measures the bots against their strength targets, and prints the manual's tables.

Exits 1 if a target is missed. No seed here was used in training. `master@1` is taken from the
release that shipped it, so this needs the repository's history.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.game.presets import PRESETS

YARDSTICK = "yardstick=exec:" + shlex.join(
    [sys.executable, str(Path(__file__).with_name("yardstick.py"))]
)
RELEASE_OF_MASTER_1 = "9811c7a"
HAD_A_NETWORK = {("six-card", 4)} | {
    (name, 2) for name in PRESETS if "-card" in name or name.startswith(("jokers", "family"))
} - {("ten-card", 2), ("family-four", 2)}
TARGETS = {("skyjo", 2): 4.0, ("skyjo", 4): 2.3, ("cabo", 2): 2.5, ("cambio", 2): 1.4}
DEALS = {
    ("skyjo", 2): 120,
    ("skyjo", 4): 24,
    ("cabo", 2): 300,
    ("cabo", 4): 60,
    ("cambio", 2): 800,
    ("family-four", 2): 240,
}
HOUSE_RULES = (
    ("six-card", "jokers=2", "values.JK=0", "wild=[JK]", "closer_penalty=10"),
    ("nine-card", "matches=[columns,rows,diagonals]", "set_bonus=-10"),
    ("six-card", "values.J=11", "values.Q=12", "values.K=13", "values.2=2"),
    ("cambio", "opening=peek-near", "values.KS=13", "values.KC=13", "values.KH=-1", "values.KD=-1"),
    ("jokers-five", "values.JK=-10"),
    ("six-card", "after_discard=may-flip"),
    ("six-card", "rows=4"),
)


class Trial(NamedTuple):
    """The first bot is to reach `target`. With none, its interval must lie above 0."""

    bots: tuple[str, ...]
    rules: tuple[str, ...]
    deals: int
    target: float | None = None
    may_tie: bool = False
    """Whether it is enough that the interval reaches above 0."""
    options: tuple[str, ...] = ("--holes=1", "--adjust-luck")

    @property
    def name(self) -> str:
        first, rival, *more = (bot.partition("=")[0] for bot in self.bots)
        return f"{first} | {f'{len(more) + 1} × ' * bool(more)}{rival} | {', '.join(self.rules)}"

    def run(self, scale: float) -> tuple[str, bool]:
        """Return the trial's row of the table, and whether it met its target."""
        deals = max(round(self.deals * scale), 2)
        rules = [f"--rules={self.rules[0]}", *(f"--set={change}" for change in self.rules[1:])]
        bot = _match(*self.bots, *rules, f"--deals={deals}", *self.options)["bots"][0]
        key = "adjusted_margin" if "adjusted_margin" in bot else "margin"
        margin, low, high = (bot[key + end] for end in ("", "_low", "_high"))
        met = margin >= self.target if self.target else (high if self.may_tie else low) > 0
        wins = "{win_rate:.1%} ({win_rate_low:.1%} to {win_rate_high:.1%})".format_map(bot)
        figures = f"{deals:,} | {margin:+.2f} ({low:+.2f} to {high:+.2f}) | {wins}"
        return f"| {self.name} | {figures} |", met


def trials(master_1: str) -> list[Trial]:
    found = []
    for table in ((name, players) for players in (2, 4) for name in PRESETS):
        name, players = table
        bots, deals = (
            ("master", *[master_1] * (players - 1)),
            DEALS.get(table, 80 if players == 2 else 24),
        )
        found.append(Trial(bots, (name,), deals, TARGETS.get(table), table in HAD_A_NETWORK))
    found += [Trial(("master", "expert"), rules, 150, may_tie=True) for rules in HOUSE_RULES]
    found += [
        Trial(("expert", YARDSTICK), ("six-card",), 2000, 3.3, options=()),
        Trial(("basic", YARDSTICK), ("six-card",), 2000, -0.25, options=()),
    ]
    return found


def released_master(folder: str) -> str:
    """Unpack the release with `master@1` into a folder, and return that bot as a match takes it."""
    archive = subprocess.check_output(["git", "archive", RELEASE_OF_MASTER_1, "golfcli"])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    serve = f"import sys; sys.path[0] = {folder!r}; import golfcli as g; "
    serve += "g.serve(g.builtin_bot('master'))"
    return "master@1=exec:" + shlex.join([sys.executable, "-c", serve])


def _match(*arguments: str) -> dict[str, Any]:
    command = [sys.executable, "-m", "golfcli", "match", *arguments, "--seed=strength", "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--only", default="", metavar="TEXT", help="only rows that hold this")
    options = parser.parse_args()
    print("| bot | against | rules | deals | margin | wins |\n|---|---|---|---|---|---|")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for trial in trials(released_master(folder)):
            if options.only in f"{trial.name} |":
                row, met = trial.run(options.scale)
                print(row if met else f"{row} MISSED", flush=True)
                all_met &= met
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
