"""The bot's end of the protocol: a Python bot on standard input and output."""

import json
import sys
from typing import IO, Any

from pydantic import TypeAdapter, ValidationError

from golfcli.bots.base import Bot
from golfcli.bots.protocol import wire
from golfcli.bots.protocol.messages import RunnerMessage
from golfcli.bots.protocol.responder import Responder, answer_stream
from golfcli.bots.python_bot import PythonBot, as_bot, authors_code
from golfcli.files.problems import Problem, first_problem
from golfcli.game.errors import GolfError

_LONGEST_WITH_ENDING = wire.LONGEST_LINE + len(b"\r\n")
_TYPES = ("hello", "game", "move", "hole", "end")
_MESSAGE: TypeAdapter[Any] = TypeAdapter(RunnerMessage)


def serve(bot: PythonBot, name: str | None = None) -> None:
    """Play over the protocol until standard input closes. `print` goes to standard error.

    A bot's program ends by calling it, and a match then runs that program:

    >>> import subprocess
    >>> program = "import golfcli; golfcli.serve(lambda view: view.legal[0], name='first')"
    >>> hello = b'{"type": "hello", "id": 1, "protocol": 1}'
    >>> answer = subprocess.check_output([sys.executable, "-c", program], input=hello)
    >>> json.loads(answer)["name"]
    'first'
    """
    with answer_stream() as answers:
        answer_messages(as_bot(bot), name, answers)


def answer_messages(bot: Bot, name: str | None, answers: IO[bytes]) -> None:
    """Check each message on standard input, and write the bot's answer to it."""
    responder = Responder(bot, name)
    lines = iter(lambda: sys.stdin.buffer.readline(_LONGEST_WITH_ENDING + 1), b"")
    for number, line in enumerate(lines if sys.stdin else (), 1):
        try:
            message = _checked(line)
            if message and message["type"] == "move" and responder.rules is None:
                raise GolfError("a move is asked for before any game; send a game message first")
        except GolfError as error:
            raise GolfError(f"standard input: line {number}: {error}") from None
        with authors_code():
            answer = responder.answer(message) if message else None
            encoded = wire.encode(answer) if answer else None
        if encoded:
            answers.write(encoded + b"\n")
            answers.flush()


def _checked(line: bytes) -> wire.Message | None:
    """Return the message on a line, or `None` for a blank line or a type that is not known here."""
    if len(line) > _LONGEST_WITH_ENDING:
        raise GolfError("it is over the limit of 1 MiB; send one message on each line")
    if not line.strip():
        return None
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise GolfError("this is not a JSON object; send one message on each line")
    if fields.get("type") not in _TYPES:
        return None
    try:
        message: wire.Message = _MESSAGE.validate_python(fields)
    except ValidationError as error:
        path, trouble = first_problem(error)
        raise GolfError(str(Problem(path[1:], trouble))) from None  # the path starts at the type
    if message["type"] == "game":
        message["rules"] = message["rules"].to_rules()
    if message["type"] == "end" and "id" in fields:
        message["id"] = fields["id"]
    return message
