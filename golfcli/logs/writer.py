"""Turns a game into its log, and a log into text."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from golfcli.files.reading import AnyPath
from golfcli.files.writing import write_atomically
from golfcli.game.deal import Deal, JointDeal
from golfcli.game.game import GameState
from golfcli.game.hole import Hole
from golfcli.logs.models import FORMAT, VERSION, Forfeit, Log, LoggedDeal, LoggedJointDeal, Player

_SURROGATE = re.compile("[\ud800-\udfff]")


def build_log(
    game: GameState,
    players: Sequence[Player],
    deal: Deal | JointDeal | None,
    *,
    forfeit: Forfeit | None = None,
    meta: Mapping[str, Any] | None = None,
    skip_holes: int = 0,
) -> Log:
    """Return the log of a game. An online game is unfinished until every seed is known."""
    standings = game.standings
    status = "forfeit" if forfeit else "finished" if standings.over else "unfinished"
    winners = standings.winners(forfeit.seat if forfeit else None)
    if isinstance(deal, JointDeal) and None in deal.seeds:
        status, forfeit, winners = "unfinished", None, []
    return Log.model_validate(
        {
            "format": FORMAT,
            "version": VERSION,
            "rules": game.rules.to_json(),
            "players": list(players),
            "deal": _logged_deal(deal) if deal else None,
            "holes": [_hole_json(hole) for hole in game.holes[skip_holes:]],
            "status": status,
            "forfeit": forfeit,
            "totals": list(standings.totals),
            "winners": winners,
            "meta": dict(meta or {}),
        }
    )


@dataclass
class RunningLog:
    """Gives a game's log, or its text, after each move. It formats a scored hole only once."""

    game: GameState
    players: Sequence[Player]
    deal: Deal | JointDeal | None
    _scored: list[str] = field(default_factory=list, init=False)

    def log(self, forfeit: Forfeit | None, meta: Mapping[str, Any], skip_holes: int = 0) -> Log:
        return build_log(
            self.game, self.players, self.deal, forfeit=forfeit, meta=meta, skip_holes=skip_holes
        )

    def text(self, forfeit: Forfeit | None, meta: Mapping[str, Any]) -> str:
        stored = self.log(forfeit, meta, skip_holes=len(self._scored)).to_json()
        holes = [*self._scored, *map(_hole_text, stored["holes"])]
        self._scored = holes[: self.game.standings.holes_played]
        return _object(stored, "holes", holes, depth=0) + "\n"


def write_log(path: AnyPath, log: Log) -> None:
    """Save atomically. An unfinished log gives the game away, so only its owner may read it."""
    is_lines = str(path).lower().removesuffix(".gz").endswith(".jsonl")
    text = log_line(log) if is_lines else log_text(log)
    write_atomically(path, text, private=log.status == "unfinished")


def log_text(log: Log) -> str:
    """Return the text of a `.json` file, with one move to a line so that it diffs well."""
    stored = log.to_json()
    return _object(stored, "holes", [_hole_text(hole) for hole in stored["holes"]], depth=0) + "\n"


def log_line(log: Log) -> str:
    """Return the whole game as one line of a `.jsonl` file."""
    try:
        return log.model_dump_json(by_alias=True, exclude_unset=True) + "\n"
    except ValueError:  # Pydantic cannot write a lone surrogate, which `meta` may hold
        return json.dumps(log.to_json(), separators=(",", ":")) + "\n"


def on_one_line(text: str) -> str:
    """Turn the text of a `.json` file into one line of a `.jsonl` file."""
    return re.sub("\n *", "", text) + "\n"


def _logged_deal(deal: Deal | JointDeal) -> LoggedDeal | LoggedJointDeal:
    return LoggedDeal.of(deal) if isinstance(deal, Deal) else LoggedJointDeal.of(deal)


def _hole_json(hole: Hole) -> dict[str, Any]:
    return {
        "first": hole.first,
        "deck": list(hole.deck),
        "reshuffles": [list(stock) for stock in hole.reshuffles],
        "moves": [event.to_json() for event in hole.events],
        "result": hole.result.to_json() if hole.result else None,
    }


def _hole_text(hole: dict[str, Any]) -> str:
    return _object(hole, "moves", [_json(move) for move in hole["moves"]], depth=2)


def _object(stored: dict[str, Any], spread: str, items: list[str], depth: int) -> str:
    """Write an object with a key to a line, and the list at `spread` as these items."""
    block = _block("[]", items, depth + 1)
    members = [f'"{key}": {block if key == spread else _json(stored[key])}' for key in stored]
    return _block("{}", members, depth)


def _block(brackets: str, members: list[str], depth: int) -> str:
    if not members:
        return brackets
    indent = "\n" + "  " * depth
    return (
        brackets[0] + ",".join(f"{indent}  {member}" for member in members) + indent + brackets[1]
    )


def _json(value: Any) -> str:
    text = _ENCODER.encode(value)
    # `meta` may hold a lone surrogate, which only an escape can store.
    return json.dumps(value) if _SURROGATE.search(text) else text


_ENCODER = json.JSONEncoder(ensure_ascii=False)
