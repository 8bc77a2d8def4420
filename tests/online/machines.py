"""Runs `host` and `join` as real processes on loopback, each with a data folder of its own.

The processes are forked from a server that has already imported everything, which saves about a
second each. A `patch` is called in the new process, to make it cheat or crash.
"""

import gc
import multiprocessing
import os
import random
import re
import signal
import sys
import time
from functools import partial

from golfcli.cli import host, join, options, settings  # noqa: F401 (imported once, before the forks)
from golfcli.cli.main import golfcli
from golfcli.files.field_types import StrictModel
from golfcli.logs import models
from golfcli.logs.audit import audit
from golfcli.logs.reader import read_log
from golfcli.logs.receipt import receipt
from golfcli.online import game, messages, setup, wormholes  # noqa: F401
from golfcli.online.invitation import Address
from golfcli.online.journal import Header, Journal
from golfcli.play.history import summaries  # noqa: F401
from golfcli.play.people import People

PATIENCE = 120
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["pytest", __name__])
SHORTEST_GAME = ("--rules", "four-card", "--holes", 1, "--set", "turn_limit=1")

for _model in (Header, *vars(messages).values(), *vars(models).values()):
    if isinstance(_model, type) and issubclass(_model, StrictModel):
        _model.model_rebuild()  # once here, and not in every process
options.chosen_rules(None, ["holes=1"])


def play_at_random(self, view):
    """Stands in for a person. It seldom snaps, and mostly uses a card's power."""
    rng = random.Random(f"{view.seat} {view.hole} {view.move_number}")
    weights = {"knock": 8 * (view.move_number > 30), "snap": 0.02, "draw": 4, "discard": 12}
    return rng.choices(view.legal, [weights.get(move.kind, 1) for move in view.legal])[0]


def die_at_message(count):
    """Be killed just after writing the journal's `count`th message, before it can be sent."""
    append = Journal.append

    def append_and_die(self, post):
        append(self, post)
        if len(self.posts) >= count:
            os.kill(os.getpid(), signal.SIGKILL)

    Journal.append = append_and_die


def finished_log(*machines):
    """Check that every machine ends with the same honest log, and return it."""
    printed = {re.search(r"Receipt: (\w+)", machine.ends_with(0))[1] for machine in machines}
    log = machines[0].log
    assert printed == {receipt(machine.log) for machine in machines} == {receipt(log)}
    assert (log.status, audit(log)) == ("finished", [])
    assert len(log.deal.shares) == len(machines)
    assert not any(machine.journals for machine in machines)
    return log


def _run(target, folder, output, typed, patch):
    gc.freeze()  # or the first collection would copy all of the parent's memory
    wormholes.reactor.__init__()  # a fork must not share its parent's event queue
    os.environ.update(GOLFCLI_HOME=str(folder / "home"), GOLFCLI_DEBUG="1")
    os.chdir(folder)
    with open(output, "w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    if typed is None:
        People.choose = play_at_random
    else:
        sys.stdin = open(typed)  # noqa: SIM115
    if patch:
        patch()
    target()


def _golfcli(args):
    golfcli(args, prog_name="golfcli")


def _serve():
    address = wormholes.in_network_thread(lambda: wormholes.start_server(Address("127.0.0.1", 0)))
    print(address.url, flush=True)
    signal.pause()


class Machine:
    def __init__(self, target, folder, number, typed, patch):
        folder.mkdir(exist_ok=True)
        self.folder, self.save = folder, folder / "game.json"
        self._output, lines = folder / f"output-{number}.txt", folder / f"typed-{number}.txt"
        self._output.touch()
        lines.write_text(typed or "")
        arguments = (target, folder, self._output, None if typed is None else lines, patch)
        self.process = _CONTEXT.Process(target=_run, args=arguments, daemon=True)
        self.process.start()

    @property
    def output(self):
        return self._output.read_text(encoding="utf-8")

    @property
    def log(self):
        return read_log(self.save)

    @property
    def journals(self):
        return list((self.folder / "home" / "journals").glob("*.jsonl"))

    def wait_for(self, pattern, count=1):
        """Wait until the output has this many matches, and return them."""
        deadline = time.monotonic() + PATIENCE
        while True:
            running = self.process.is_alive()
            if len(found := re.findall(pattern, self.output)) >= count:
                return found
            assert running, self.output[-2000:]
            assert time.monotonic() < deadline, self.output[-2000:]
            time.sleep(0.02)

    def invitations(self, count=1):
        return self.wait_for(r"golfcli join (\S+)\n", count)[:count]

    def ends_with(self, *codes):
        """Wait for the process to end with one of these exit codes, and return its output."""
        self.process.join(PATIENCE)
        assert self.process.exitcode in codes, self.output[-3000:]
        return self.output

    def kill(self):
        self.process.kill()
        self.process.join()


class Machines:
    """Starts machines. Those of one name share a folder, like one person starting again."""

    def __init__(self, folder):
        self._folder, self._started = folder, []

    def run(self, name, *args, typed=None, patch=None):
        """Run golfcli. Unless it is given lines to type, its person plays at random."""
        return self._start(name, partial(_golfcli, [str(arg) for arg in args]), typed, patch)

    def host(self, *args, **how):
        where = () if "--relay" in args else ("--listen", "127.0.0.1:0")
        return self.run("Ann", "host", "--seat", "Ann", "--log", "game.json", *where, *args, **how)

    def resume_host(self, *args, **how):
        return self.run("Ann", "host", "--resume", "game.json", *args, **how)

    def join(self, name, invitation, *args, **how):
        return self.run(
            name, "join", invitation, "--name", name, "--log", "game.json", *args, **how
        )

    def table(self, *args, guests=1, patches=None):
        """Start a host and its guests. `patches` is keyed by name."""
        patches = patches or {}
        ann = self.host("--guests", guests, *args, patch=patches.get("Ann"))
        names = ["Bob", "Cat", *(f"Guest{number}" for number in range(3, 10))]
        invited = zip(names, ann.invitations(guests), strict=False)
        return [ann, *(self.join(name, word, patch=patches.get(name)) for name, word in invited)]

    def relay(self):
        """Start a mailbox server, and return its URL."""
        return self._start("relay", _serve, None, None).wait_for(r"(ws://\S+)\n")[0]

    def kill_all(self):
        for machine in self._started:
            machine.kill()

    def _start(self, name, target, typed, patch):
        self._started.append(Machine(target, self._folder / name, len(self._started), typed, patch))
        return self._started[-1]
