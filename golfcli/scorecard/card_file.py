"""Reads and writes a saved scorecard. It holds what was typed, and no totals.

Version 2 adds players who come and go, and hands entered out of order. A card that needs neither is
written as version 1.
"""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Final, Literal

from pydantic import Field, TypeAdapter, ValidationError

from golfcli.files.field_types import STRICT, Integer, Items, Name, RankOrCard, StrictModel
from golfcli.files.problems import check_format, first_problem
from golfcli.files.reading import AnyPath, UnreadableError, read_small_text
from golfcli.files.strict_json import parse_json
from golfcli.game.errors import GolfError
from golfcli.game.rules import TOTALS
from golfcli.rulesets.model import LoggedRules
from golfcli.scorecard.layout import check_layout
from golfcli.scorecard.scorecard import MOST_NAMES, NOBODY, Entry, Line, Player, Scorecard, Visit

FORMAT: Final = "golf-scorecard"
VERSIONS: Final = (1, 2)
SIZE_LIMIT = 4 * 1024 * 1024

_Points = Annotated[int, Field(ge=TOTALS[0], le=TOTALS[1])]
_Hole = Annotated[int, Field(ge=1, le=999)]
_POINTS = TypeAdapter[int](_Points, config=STRICT)
_CARDS = TypeAdapter(Items[RankOrCard | None], config=STRICT)


class _StoredHole(StrictModel):
    hands: Items[Any]  # checked one by one, to say whose is wrong
    closed_by: Integer | None


class _StoredVisit(StrictModel):
    first_hole: _Hole
    last_hole: _Hole | None
    points: _Points


class _StoredPlayer(StrictModel):
    name: Name
    visits: Annotated[Items[_StoredVisit], Field(min_length=1)]


class _StoredCard(StrictModel):
    format: Literal["golf-scorecard"]
    version: Integer
    rules: LoggedRules
    holes: Items[_StoredHole]


class _Version1(_StoredCard):
    players: Items[Name]


class _Version2(_StoredCard):
    players: Items[_StoredPlayer]


def card_text(card: Scorecard) -> str:
    """Return the text of the file, with one hole to a line, in the oldest version that fits."""
    last = [line._replace(hands=_up_to_the_last(line.hands)) for line in card.lines[-1:]]
    same_table = all(player == Player(player.name) for player in card.players)
    fits_version_1 = same_table and not any(None in line.hands for line in last)
    players = [
        {"name": name, "visits": [visit._asdict() for visit in visits]}
        for name, visits in card.players
    ]
    head = {
        "format": FORMAT,
        "version": 1 if fits_version_1 else 2,
        "rules": card.rules.to_json(),
        "players": card.names if fits_version_1 else players,
    }
    members = [f'  "{key}": {json.dumps(head[key], ensure_ascii=False)},\n' for key in head]
    lines = [*card.lines[:-1], *last] if fits_version_1 else card.lines
    holes = ",".join(map(_line_text, lines))
    return f'{{\n{"".join(members)}  "holes": [{holes}\n  ]\n}}\n'


@lru_cache(maxsize=1024)  # the whole card is saved after every entry
def _line_text(line: Line) -> str:
    return f"\n    {json.dumps(line._asdict())}"


def _up_to_the_last(hands: tuple[Entry | None, ...]) -> tuple[Entry | None, ...]:
    while hands and hands[-1] is None:
        hands = hands[:-1]
    return hands


def read_card_file(path: AnyPath) -> Scorecard:
    text = read_small_text(path, SIZE_LIMIT)
    try:
        return _from_json(parse_json(text))
    except ValidationError as error:
        raise UnreadableError(path, str(first_problem(error, from_golfcli=True))) from None
    except GolfError as error:
        raise UnreadableError(path, str(error)) from None


def _from_json(stored: Any) -> Scorecard:
    check_format(stored, "scorecard", FORMAT, VERSIONS)
    is_first = stored.get("version", 1) == 1
    checked = _Version1.model_validate(stored) if is_first else _Version2.model_validate(stored)
    if len(checked.players) > MOST_NAMES:
        raise GolfError(f"it has {len(checked.players)} players; a card holds {MOST_NAMES} at most")
    blank = Scorecard(checked.rules.to_rules(), tuple(map(_player, checked.players)))
    blank.check_tables()
    if len(checked.holes) > blank.rules.holes:
        raise GolfError(f"it has more holes than its rules' {blank.rules.holes}; remove the rest")
    lines = []
    for number, hole in enumerate(checked.holes, 1):
        is_last = number == len(checked.holes)
        if is_first and is_last and hole.closed_by is None:
            hole.hands += [None] * (len(blank.names) - len(hole.hands))
        try:
            lines.append(_line(blank, number, hole, is_last))
        except GolfError as error:
            raise GolfError(f"hole {number}: {error}") from None
    return replace(blank, lines=tuple(lines))


def _player(stored: str | _StoredPlayer) -> Player:
    if isinstance(stored, str):
        return Player(stored)
    visits = tuple(Visit(each.first_hole, each.last_hole, each.points) for each in stored.visits)
    previous: int | None = 0
    for first, last, _ in visits:
        if previous is None or not previous < first <= (last or first):
            raise GolfError(f"{stored.name}'s visits overlap or run backwards; put them in order")
        previous = last
    return Player(stored.name, visits)


def _line(card: Scorecard, number: int, hole: _StoredHole, is_last: bool) -> Line:
    players, seats = len(card.names), card.seats(number)
    if hole.closed_by not in (None, NOBODY, *seats):
        raise GolfError(f"closed_by is {hole.closed_by}; give a seat, or {NOBODY} for nobody")
    if len(hole.hands) != players:
        raise GolfError(f"it has {len(hole.hands)} hands for {players} players; give one each")
    if all(hand is None for hand in hole.hands):
        raise GolfError("it has no hands; remove it")
    if not is_last and hole.closed_by is None and card.needs_closer:
        raise GolfError(f"these rules need its closed_by; give a seat, or {NOBODY} for nobody")
    in_progress = is_last and hole.closed_by is None
    hands = []
    for seat, (name, hand) in enumerate(zip(card.names, hole.hands, strict=True), 1):
        if hand is not None and seat not in seats:
            raise GolfError(f"{name} has a hand but was not at the table; write null")
        if hand is None and seat in seats and not in_progress:
            raise GolfError(f"{name}'s hand is missing; give its cards or its points")
        hands.append(None if hand is None else _entry(card, name, hand))
    return Line(tuple(hands), hole.closed_by)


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
