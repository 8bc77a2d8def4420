"""Reads the moves in a typed line: `swap 4`, `T`, `4`, or a whole turn, `take 4`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import MOVE_KINDS, Kind, Move
from golfcli.game.objections import objection
from golfcli.game.text import listed, quoted

_OTHER_WORDS = {"x": "discard", "call": "knock", "cabo": "knock", "cambio": "knock", "no": "pass"}
_FILLERS = ("slot", "seat", "and", "then", "at", "with")
_LONGEST_LINE_WITH_A_NAME = 200

# The moves that may share a line: those that are legal or not whatever the hidden cards are.
_MAY_FOLLOW: dict[Kind, tuple[Kind, ...]] = {
    "draw": ("swap", "claim", "discard"),
    "take": ("swap", "claim", "discard"),
    "discard": ("flip",),
    "flip": ("flip",),
    "peek": ("peek",),
    "claim": ("claim", "replace"),
    "pick": ("exchange",),
}


class NotAMoveError(GolfError):
    """A word in the line is not a move."""

    def __init__(self, word: str) -> None:
        super().__init__(f"{quoted(word)} is not a move")
        self.word = word


def normalise(line: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", line).lower().split()).strip(" .,;\ufeff")


def read_moves(
    line: str, view: View, names: Sequence[str] = (), *, d_discards: bool = True
) -> list[Move]:
    """Return the one or more moves in a line, without checking that they are legal.

    Without `d_discards`, a `d` that was pressed twice cannot throw the drawn card away.
    """
    phrases: list[tuple[Kind, list[int]]] = []
    for word in re.findall(r"[0-9]+|[^0-9\s,;]+", _with_seat_number(normalise(line), view, names)):
        if re.fullmatch("[0-9]{1,4}", word):
            phrases = phrases or [(_kind_of_a_bare_slot(view), [])]
            phrases[-1][1].append(int(word))
        elif word not in _FILLERS:
            expected = _MAY_FOLLOW.get(phrases[-1][0], ()) if phrases else _legal_kinds(view)
            phrases.append((_kind(word, expected), []))
            if word == "d" and phrases[-1][0] == "discard" and not d_discards:
                raise GolfError("d only draws; type x to discard the card")
    if not phrases:
        raise NotAMoveError(line)
    return [move for kind, numbers in phrases for move in _moves(kind, numbers, view)]


def asked_about(text: str, view: View, names: Sequence[str]) -> Move | None:
    """Return the legal move in a question such as `not discard?`, or `None` if it names none."""
    question = re.sub(r"^(not|best)\b|\?$", "", normalise(text))
    if not question.strip():
        return None
    move, *more = read_moves(question, view, names)
    if more:
        raise GolfError(f"ask about one move at a time, such as '{move}'")
    _check_move(view, move, names)
    return move


def check_moves(view: View, moves: list[Move], names: Sequence[str]) -> None:
    """Raise `GolfError` unless the seat to move can make all of these, one after another."""
    _check_move(view, moves[0], names)
    if len(moves) == 1:
        return
    trial = view.sample(Random(0))  # not the real hole, so a refusal gives no card away
    for before, move in pairwise(moves):
        trial.play(before)
        view = trial.view(view.seat)
        if before.kind == "take" and move.kind == "discard":
            raise GolfError(objection(view, move, "you"))
        if move.kind not in _MAY_FOLLOW.get(before.kind, ()) or move.kind not in _legal_kinds(view):
            raise GolfError(f"'{move}' cannot follow '{before}' here; type one move at a time")
        _check_move(view, move, names)


def _check_move(view: View, move: Move, names: Sequence[str]) -> None:
    if move in view.legal:
        return
    owners = sorted({it.owner for it in view.legal if it.kind == move.kind and it.owner})
    if owners and move.owner and move.owner <= view.players and move.owner not in owners:
        wrong, *right = (
            "your own" if seat == view.seat else f"{names[seat - 1]}'s"
            for seat in (move.owner, *owners)
        )
        raise GolfError(f"that move cannot reach {wrong} cards, only {listed(right, 'or')}")
    raise GolfError(objection(view, move, "you"))


def _with_seat_number(typed: str, view: View, names: Sequence[str]) -> str:
    """Turn `look bob 1` into `look 2 1`. A line that names no player is returned as it is."""
    found = re.fullmatch(r"(.*?)[ ,]*(?:slot ?)?([0-9]{1,4})", typed[:_LONGEST_LINE_WITH_A_NAME])
    if not found or found[0] != typed:
        return typed
    words = found[1].split(" ")
    for start in range(len(words)):
        before = [word for word in words[:start] if word not in _FILLERS]
        if before:
            takes_a_seat = any(MOVE_KINDS[kind].owner for kind in _kinds_starting(before[-1]))
        else:  # `bob 1` alone, unless its first word is a move
            takes_a_seat = any(m.owner for m in view.legal) and not _kinds_starting(words[start])
        if takes_a_seat and (seat := _seat_named(" ".join(words[start:]), view, names)):
            return f"{' '.join(before)} {seat} {found[2]}"
    return typed


def _seat_named(typed: str, view: View, names: Sequence[str]) -> int | None:
    """Return the seat with this name, or the only one whose name starts this way."""
    name = re.sub("['\u2019]s$", "", typed)
    if not re.search(r"[^0-9\s,;]", name) or name.split(" ")[0] in ("slot", "seat"):
        return None
    known = list(enumerate(map(normalise, names), 1))
    seats = [seat for seat, full in known if full in (typed, name)]
    if not seats and name in ("me", "my", "mine", "you", "your"):
        return view.seat
    seats = seats or [seat for seat, full in known if full.startswith(name)]
    if len(seats) > 1:
        choices = listed((f"{seat} for {names[seat - 1]}" for seat in seats), "or")
        raise GolfError(f"several players have a name like that; type {choices}")
    return seats[0] if seats else None


def _kinds_starting(word: str) -> list[Kind]:
    return [kind for kind in MOVE_KINDS if kind.startswith(_OTHER_WORDS.get(word, word))]


def _legal_kinds(view: View) -> tuple[Kind, ...]:
    return tuple(move.kind for move in view.legal)


def _kind(word: str, expected: tuple[Kind, ...]) -> Kind:
    """Return the first kind that starts with this word, preferring one that is expected."""
    fitting = _kinds_starting(word)
    if not fitting:
        raise NotAMoveError(word)
    return next((kind for kind in fitting if kind in expected), fitting[0])


def _kind_of_a_bare_slot(view: View) -> Kind:
    kinds = {move.kind for move in view.legal if move.slot}
    if not kinds:
        raise GolfError("pick a card up before you choose its slot: draw or take")
    # During a claim, a slot alone ends it.
    return "replace" if "replace" in kinds else next(kind for kind in MOVE_KINDS if kind in kinds)


def _moves(kind: Kind, numbers: list[int], view: View) -> Iterator[Move]:
    if not MOVE_KINDS[kind].slot:
        yield Move(kind)
        if numbers:
            yield from _moves("flip" if kind == "discard" else "swap", numbers, view)
    elif MOVE_KINDS[kind].owner:
        yield _move_with_owner(kind, numbers, view)
    elif not numbers:
        only = [move for move in view.legal if move.kind == kind]
        if len(only) > 1:
            raise GolfError(f"say which slot, such as '{only[0]}'")
        yield only[0] if only else Move(kind)
    elif kind in ("swap", "replace") and len(numbers) > 1 and view.rules.multi_swap:
        yield from (Move("claim", slot) for slot in numbers[:-1])
        yield Move("replace", numbers[-1])
    else:
        yield from (Move(kind, slot) for slot in numbers)


def _move_with_owner(kind: Kind, numbers: list[int], view: View) -> Move:
    """Read `SEAT SLOT`, or a slot alone if only one seat fits or the snap is one's own."""
    if len(numbers) == 2:
        return Move(kind, numbers[1], numbers[0])
    alike = [move for move in view.legal if move.kind == kind]
    if not alike:
        return Move(kind)
    owners = {view.seat} if kind == "snap" else {move.owner for move in alike}
    if len(numbers) != 1 or len(owners) > 1:
        raise GolfError(f"give a seat and then a slot, such as '{alike[-1]}'")
    return Move(kind, numbers[0], owners.pop())
