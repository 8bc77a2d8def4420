"""Prints how much variance `--adjust-luck` saves, and what it costs in games of `expert`."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from benchmarks.strength import YARDSTICK
from golfcli import play_game, read_logs
from golfcli.match.luck import game_luck


def cost_in_expert_games(logs: Path) -> float:
    """Time the two in turns, so that a busy machine slows both alike."""
    counting = playing = 0.0
    for number, log in enumerate(islice(read_logs(logs), 4)):
        start = time.process_time()
        game_luck(log)
        middle = time.process_time()
        play_game(["expert"] * len(log.players), log.rules, seed=number)
        if number:  # the first round loads the network
            counting += middle - start
            playing += time.process_time() - middle
    return counting / playing


def measure(bots: list[str], rules: str, deals: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        logs = Path(folder) / "games.jsonl"
        options = [f"--rules={rules}", f"--deals={deals}", "--seed=luck", f"--logs={logs}"]
        command = [sys.executable, "-m", "golfcli", "match", *bots, *options, "--adjust-luck"]
        report = json.loads(
            subprocess.check_output([*command, "--json"], stderr=subprocess.DEVNULL)
        )
        first, cost = report["bots"][0], cost_in_expert_games(logs)
    names = " against ".join(bot["name"] for bot in report["bots"])
    plain, adjusted = (
        f"{first[key]:+.2f} ({first[key + '_low']:+.2f} to {first[key + '_high']:+.2f})"
        for key in ("margin", "adjusted_margin")
    )
    saved = report["luck_variance_ratio"]
    return f"| {names} | {rules} | {deals:,} | {plain} | {adjusted} | {saved:.1f} | {cost:.1f} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    scale = parser.parse_args().scale
    for bots, rules, deals in (
        (["expert", "basic"], "skyjo", 100),
        (["expert", "basic"], "six-card", 100),
        (["expert", "basic"], "cambio", 200),
        (["basic", YARDSTICK], "six-card", 100),
    ):
        print(measure(bots, rules, round(deals * scale)), flush=True)
