"""Passes the protocol's messages to a `Bot`, and returns its answers."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import IO

from golfcli.bots.base import Bot, takes_deadline
from golfcli.bots.protocol import wire
from golfcli.bots.python_bot import checked_move
from golfcli.game.moves import Event
from golfcli.game.result import Result
from golfcli.game.rules import Rules


@contextmanager
def answer_stream() -> Iterator[IO[bytes]]:
    """Take standard output for the protocol alone: all else written to it goes to stderr."""
    with ExitStack() as stack:
        answers: IO[bytes] = sys.stdout.buffer
        try:
            stdout, stderr = sys.stdout.fileno(), sys.stderr.fileno()
        except io.UnsupportedOperation:
            pass
        else:  # by descriptor too, for C libraries and child processes
            answers = stack.enter_context(open(os.dup(stdout), "wb"))
            os.dup2(stderr, stdout)
            stack.callback(os.dup2, answers.fileno(), stdout)
            sys.stdout.flush()
            stack.callback(sys.stdout.flush)
        stack.enter_context(redirect_stdout(sys.stderr))
        yield answers


class Responder:
    def __init__(self, bot: Bot, name: str | None = None) -> None:
        self.bot = bot
        self._name = name
        self._takes_deadline = takes_deadline(bot)
        self.rules: Rules | None = None

    def answer(self, message: wire.Message) -> wire.Message | None:
        """Handle a valid message, and return the answer if it needs one."""
        bot = self.bot
        match message["type"]:
            case "hello":
                about = {"name": self._name, "features": list(bot.features)}
                return {"id": message["id"]} | {key: item for key, item in about.items() if item}
            case "game":
                rules = message["rules"]
                if not isinstance(rules, Rules):
                    rules = Rules.from_json(rules)
                if rules != self.rules:  # the old object keeps what it has cached
                    self.rules = rules
                if self._takes_deadline and "move_seconds" in message:
                    vars(bot)["move_seconds"] = message["move_seconds"]  # even if it is frozen
                bot.start_game(self.rules, message["players"], message["seat"], message["seed"])
            case "move":
                assert self.rules is not None
                view = wire.view_from(message, self.rules)
                return {"id": message["id"], **checked_move(bot.choose(view), view).to_json()}
            case "hole":
                since = tuple(map(Event.from_json, message["since"]))
                bot.end_hole(Result.from_json(message["result"]), since)
            case "end":
                bot.end_game(tuple(message["totals"]), tuple(message["winners"]))
                return {"id": message["id"]} if "id" in message else None
        return None
