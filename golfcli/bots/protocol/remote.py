"""The runner's end of the protocol: a bot that plays in a process of its own."""

import os
import sys
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from golfcli.bots.base import Bot, BotFaultError, BotStartError, Timeouts, Trace
from golfcli.bots.protocol import wire
from golfcli.bots.protocol.child import Child
from golfcli.game.hole import View
from golfcli.game.moves import Event, Move
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.text import listed, printable, quoted

if TYPE_CHECKING:  # a bot's own process starts sooner without it
    from golfcli.bots.spec import BotSpec

_WATCH_SECONDS = 0.25
_LAST_WORD = "golfcli: "  # how golfcli's own server begins the line that says why it stopped


def check_features(name: str, features: Sequence[str], rules: Rules) -> None:
    """Raise `BotStartError` if the rules need a feature that the bot lacks."""
    if missing := [feature for feature in rules.features if feature not in features]:
        raise BotStartError(
            "illegal",
            f"{name} cannot play {rules.name}: its features do not include {listed(missing)}; "
            f"give a Python bot the attribute features = {list(rules.features)}, have any other "
            "bot list them in its answer to hello, or choose other rules",
        )


def indented(problem: str, output: Iterable[str]) -> str:
    """Return a fault's message with lines of the bot's output quoted below it."""
    return "\n".join([problem, *(f"  | {printable(line)}" for line in output)])


class RemoteBot(Bot):
    """After a fault the process is killed, and the next game starts a new one.

    golfcli's own server, which runs every bot but an `exec:` one, answers the `end` message too.
    """

    def __init__(self, spec: "BotSpec", timeouts: Timeouts, trace: Trace | None = None) -> None:
        self.name, self._command = spec.name, spec.command
        self._confirms_end, self._shows_prints = spec.kind != "exec", spec.shows_prints
        self._timeouts = timeouts
        self._trace = trace
        self._child: Child | None = None
        self._request_id = 0
        self._late_fault: BotFaultError | None = None
        self._ended_at = 0.0

    def start(self) -> None:
        """Run the program and greet it, or raise `BotStartError`."""
        self._child, self._request_id = self._run(), 1
        try:
            answer = self._ask(wire.hello_message(self._request_id), self._timeouts.start)
            self.features = wire.features_in(answer)
        except BotFaultError as fault:
            raise self._kill_for(fault, "could not start", BotStartError) from None

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        if self._child is None:
            self.start()
        check_features(self.name, self.features, rules)
        self.tell(wire.game_message(rules, players, seat, seed, self._timeouts.move))

    def choose(self, view: View) -> Move:
        try:
            return self.ask_for_move(view)
        except BotFaultError as fault:
            raise self._kill_for(fault, "failed to move") from None

    def ask_for_move(self, view: View) -> Move:
        self._request_id += 1
        answer = self._ask(self.request(self._request_id, view), self._timeouts.move)
        return wire.move_in(answer, view.legal)

    def request(self, request_id: int, view: View) -> wire.Message:
        return wire.move_message(request_id, view)

    def end_hole(self, result: Result, since: Sequence[Event]) -> None:
        self.tell(wire.hole_message(result, since))

    def end_game(self, totals: Sequence[int], winners: Sequence[int]) -> None:
        message, self._late_fault = wire.end_message(totals, winners), None
        self._ended_at = time.monotonic()
        if self._child is None or not self._confirms_end:
            self.tell(message)
            return
        self._request_id += 1
        self._show("<", wire.encode(message))  # a trace shows only the public protocol
        self._child.send(wire.encode(message | {"id": self._request_id}))
        try:
            wire.read_answer(self._child.receive(self._timeouts.move), self._request_id)
        except BotFaultError as fault:
            self._late_fault = self._kill_for(fault, "failed after the game")

    def fault_after_game(self, last: bool) -> BotFaultError | None:
        """Return the fault that the bot had after its last move of the game, if any."""
        if last and self._child is not None and not self._confirms_end:
            seconds = max(0, self._ended_at + _WATCH_SECONDS - time.monotonic())
            if self._child.exit_code(seconds):
                return self._kill_for(self._child.crash(), "failed after the game")
        fault, self._late_fault = self._late_fault, None
        return fault

    def tell(self, message: wire.Message) -> None:
        """Send a message. If the bot has died, its next request will find that out."""
        if self._child is not None:
            line = wire.encode(message)
            self._show("<", line)
            self._child.send(line)

    def finish(self, seconds: float = 1.0) -> int | None:
        """Close the bot's input, and give it this long to exit. Returns its code if it does."""
        return self._child.finish(seconds) if self._child else None

    def kill(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child = None

    def _run(self) -> Child:
        problem = "py: and exec: bots need Linux or macOS; on Windows use WSL"
        try:
            if os.name == "posix":
                shown = self._trace or self._shows_prints
                return Child(self._command, self._show_stderr if shown else None)
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            problem = f"cannot run {quoted(self._command[0], 200)}: {reason}; check the command"
        raise BotStartError("crash", f"{self.name} could not start: {problem}", problem)

    def _ask(self, message: wire.Message, seconds: float) -> wire.Message:
        assert self._child is not None, "a bot that has faulted plays no more of that game"
        self.tell(message)
        line = self._child.receive(seconds)
        self._show(">", line)
        return wire.read_answer(line, self._request_id)

    def _kill_for(
        self, fault: BotFaultError, failed: str, kind: type[BotFaultError] = BotFaultError
    ) -> BotFaultError:
        """Kill the process, and say what it did and what it last wrote to standard error."""
        child = self._child
        self.kill()
        output, summary = child.stderr_tail() if child else [], fault.summary
        if fault.reason == "crash" and output and _LAST_WORD in output[-1]:
            summary = output[-1].partition(_LAST_WORD)[2]
        return kind(fault.reason, indented(f"{self.name} {failed}: {fault}", output), summary)

    def _show(self, direction: str, line: bytes) -> None:
        if self._trace:
            self._trace(f"{self.name} {direction} {printable(line.decode(errors='replace'))}")

    def _show_stderr(self, written: bytes) -> None:
        for line in written.splitlines():
            if self._trace:
                self._show("!", line)
            else:
                sys.stderr.write(f"{self.name}: {printable(line.decode(errors='replace'))}\n")
