"""Version 1 of the bot protocol: from the game's objects to messages, and back."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from golfcli.bots.base import BotFaultError
from golfcli.game.hole import View
from golfcli.game.moves import DISCARD, MOVE_KINDS, Event, Move
from golfcli.game.position import Details
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.text import listed, quoted

PROTOCOL = 1
LONGEST_LINE = 1024 * 1024

Message: TypeAlias = dict[str, Any]

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def encode(message: Message) -> bytes:
    return _ENCODER.encode(message).encode()


def hello_message(request_id: int) -> Message:
    return {"type": "hello", "id": request_id, "protocol": PROTOCOL}


def game_message(rules: Rules, players: int, seat: int, seed: str, move_seconds: float) -> Message:
    table = {"rules": rules.to_json(), "players": players, "seat": seat}
    return {"type": "game", **table, "seed": seed, "move_seconds": move_seconds}


def move_message(request_id: int, view: View) -> Message:
    shown: Message = {
        "hole": view.hole,
        "seat": view.seat,
        "first": view.first,
        "phase": view.phase,
        "move_number": view.move_number,
        "grids": view.grids,
        "face_down": view.face_down,
        "discards": view.discards,
        "stock": view.stock,
        "held": view.held,
        "closed_by": view.closed_by,
        "totals": view.totals,
        "turns_left": view.turns_left,
        "since": [event.to_json() for event in view.since],
    }
    if view.rules.features:
        shown["chosen"] = [{"owner": owner, "slot": slot} for owner, slot in view.chosen]
    details = view.details.to_json()
    if view.phase == "place":  # the legal moves say whether the card was taken
        details.pop("taken", None)
    if details:
        shown["details"] = details
    legal = [move.to_json() for move in view.legal]
    return {"type": "move", "id": request_id, "view": shown, "legal": legal}


def hole_message(result: Result, since: Sequence[Event]) -> Message:
    events = [event.to_json() for event in since]
    return {"type": "hole", "result": result.to_json(), "since": events}


def end_message(totals: Sequence[int], winners: Sequence[int]) -> Message:
    return {"type": "end", "totals": list(totals), "winners": list(winners)}


def view_from(message: Mapping[str, Any], rules: Rules) -> View:
    """Return the view in a `move` message that has been checked."""
    shown = message["view"]
    legal = tuple(map(Move.from_json, message["legal"]))
    details = Details.from_json(shown.get("details", {}))
    if shown["phase"] == "place" and DISCARD not in legal:
        details = details._replace(taken=True)
    return View(
        rules=rules,
        hole=shown["hole"],
        seat=shown["seat"],
        first=shown["first"],
        to_move=shown["seat"],
        phase=shown["phase"],
        legal=legal,
        move_number=shown.get("move_number", message["id"]),
        grids=tuple(map(tuple, shown["grids"])),
        face_down=tuple(map(tuple, shown["face_down"])),
        discards=tuple(shown["discards"]),
        stock=shown["stock"],
        held=shown["held"],
        chosen=tuple((spot["owner"], spot["slot"]) for spot in shown.get("chosen", ())),
        closed_by=shown["closed_by"],
        totals=tuple(shown["totals"]),
        turns_left=shown["turns_left"],
        since=tuple(map(Event.from_json, shown["since"])),
        details=details,
    )


def read_answer(line: bytes, request_id: int) -> Message:
    """Parse a bot's answer to this request, or raise `BotFaultError`."""
    try:
        answer = json.loads(line.decode().removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict):
        problem = "is not a JSON object; write anything else to standard error"
        summary = f"a line of its output {problem}"
    elif type(answer.get("id")) is not int or answer["id"] != request_id:
        fix = "answer each message that has an id, once"
        problem, summary = f'lacks "id": {request_id}; {fix}', f"an answer lacks its id; {fix}"
    else:
        return answer
    raise BotFaultError("malformed", f"its line {_shown(line)} {problem}", summary)


def features_in(answer: Message) -> list[str]:
    features = answer.get("features")
    if features is None:
        return []
    if not isinstance(features, list) or not all(isinstance(item, str) for item in features):
        raise BotFaultError("malformed", 'its "features" must be a list such as ["powers"]')
    return features


def move_in(answer: Message, legal: Sequence[Move]) -> Move:
    """Return the legal move that an answer names, ignoring fields that its kind does not have."""
    kind = answer.get("move")
    if not isinstance(kind, str):
        raise _malformed(answer, 'names no "move"')
    shape = next((MOVE_KINDS[move.kind] for move in legal if move.kind == kind), None)
    numbers = {field: answer.get(field) for field in ("owner", "slot") if getattr(shape, field, 0)}
    for field, number in numbers.items():
        if type(number) is not int:
            raise _malformed(answer, f'needs a whole number as "{field}"')
    move = Move.from_json({"move": kind, **numbers})
    if move not in legal:
        choices = listed(legal, "or")
        raise BotFaultError("illegal", f"it chose {quoted(str(move))}, but had to choose {choices}")
    return move


def _malformed(answer: Message, problem: str) -> BotFaultError:
    known: Message = {key: answer[key] for key in ("id", "move", "owner", "slot") if key in answer}
    summary = f"its answer {problem}; answer with an entry of legal"
    return BotFaultError("malformed", f"its answer {_shown(encode(known))} {problem}", summary)


def _shown(line: bytes) -> str:
    return quoted(line[:400].decode(errors="replace"), longest=80)
