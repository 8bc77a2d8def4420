"""Turns logs into CSV tables, with a row for each seat in a game or a hole, or for each move."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from golfcli.game.moves import PRIVATE_KINDS
from golfcli.game.text import printable
from golfcli.logs.models import Log

Row: TypeAlias = dict[str, Any]

_SHARED = ("file", "game", "deal", "rotation", "rules", "players", "seat", "name", "bot")
COLUMNS = {
    "game": (*_SHARED, "status", "holes", "total", "won", "forfeit"),
    "hole": (*_SHARED, "hole", "first", "end", "closed", "adjustments", "score", "total"),
    "move": (*_SHARED, "hole", "move_number", "move", "owner", "slot", "card"),
}

# Where a spreadsheet would start a formula. In many countries it also splits cells at semicolons.
_FORMULA_START = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def csv_header(by: str) -> str:
    return ",".join(COLUMNS[by]) + "\n"


def csv_rows(log: Log, by: str, file: str, game: int, *, reveal: bool = False) -> str:
    """Return the CSV lines of one game, which must have passed its audit."""
    shared = {
        "file": _as_text(file),
        "game": game,
        "deal": _match_number(log.meta, "deal"),
        "rotation": _match_number(log.meta, "rotation"),
        "rules": _as_text(log.rules.name),
        "players": len(log.players),
    }
    seats = {
        seat: shared | {"name": _as_text(player.name), "bot": _as_text(player.bot or "")}
        for seat, player in enumerate(log.players, 1)
    }
    rows: Iterable[Row]
    if by == "move":
        rows = _move_rows(log, reveal)
    else:
        rows = _hole_rows(log) if by == "hole" else _game_rows(log)
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS[by], lineterminator="\n")
    writer.writerows(seats[row["seat"]] | row for row in rows)
    return text.getvalue()


def _game_rows(log: Log) -> Iterator[Row]:
    for seat, total in enumerate(log.totals, 1):
        yield {
            "seat": seat,
            "status": log.status,
            "holes": len(log.scores_by_hole),
            "total": total,
            "won": None if log.status == "unfinished" else int(seat in log.winners),
            "forfeit": log.forfeit.reason if log.forfeit and log.forfeit.seat == seat else None,
        }


def _hole_rows(log: Log) -> Iterator[Row]:
    totals = [0] * len(log.players)
    for number, hole in enumerate(log.holes, 1):
        if (result := hole.result) is None:
            continue
        adjustments = result.get("adjustments", [])
        for seat, score in enumerate(result["scores"], 1):
            totals[seat - 1] += score
            yield {
                "seat": seat,
                "hole": number,
                "first": int(seat == hole.first),
                "end": result["end"],
                "closed": int(seat == result["closed_by"]),
                "adjustments": sum(item["points"] for item in adjustments if item["seat"] == seat),
                "score": score,
                "total": totals[seat - 1],
            }


def _move_rows(log: Log, reveal: bool) -> Iterator[Row]:
    for number, hole in enumerate(log.holes, 1):
        in_play = log.status == "unfinished" and hole.result is None
        for move_number, move in enumerate(hole.moves, 1):
            row: Row = {**move, "hole": number, "move_number": move_number}
            if in_play and not reveal and move["move"] in PRIVATE_KINDS:
                row["card"] = "??"
            yield row


def _match_number(meta: Mapping[str, Any], key: str) -> int | None:
    """Return a number that a match put in `meta`, where anyone may have written anything."""
    number = meta.get(key)
    return number if type(number) is int else None


def _as_text(text: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA_START.sub("'", printable(text))
