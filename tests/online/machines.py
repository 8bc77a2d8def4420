"""Runs `host` and `join` as real processes on loopback, each with a data folder of its own.

The processes are forked from a server that has already imported everything, which saves about a
second each. A `patch` is called in the new process, to make it cheat or crash.

A direct connection would try every address of this computer, so each process knows only 127.0.0.1,
and fails if it connects anywhere else. One that is put in a network namespace is left as it is.
"""

import ctypes
import gc
import multiprocessing
import os
import random
import re
import signal
import socket
import sys
import threading
import time
import warnings
from contextlib import suppress
from functools import partial
from ipaddress import ip_address

import filelock  # noqa: F401
from wormhole import ipaddrs
from wormhole_mailbox_server import server_tap as mailbox_server
from wormhole_transit_relay import server_tap as transit_relay

from golfcli.cli import host, join, options, settings  # noqa: F401 (imported once, before the forks)
from golfcli.cli.main import golfcli
from golfcli.files.field_types import StrictModel
from golfcli.logs import models
from golfcli.logs.audit import audit
from golfcli.logs.reader import read_log
from golfcli.logs.receipt import receipt
from golfcli.online import evening, messages, network, notices, transcript, wormholes  # noqa: F401
from golfcli.online.journal import Header, Journal
from golfcli.play.history import summaries  # noqa: F401
from golfcli.play.people import People

PATIENCE = 60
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
    """Be killed just after writing the journal's `count`th message, before it can be sent.

    A goodbye is spared: nobody can confirm the last message, so losing it has a test of its own.
    """
    append = Journal.append

    def append_and_die(self, post):
        append(self, post)
        if len(self.posts) >= count and post.message.type != "done":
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


def _refuse_all_but_loopback(event, args):
    is_outgoing = event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple)
    if is_outgoing and not ip_address(args[1][0]).is_loopback:
        print(f"a test tried to reach {args[1]}", flush=True)
        os._exit(99)


def _run(target, folder, output, keyboard, patch, namespace):
    gc.freeze()  # or the first collection would copy all of the parent's memory
    if namespace:
        with open(namespace) as handle:
            assert ctypes.CDLL(None).setns(handle.fileno(), 0) == 0
    else:
        ipaddrs.find_addresses = lambda: ["127.0.0.1"]
        sys.addaudithook(_refuse_all_but_loopback)
    warnings.simplefilter("error", UserWarning)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    wormholes.reactor.__init__()  # a fork must not share its parent's event queue
    os.environ.update(GOLFCLI_HOME=str(folder / "home"), GOLFCLI_DEBUG="1", NO_COLOR="1")
    os.environ.update(COLUMNS="120", TERM="xterm")
    os.chdir(folder)
    for number, path, flags in (0, keyboard, os.O_RDONLY), (1, output, os.O_WRONLY):
        os.dup2(os.open(path, flags | os.O_NOCTTY), number)
    os.dup2(1, 2)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    os.fsync = lambda handle: None  # a kill, unlike a power cut, loses nothing without it
    network.RETRY_SECONDS, notices.SECONDS_BEFORE_NOTICE = 0.1, 0.3
    transcript.SECONDS_BETWEEN_CHECKS = 0.02
    if patch:
        patch()
    target()


def _golfcli(args, at_random):
    if at_random and People.choose.__module__ == People.__module__:
        People.choose = play_at_random
    golfcli(args, prog_name="golfcli")


def _serve(plugin, args):
    """Run one of magic-wormhole's own servers, as `twist` would."""
    config = {"mailbox": mailbox_server, "transit": transit_relay}[plugin].Options()
    config.parseOptions(args)
    make = sys.modules[type(config).__module__].makeService
    wormholes.in_network_thread(lambda: make(config).startService())
    print("Serving.", flush=True)
    signal.pause()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Machine:
    def __init__(
        self, target, folder, number, typed="", patch=None, terminal=False, namespace=None
    ):
        folder.mkdir(exist_ok=True)
        self.folder, self.save = folder, folder / "game.json"
        self._output, keyboard = folder / f"output-{number}.txt", folder / f"typed-{number}.txt"
        self._output.touch()
        keyboard.write_text(typed or "")
        screen, self._copier = self._output, None
        if terminal:
            self._terminal, self._far_end = os.openpty()
            screen = keyboard = os.ttyname(self._far_end)
            self._copier = threading.Thread(target=self._copy_the_screen, daemon=True)
            self._copier.start()
        arguments = (target, folder, screen, keyboard, patch, namespace)
        self.process = _CONTEXT.Process(target=_run, args=arguments, daemon=True)
        self.process.start()

    def _copy_the_screen(self):
        with suppress(OSError), open(self._output, "ab", buffering=0) as copy:
            while shown := os.read(self._terminal, 4096):
                copy.write(shown)
        os.close(self._terminal)

    def _hang_up(self):
        if self._copier:
            os.close(self._far_end)
            self._copier = self._copier.join()

    def type(self, line, expecting=None):
        """Type a line at the terminal, wait for a new match of a pattern, and return the reply."""
        before = self.output
        os.write(self._terminal, f"{line}\n".encode())
        if expecting:
            self.wait_for(expecting, len(re.findall(expecting, before)) + 1)
        return self.output[len(before) :]

    @property
    def output(self):
        return self._output.read_text(encoding="utf-8", errors="ignore")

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
        if not self.process.is_alive():
            self._hang_up()
        assert self.process.exitcode in codes, self.output[-3000:]
        return self.output

    def kill(self):
        self.process.kill()
        self.process.join()
        self._hang_up()


class Machines:
    """Starts machines. Those of one name share a folder, like one person starting again."""

    def __init__(self, folder):
        self._folder, self._started = folder, []

    def run(self, name, *args, typed=None, **how):
        """Run golfcli. Unless it is given lines to type, its person plays at random."""
        target = partial(_golfcli, [str(arg) for arg in args], typed is None)
        return self._start(name, target, typed=typed, **how)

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

    def server(self, plugin, port, *args, address="127.0.0.1", **how):
        """Start magic-wormhole's `mailbox` server or its `transit` relay."""
        args = ["--port", f"tcp:{port}:interface={address}", *map(str, args)]
        server = self._start(plugin, partial(_serve, plugin, args), **how)
        server.wait_for("Serving")
        server.url = f"ws://{address}:{port}/v1"
        return server

    def mailbox(self, *args, port=None):
        return self.server("mailbox", port or free_port(), "--channel-db", ":memory:", *args)

    def kill_all(self):
        for machine in self._started:
            machine.kill()

    def _start(self, name, target, **how):
        self._started.append(Machine(target, self._folder / name, len(self._started), **how))
        return self._started[-1]
