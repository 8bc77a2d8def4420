"""Both ends of a faster, private form of the protocol, for a `py:` bot in a process of its own.

Writing and checking a `move` message as JSON costs several times what the move does. Here the
view is sent with `marshal`, after a line that gives its size, and the answer is a line with an
index into `view.legal`. The other messages are the protocol's own. Only the child unmarshals, so
the runner never has to trust the bot's output.
"""

import json
import marshal
import os
import pickle
import sys
from functools import lru_cache
from typing import IO, TYPE_CHECKING, Any, NoReturn

from golfcli.bots.base import BotFaultError, Timeouts
from golfcli.bots.protocol import wire
from golfcli.bots.protocol.remote import RemoteBot
from golfcli.bots.protocol.responder import Responder, answer_stream
from golfcli.bots.python_bot import as_bot, authors_code, checked_move, import_bot
from golfcli.game.hole import View
from golfcli.game.moves import Event, Move
from golfcli.game.rules import Rules

if TYPE_CHECKING:  # a bot's own process starts sooner without it
    from golfcli.bots.spec import BotSpec

_RULES, _LEGAL, _SINCE = map(View._fields.index, ("rules", "legal", "since"))


class PythonProcess(RemoteBot):
    """The runner's end."""

    def __init__(self, spec: "BotSpec", timeouts: Timeouts) -> None:
        super().__init__(spec, timeouts)
        self._command = [sys.executable, "-P", "-m", __name__, spec.target]

    def ask_for_move(self, view: View) -> Move:
        assert self._child is not None
        packed = pack_view(view)
        self._child.send(b"%d\n%b" % (len(packed), packed))
        line = self._child.receive(self._timeouts.move)
        if line.isdigit() and len(line) < 5 and (index := int(line)) < len(view.legal):
            return view.legal[index]
        return wire.move_in(wire.read_answer(line, 0), view.legal)


def pack_view(view: View) -> bytes:
    """Serialise a view without its rules, which the `game` message has."""
    fields: list[Any] = list(view)
    fields[_RULES] = None
    fields[_LEGAL] = _plain_moves(view.legal)
    fields[_SINCE] = list(map(_plain_event, view.since))
    fields[_SINCE + 1 :] = [_pickled(view[_SINCE + 1 :])]
    return marshal.dumps(fields, 2)  # later versions spend time looking for shared objects


def unpack_view(packed: bytes, rules: Rules) -> View:
    fields = marshal.loads(packed)
    fields[_RULES] = rules
    fields[_LEGAL] = _moves(fields[_LEGAL])
    fields[_SINCE] = tuple(map(_event, fields[_SINCE]))
    fields[_SINCE + 1 :] = _unpickled(fields[-1])
    return View._make(fields)


# The fields after `since` are nested named tuples. Pickle is slow at those, but they seldom change.
_pickled = lru_cache(maxsize=1024)(pickle.dumps)
_unpickled = lru_cache(maxsize=1024)(pickle.loads)


@lru_cache(maxsize=4096)
def _plain_moves(moves: tuple[Move, ...]) -> tuple[Any, ...]:
    return tuple(map(tuple, moves))


@lru_cache(maxsize=4096)
def _moves(plain: tuple[Any, ...]) -> tuple[Move, ...]:
    return tuple(map(Move._make, plain))


@lru_cache(maxsize=8192)
def _plain_event(event: Event) -> tuple[Any, ...]:
    return event.seat, tuple(event.move), event.card


@lru_cache(maxsize=8192)
def _event(plain: tuple[Any, ...]) -> Event:
    seat, move, card = plain
    return Event(seat, Move._make(move), card)


def main(target: str) -> None:
    """Run the bot, in its own process, until the runner closes standard input."""
    sys.breakpointhook = _refuse_breakpoint
    try:
        with _request_stream() as requests, answer_stream() as answers, authors_code():
            _answer_requests(Responder(as_bot(import_bot(target))), requests, answers)
    except BotFaultError as fault:
        print(f"golfcli: {fault}", file=sys.stderr)
        sys.exit(fault.exit_code)


def _answer_requests(responder: Responder, requests: IO[bytes], answers: IO[bytes]) -> None:
    for line in requests:
        if line.startswith(b"{"):
            answer = responder.answer(json.loads(line))
            if answer is None:
                continue
            answers.write(wire.encode(answer) + b"\n")
        else:
            assert responder.rules is not None
            view = unpack_view(requests.read(int(line) + len(b"\n")), responder.rules)
            move = checked_move(responder.bot.choose(view), view)
            if move in view.legal:
                answers.write(b"%d\n" % view.legal.index(move))
            else:  # the runner words the fault
                answers.write(wire.encode({"id": 0, **move.to_json()}) + b"\n")
        answers.flush()


def _request_stream() -> IO[bytes]:
    """Take standard input for the runner's requests, so that the bot cannot read them away."""
    requests = os.dup(sys.stdin.fileno())
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return open(requests, "rb")


def _refuse_breakpoint(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise RuntimeError("breakpoint() needs the terminal; run the bot with --in-process")


if __name__ == "__main__":
    main(sys.argv[1])
