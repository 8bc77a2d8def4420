"""Measures the real commands, start-up included, against their speed targets.

Set EARLIER_GOLFCLI to another release's command to check that `match` and `audit` are no slower.
Exits 1 if a target is missed. It stays small, since a child's peak memory starts from ours.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

GOLFCLI = [str(Path(sys.executable).with_name("golfcli"))]
OPEN_SPIEL = [sys.executable, str(Path(__file__).with_name("crazy_eights.py"))]
OPEN_SPIEL_SECONDS = "0.7"
ENGINE = [sys.executable, str(Path(__file__).with_name("engine.py"))]
ENVIRONMENTS = [sys.executable, str(Path(__file__).with_name("environments.py"))]
DECISIONS = [sys.executable, str(Path(__file__).with_name("decisions.py"))]


class Cost(NamedTuple):
    cpu: float
    wall: float
    memory: int


class Figure(NamedTuple):
    what: str
    value: float
    least: float = 0
    most: float = float("inf")
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.least <= self.value <= self.most

    def __str__(self) -> str:
        target = f">= {self.least}" if self.least else f"<= {self.most}"
        verdict = "met" if self.met else "MISSED"
        if not self.least and self.most == float("inf"):
            target = verdict = ""
        return f"{self.what:<38}{self.value:>6.2f}  {target:<8}{verdict:<8}{self.detail}".rstrip()


def cost(command: list[str]) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{' '.join(command)} exited with {child.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss)


def match(bot: str, deals: int, jobs: int = 1) -> list[str]:
    return [*GOLFCLI, "match", bot, bot, "--seed=bench", f"--deals={deals}", f"--jobs={jobs}"]


def logged(bot: str, deals: int, folder: Path) -> Path:
    logs = folder / f"{bot}-{deals}.jsonl"
    cost([*match(bot, deals, os.cpu_count() or 1), f"--logs={logs}", "--force"])
    return logs


def moves_in(logs: Path) -> int:
    with logs.open(encoding="utf-8") as games:
        return sum(len(hole["moves"]) for game in games for hole in json.loads(game)["holes"])


def open_spiel_rates() -> dict[str, float]:
    return printed_rates([*OPEN_SPIEL, OPEN_SPIEL_SECONDS])


@contextmanager
def one_core() -> Iterator[None]:
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def against_open_spiel(measure: Callable[[], dict], rounds: int) -> tuple[list[dict], Callable]:
    """Measure some rates. Return the runs, and a function from a rate's name to its ratio.

    Each run is set against the OpenSpiel runs just before and after it.
    """
    with one_core():
        runs, theirs = [], [open_spiel_rates()]
        for _ in range(rounds):
            runs.append(measure())
            theirs.append(open_spiel_rates())

    def ratio(key: str, driver: str = "tight") -> float:
        return median(
            run[key] / mean(rates[driver] for rates in theirs[at : at + 2])
            for at, run in enumerate(runs)
        )

    return runs, ratio


def printed_rates(script: list[str]) -> dict[str, float]:
    return json.loads(subprocess.check_output(script))


def move_rate(command: list[str], moves: int) -> dict[str, float]:
    return {"moves": moves / cost(command).cpu}


def throughput(deals: int, rounds: int, folder: Path) -> Iterator[Figure]:
    random_logs, basic_logs = logged("random", deals, folder), logged("basic", deals, folder)
    for what, command, logs in (
        ("match random random", match("random", deals), random_logs),
        ("match basic basic", match("basic", deals), basic_logs),
        ("audit", [*GOLFCLI, "audit", str(basic_logs)], basic_logs),
    ):
        runs, ratios = against_open_spiel(partial(move_rate, command, moves_in(logs)), rounds)
        ours, general = median(run["moves"] for run in runs), ratios("moves", "general")
        detail = f"{ours:,.0f} moves/s; {general:.2f} of the general loop"
        yield Figure(f"{what} / OpenSpiel", ratios("moves"), detail=detail)
        if earlier := os.environ.get("EARLIER_GOLFCLI"):
            with one_core():
                ratios = [
                    cost(command).cpu / cost([earlier, *command[1:]]).cpu for _ in range(rounds)
                ]
            yield Figure(f"{what}, CPU / earlier", median(ratios), most=1)


def engine(_deals: int, rounds: int, _folder: Path) -> Iterator[Figure]:
    runs, ratios = against_open_spiel(partial(printed_rates, ENGINE), rounds)
    detail = f"{median(run['playouts'] for run in runs):,.0f} moves/s"
    yield Figure("random playouts / OpenSpiel", ratios("playouts"), least=0.5, detail=detail)
    yield Figure("hole.copy(), in moves", median(run["copy_in_moves"] for run in runs), most=3)


def parallel(deals: int, rounds: int, _folder: Path) -> Iterator[Figure]:
    one, two = (match("random", 2 * deals, jobs) for jobs in (1, 2))
    speedups = [cost(one).wall / cost(two).wall for _ in range(rounds)]
    yield Figure("--jobs 2 / --jobs 1, by the clock", median(speedups), least=1.7)


def scaling(deals: int, _rounds: int, folder: Path) -> Iterator[Figure]:
    sizes = (deals // 4, deals // 4 * 10)
    for what, commands in (
        ("match", [match("random", size) for size in sizes]),
        ("audit", [[*GOLFCLI, "audit", str(logged("random", size, folder))] for size in sizes]),
    ):
        small, large = map(cost, commands)
        yield Figure(f"{what}, 10 times the deals: CPU time", large.cpu / small.cpu, most=11)
        yield Figure(f"{what}, 10 times the deals: memory", large.memory / small.memory, most=1.2)


def start_up(_deals: int, rounds: int, _folder: Path) -> Iterator[Figure]:
    ours, click = [*GOLFCLI, "--help"], [sys.executable, "-c", "import click"]
    ratios = [cost(ours).wall / cost(click).wall for _ in range(7 * rounds)]
    yield Figure("--help / import click, by the clock", median(ratios), most=2)


def expert(deals: int, rounds: int, folder: Path) -> Iterator[Figure]:
    sizes = {"expert": deals // 5, "basic": deals}
    moves = {bot: moves_in(logged(bot, size, folder)) for bot, size in sizes.items()}
    presets = json.loads(subprocess.check_output([*GOLFCLI, "rules", "--json"]))["presets"]
    with one_core():
        a_move = {bot: cost(match(bot, size)).cpu / moves[bot] for bot, size in sizes.items()}
        alone = [decision_times("six-card", *sizes) for _ in range(rounds)]
        waits = [decision_times(preset["name"], "expert")["expert"] for preset in presets]
    yield Figure("expert / basic, a move of a match", a_move["expert"] / a_move["basic"], most=20)
    ours, basics = (median(run[bot]["mean"] for run in alone) * 1e6 for bot in sizes)
    detail = f"{ours:.0f} against {basics:.1f} microseconds"
    yield Figure("expert / basic, the choice alone", ours / basics, most=20, detail=detail)
    longest = max(wait["longest"] for wait in waits)
    yield Figure("expert's longest choice, in seconds", longest, most=0.1, detail="on any preset")


def decision_times(rules: str, *bots: str) -> dict[str, dict[str, float]]:
    return json.loads(subprocess.check_output([*DECISIONS, rules, *bots]))


def environments(_deals: int, rounds: int, _folder: Path) -> Iterator[Figure]:
    runs, ratios = against_open_spiel(partial(printed_rates, ENVIRONMENTS), rounds)
    for what, key, least in (
        ("GolfEnv", "env", 0.06),
        ("Batch, masks and step", "steps", 4),
        ("Batch, with observations", "observed", 2),
    ):
        detail = f"{median(run[key] for run in runs):,.0f} moves/s"
        yield Figure(f"{what} / OpenSpiel", ratios(key), least, detail=detail)
    for what, key in (("a move", "steps"), ("observed", "observed")):
        ratio = median(run[key] / run[f"large_{key}"] for run in runs)
        yield Figure(f"Batch, 10 times the games: {what}", ratio, most=1)
    yield Figure("Batch, 10 times the games: memory", runs[0]["memory_ratio"], most=10)


PARTS = {
    part.__name__: part
    for part in (engine, throughput, parallel, scaling, start_up, expert, environments)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="a part to run; repeatable")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only or PARTS:
            for figure in PARTS[name](options.deals, options.rounds, Path(folder)):
                print(figure, flush=True)
                all_met &= figure.met
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
