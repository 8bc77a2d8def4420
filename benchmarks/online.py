"""Times an online game of six-card between two real processes on loopback.

A move is timed from the line that is typed to the next prompt on either machine, so it includes
opening cards and saving. A deal is timed from the last move of the hole before. The CPU time is
that of both machines together. Exits 1 if a median by the clock is over its target.
"""

import os
import re
import select
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from statistics import mean, median, quantiles
from subprocess import PIPE, Popen
from typing import NamedTuple

import psutil

GOLFCLI = [sys.executable, "-m", "golfcli"]
HOLES = 18
# Both players turn their last card up on their fourth turn, so every hole has these moves.
MOVES = ["flip 1", "flip 2", *(move for slot in "3456" for move in ("draw", f"swap {slot}"))]
TARGETS = {"deal": 250, "move": 50}


class Timing(NamedTuple):
    """A `deal` or a `move`, and the milliseconds that it took."""

    kind: str
    clock: float
    cpu: float


def cpu_seconds(machines: list[Popen[bytes]]) -> float:
    return sum(sum(psutil.Process(machine.pid).cpu_times()[:2]) for machine in machines)


def read_some(machine: Popen[bytes]) -> bytes:
    assert machine.stdout is not None
    if not (output := os.read(machine.stdout.fileno(), 65536)):
        sys.exit("a machine stopped early")
    return output


def next_to_prompt(machines: list[Popen[bytes]]) -> Popen[bytes]:
    while True:
        ready, _, _ = select.select([machine.stdout for machine in machines], [], [])
        for machine in machines:
            if machine.stdout in ready and re.search(rb"(?m)^> ?$", read_some(machine)):
                return machine


def timings(machines: list[Popen[bytes]]) -> Iterator[Timing]:
    scripts = {machine: cycle(MOVES) for machine in machines}
    mover, moves_a_hole = next_to_prompt(machines), 2 * len(MOVES)
    cpu = cpu_seconds(machines)
    for number in range(1, HOLES * moves_a_hole):
        assert mover.stdin is not None
        start = time.perf_counter()
        mover.stdin.write(f"{next(scripts[mover])}\n".encode())
        mover = next_to_prompt(machines)
        seconds, cpu_before, cpu = time.perf_counter() - start, cpu, cpu_seconds(machines)
        kind = "move" if number % moves_a_hole else "deal"
        yield Timing(kind, 1000 * seconds, 1000 * (cpu - cpu_before))


def measure(home: str) -> list[Timing]:
    def start(*args: str) -> Popen[bytes]:
        env = os.environ | {"GOLFCLI_HOME": home}
        machines.append(Popen([*GOLFCLI, *args], stdin=PIPE, stdout=PIPE, bufsize=0, env=env))
        return machines[-1]

    machines: list[Popen[bytes]] = []
    try:
        host, output = start("host", "--listen", "127.0.0.1:0", "--holes", str(HOLES)), b""
        while not (invitation := re.search(rb"golfcli join (\S+)\n", output)):
            output += read_some(host)
        start("join", invitation[1].decode())
        return list(timings(machines))
    finally:
        for machine in machines:
            machine.kill()
            machine.wait()


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        measured = measure(home)
    missed = False
    for what, target in TARGETS.items():
        times = [timing.clock for timing in measured if timing.kind == what]
        cpu = mean(timing.cpu for timing in measured if timing.kind == what)
        slow = quantiles(times, n=20, method="inclusive")[-1]
        missed |= median(times) > target
        print(
            f"{what}: median {median(times):.1f} ms, 95% within {slow:.1f} ms, "
            f"mean CPU time {cpu:.1f} ms, over {len(times)}; the target is {target} ms"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
