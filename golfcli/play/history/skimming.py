"""Reads only the players and scores of a finished game, in a small part of an audit's time."""

import json
import re
from functools import lru_cache
from pathlib import Path

from golfcli.game.errors import GolfError
from golfcli.play.history.summaries import Summary, summarise_log

_SCORES = re.compile(rb'"scores": (\[[-0-9, ]*\])')
_END = re.compile(
    rb'\n  "status": "finished",\n  "forfeit": null,'
    rb'\n  "totals": (\[[-0-9, ]*\]),\n  "winners": (\[[0-9, ]*\]),?\n'
)
_NO_GAME = (
    b'"deal": null, "holes": [], "status": "finished", "forfeit": null, "totals": [], "winners": []'
)


def skim_game(file: str) -> Summary | None:
    """Return the result that a finished game records, without looking at its cards or moves.

    Return `None` if the file needs a proper reading: it is not laid out as golfcli saves a
    finished game, or its totals and winners do not plainly follow from its holes' scores.
    """
    try:
        text = Path(file).read_bytes()
        table = _rules_and_players(text[: text.index(b'\n  "deal": ')])
        end = _END.match(text, text.rindex(b'\n  "status": '))
        if end is None:
            return None
        lists = [*end.groups(), *_SCORES.findall(text, 0, end.start())]
        totals, winners, *holes = json.loads(b"[%b]" % b",".join(lists))
        added_up = [sum(scores) for _, *scores in zip(table.players, *holes, strict=True)]
    except (OSError, ValueError, GolfError):
        return None
    lowest = [seat for seat, total in enumerate(added_up, 1) if total == min(added_up)]
    if not holes or (totals, winners) != (added_up, lowest):
        return None
    return table._replace(holes=len(holes), totals=totals, winners=winners)


@lru_cache
def _rules_and_players(opening: bytes) -> Summary:
    """Check and summarise the rules and players that a log opens with. Many games share them."""
    from golfcli.files.strict_json import parse_json
    from golfcli.logs.reader import log_from_json

    log = log_from_json(parse_json((b"%b%b}" % (opening, _NO_GAME)).decode()))
    return summarise_log(log, passes_audit=None)
