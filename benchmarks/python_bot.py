"""Measures the CPU time of one move for each way of running a bot, start-up left out.

Every seat plays `random`'s moves, so the games are the same and only the way differs.
Give the path of another `golfcli` command to measure that one too.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from speed import cost, moves_in

GOLFCLI = str(Path(sys.executable).with_name("golfcli"))
FEW_DEALS, MANY_DEALS, ROUNDS = 1, 31, 5
BOT = 'import golfcli\nbot = golfcli.builtin_bot("random")\n'


def cpu_seconds(golfcli: str, bot: str, deals: int, *options: str) -> float:
    """Return the CPU time of a match, including that of its bots' processes."""
    command = [golfcli, "match", f"a={bot}", f"b={bot}", "--seed=bench", "--jobs=1"]
    return cost([*command, f"--deals={deals}", *options]).cpu


def count_moves(deals: int, folder: Path) -> int:
    logs = folder / f"{deals}.jsonl"
    cpu_seconds(GOLFCLI, "random", deals, f"--logs={logs}")
    return moves_in(logs)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "mybot.py").write_text(BOT)
        moves = count_moves(MANY_DEALS, folder) - count_moves(FEW_DEALS, folder)
        ways = {"built in": (GOLFCLI, "random"), "py:": (GOLFCLI, f"py:{folder}/mybot.py:bot")}
        for other in sys.argv[1:]:
            ways[f"py: under {other}"] = (other, ways["py:"][1])
        costs: dict[str, list[float]] = {way: [] for way in ways}
        for _ in range(ROUNDS):  # the ways take turns, so that a busy spell affects them all
            for way, player in ways.items():
                extra = cpu_seconds(*player, MANY_DEALS) - cpu_seconds(*player, FEW_DEALS)
                costs[way].append(extra / moves * 1e6)
    for way, samples in costs.items():
        ratio = median(samples) / median(costs["built in"])
        spread = f"{min(samples):.0f} to {max(samples):.0f}"
        print(f"{median(samples):4.0f} µs a move ({spread}), {ratio:4.1f} times built in: {way}")


if __name__ == "__main__":
    main()
