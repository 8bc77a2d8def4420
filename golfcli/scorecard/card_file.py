"""The saved scorecard, `golf-scorecard` version 1. It holds what was typed, and no total."""

import json
from typing import Annotated, Any, Final, Literal

from pydantic import Field, TypeAdapter, ValidationError

from golfcli.files.field_types import STRICT, Integer, Items, Name, RankOrCard, StrictModel
from golfcli.files.problems import NEWER, first_problem, shown
from golfcli.files.reading import AnyPath, UnreadableError, text_chunks
from golfcli.files.strict_json import parse_json
from golfcli.game.errors import GolfError
from golfcli.game.playable import check_table
from golfcli.game.rules import TOTALS
from golfcli.rulesets.model import LoggedRules
from golfcli.scorecard.layout import check_layout
from golfcli.scorecard.scorecard import NOBODY, Entry, Line, Scorecard

FORMAT: Final = "golf-scorecard"
VERSION: Final = 1
SIZE_LIMIT = 4 * 1024 * 1024

_POINTS = TypeAdapter[int](Annotated[int, Field(ge=TOTALS[0], le=TOTALS[1])], config=STRICT)
_CARDS = TypeAdapter(Items[RankOrCard | None], config=STRICT)


class _StoredHole(StrictModel):
    hands: Items[Any]  # checked one by one, to say whose is wrong
    closed_by: Integer | None


class _StoredCard(StrictModel):
    format: Literal["golf-scorecard"]
    version: Integer
    rules: LoggedRules
    players: Items[Name]
    holes: Items[_StoredHole]


def card_text(card: Scorecard) -> str:
    """One hole to a line."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "rules": card.rules.to_json(),
        "players": card.names,
    }
    members = [f'  "{key}": {json.dumps(head[key], ensure_ascii=False)},\n' for key in head]
    holes = ",".join(f"\n    {json.dumps(line._asdict())}" for line in card.lines)
    return f'{{\n{"".join(members)}  "holes": [{holes}\n  ]\n}}\n'


def read_card_file(path: AnyPath) -> Scorecard:
    text = _read_text(path)
    try:
        return _from_json(parse_json(text))
    except ValidationError as error:
        raise UnreadableError(path, str(first_problem(error, from_golfcli=True))) from None
    except GolfError as error:
        raise UnreadableError(path, str(error)) from None


def _read_text(path: AnyPath) -> str:
    text = ""
    for chunk in text_chunks(path):
        text += chunk
        if len(text) > SIZE_LIMIT:
            raise UnreadableError(path, "it is too large for a scorecard; is it the right file?")
    return text


def _from_json(stored: Any) -> Scorecard:
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise GolfError(f'this is not a scorecard: it lacks "format": "{FORMAT}"')
    if stored.get("version", VERSION) != VERSION:
        raise GolfError(f"scorecard version {shown(stored['version'])} is unknown; {NEWER}")
    checked = _StoredCard.model_validate(stored)
    blank = Scorecard(checked.rules.to_rules(), tuple(checked.players))
    check_table(blank.rules, len(blank.names))
    if len(checked.holes) > blank.rules.holes:
        raise GolfError(f"it has more holes than its rules' {blank.rules.holes}; remove the rest")
    lines = []
    for number, hole in enumerate(checked.holes, 1):
        try:
            lines.append(_line(blank, hole, is_last=number == len(checked.holes)))
        except GolfError as error:
            raise GolfError(f"hole {number}: {error}") from None
    return Scorecard(blank.rules, blank.names, tuple(lines))


def _line(card: Scorecard, hole: _StoredHole, is_last: bool) -> Line:
    players = len(card.names)
    if hole.closed_by is not None and not NOBODY <= hole.closed_by <= players:
        raise GolfError(f"closed_by is {hole.closed_by}; give a seat, or {NOBODY} for nobody")
    may_be_short = is_last and hole.closed_by is None
    if not (1 if may_be_short else players) <= len(hole.hands) <= players:
        raise GolfError(f"it has {len(hole.hands)} hands for {players} players; give one each")
    named_hands = zip(card.names, hole.hands, strict=False)
    line = Line(tuple(_entry(card, name, hand) for name, hand in named_hands), hole.closed_by)
    if not is_last and not card.is_complete(line):
        raise GolfError(f"these rules need its closed_by; give a seat, or {NOBODY} for nobody")
    return line


def _entry(card: Scorecard, name: str, stored: Any) -> Entry:
    try:
        if not isinstance(stored, list):
            return _POINTS.validate_python(stored)
        layout = tuple(_CARDS.validate_python(stored))
        check_layout(card.rules, layout)
    except ValidationError as error:
        raise GolfError(f"{name}'s hand: {first_problem(error)}") from None
    except GolfError as error:
        raise GolfError(f"{name}'s hand: {error}") from None
    return layout
