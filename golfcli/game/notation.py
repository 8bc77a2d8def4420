"""A position as one line of text: the grids, then parts that are left out when they are usual.

The text numbers the grids from the mover's, and writes a place as `GRID.SLOT`.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar, get_args

from golfcli.game.cards import UNSEEN, Card, Layout, grid_text, read_card
from golfcli.game.errors import GolfError
from golfcli.game.moves import Phase, Spot
from golfcli.game.position import EVERYONE, IN_HAND, ONLOOKER, Details, Known, Position, Reshuffle
from golfcli.game.position_checks import check_possible
from golfcli.game.powers import POWER_PHASES
from golfcli.game.result import Carryover, End
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import TOTALS, Power, Rules
from golfcli.game.sampling import sample_board
from golfcli.game.standings import first_by_rotation, playing_order
from golfcli.game.text import counted, listed, plain_minus, quoted, suggestion

LONGEST_POSITION = 20_000

_PARTS = (
    *("pile", "held", "taken", "closed", "hole", "totals", "phase", "seat", "first", "turn"),
    *("viewer", "knows", "chosen", "power", "looked", "discarder", "last", "end", "reshuffled"),
    *("last-closer", "reset"),
)
_OTHER_WORDS = {
    **dict.fromkeys(("discard", "discards", "top"), "pile"),
    **dict.fromkeys(("drawn", "drew", "hand", "holding"), "held"),
    "took": "taken",
    **dict.fromkeys(("knock", "knocked"), "closed"),
}
_WRAPPING = "\ufeff \t\r\n.\"'\u2018\u2019\u201c\u201d"
_FILLERS = ("and", "by", "i", "is", "the")
_REPEATED_PARTS = ("knows", "reshuffled")

_T = TypeVar("_T")


def position_text(view: Position) -> str:
    seats = playing_order(view.to_move, view.players)
    grids = " | ".join(_grid_text(view, seat) for seat in seats)
    parts = (" ".join(map(str, (name, *words))) for name, words in _parts(view, seats) if words)
    return "; ".join([grids, *parts]).replace(UNSEEN, "?")


def _grid_text(view: Position, seat: int) -> str:
    words = [
        f"({card})" if slot in view.face_down[seat - 1] and card != UNSEEN else card
        for slot, card in enumerate(view.grids[seat - 1], 1)
    ]
    return grid_text(words, view.rules.columns)


def _parts(view: Position, seats: Sequence[int]) -> Iterator[tuple[str, Sequence[object]]]:
    """Yield each part's name and words. A part that is as usual has no words."""
    details, rules = view.details, view.rules

    def grids(*some: int | None) -> list[int]:
        return [seats.index(seat) + 1 for seat in some if seat]

    def places(spots: Iterable[Spot]) -> list[str]:
        return ["held" if at == IN_HAND else f"{seats.index(at[0]) + 1}.{at[1]}" for at in spots]

    def unless(value: object, usual: object) -> list[object]:
        return [] if value == usual else [value]

    yield "pile", view.discards
    yield "taken" if details.taken else "held", unless(view.held, None)
    yield "phase", unless(view.phase, "place" if view.held else "turn")
    yield "chosen", places(view.chosen)
    usual_power = _usual_power(rules, view.phase, view.discards)
    yield "power", unless(details.power or "none", usual_power or "none")
    yield "looked", places(details.looked)
    yield "discarder", grids(details.discarder)
    yield "closed", grids(view.closed_by)
    yield "last", grids(details.last_seat)
    yield "end", unless(details.end, None)
    yield "hole", unless(view.hole, 1)
    yield "totals", [view.totals[seat - 1] for seat in seats] if any(view.totals) else ()
    yield "last-closer", grids(details.carryover.last_closer)
    yield "reset", grids(*details.carryover.already_reset)
    yield "seat", unless(view.to_move, 1)
    usual_first = first_by_rotation(view.hole, view.players)
    yield "first", grids(view.first) if view.first != usual_first else ()
    yield "turn", unless(rules.turn_limit * view.players - view.turns_left + 1, 1)
    if view.seat != view.to_move:
        yield "viewer", grids(view.seat) or ["none"]
    if public := places(spot for spot, knowers in details.known if knowers == EVERYONE):
        yield "knows", ["all", *public]
    for seat in seats:
        spots = [at for at, knowers in details.known if knowers != EVERYONE and knowers >> seat & 1]
        if spots and seat != view.seat:
            yield "knows", [*grids(seat), *places(spots)]
    for cards, drawn in details.reshuffles:
        yield "reshuffled", [*cards, *(["at", *places(drawn)] if drawn else ())]


def _usual_power(rules: Rules, phase: Phase, pile: Sequence[Card]) -> Power | None:
    return rules.power_of(pile[-1]) if phase in POWER_PHASES and pile else None


def read_position(text: str, rules: Rules) -> Position:
    """Read a position, or raise `GolfError` with the reason why it cannot be one."""
    if not isinstance(text, str) or len(text) > LONGEST_POSITION:
        raise GolfError(f"a position is a line of at most {LONGEST_POSITION:,} characters")
    line = plain_minus(unicodedata.normalize("NFKC", text)).strip(_WRAPPING)
    grids, *parts = _split_into_parts(line)
    position = _Reader(rules, _split_into_grids(grids, rules), parts).position()
    check_possible(position)
    legal = sample_board(position, Random(0)).legal
    return position._replace(legal=legal) if position.seat == position.to_move else position


def _split_into_parts(line: str) -> Iterator[list[str]]:
    """Yield the words of the grids, and then of each part. A part's name is enough to start it."""
    for at, section in enumerate(line.split(";")):
        part: list[str] = []
        for word in re.findall(r"\([^)]*\)|[|/]|[^\s,:|/]+", section):
            name = _OTHER_WORDS.get(word.lower(), word.lower())
            is_a_value = part[-1:] in (["phase"], ["end"]) or (name == "held" and "at" in part)
            if name in _PARTS and not is_a_value:
                if part or not at:
                    yield part
                part = [name]
            elif name not in _FILLERS:
                part.append("at" if name == "at" else word)
        if part or not at:
            yield part


def _split_into_grids(words: list[str], rules: Rules) -> list[str]:
    grids = re.split(r"(?i)\||\b(?:vs|versus|against)\b\.?", " ".join(words))
    cards = [word for word in words if word != "/"]
    if len(grids) > 1 or len(cards) % rules.slots:
        return grids
    return [" ".join(cards[at : at + rules.slots]) for at in range(0, len(cards), rules.slots)]


class _Reader:
    """Builds a position from the grids and the named parts of its text."""

    def __init__(self, rules: Rules, grids: list[str], parts: list[list[str]]) -> None:
        if len(grids) < 2:
            raise GolfError("a position needs each player's grid, with | or vs between them")
        check_table(rules, len(grids))
        self.rules, self.players = rules, len(grids)
        self.parts: dict[str, list[list[str]]] = {}
        for name, *words in parts:
            self._add_part(name.lower(), words)
        self.mover = self._number("seat", 1, self.players) or 1
        self.grids: list[Layout] = [()] * self.players
        self.face_down: list[tuple[int, ...]] = [()] * self.players
        for number, grid in enumerate(grids, 1):
            self._read_grid(number, grid)

    def position(self) -> Position:
        rules, players = self.rules, self.players
        held_part = "taken" if "taken" in self.parts else "held"
        held = self._card(word) if (word := self._word(held_part)) else None
        usual_phase: Phase = "place" if held else "turn"
        phase: Phase = self._choice("phase", get_args(Phase)) or usual_phase
        pile = tuple(map(self._card, self._words("pile")))
        hole = self._number("hole", 1, rules.holes) or 1
        turns = rules.turn_limit * players
        onlooker = (self._word("viewer") or "").lower() == "none"
        viewer = ONLOOKER if onlooker else self._seat("viewer") or self.mover
        in_play = sum(card is not None for grid in (*self.grids, (held,), pile) for card in grid)
        return Position(
            rules=rules,
            hole=hole,
            seat=viewer,
            first=self._seat("first") or first_by_rotation(hole, players),
            to_move=self.mover,
            phase=phase,
            legal=(),
            move_number=1,
            grids=tuple(self.grids),
            face_down=tuple(self.face_down),
            discards=pile,
            stock=len(rules.deck(players)) - in_play,
            held=held,
            chosen=tuple(map(self._spot, self._words("chosen"))),
            closed_by=self._seat("closed"),
            totals=self._totals(),
            turns_left=turns + 1 - (self._number("turn", 1, turns + (phase == "over")) or 1),
            since=(),
            details=self._details(viewer, _usual_power(rules, phase, pile)),
        )

    def _details(self, viewer: int, usual_power: Power | None) -> Details:
        reset = sorted({self._seat_of(word) for word in self._words("reset")})
        power: Any = self._choice("power", (*get_args(Power), "none")) or usual_power
        return Details(
            known=self._known(viewer),
            taken="taken" in self.parts,
            power=None if power == "none" else power,
            looked=tuple(map(self._spot, self._words("looked"))),
            discarder=self._seat("discarder"),
            last_seat=self._seat("last"),
            end=self._choice("end", get_args(End)),
            reshuffles=tuple(map(self._reshuffle, self.parts.get("reshuffled", ()))),
            carryover=Carryover(self._seat("last-closer"), tuple(reset)),
        )

    def _add_part(self, name: str, words: list[str]) -> None:
        if name not in _PARTS:
            advice = suggestion(name, _PARTS, f"use {listed(_PARTS[:6], 'or')}")
            raise GolfError(f"{quoted(name)} is not a part of a position; {advice}")
        if name in self.parts and name not in _REPEATED_PARTS:
            raise GolfError(f"the position gives '{name}' twice")
        if {name, *self.parts} >= {"held", "taken"}:
            raise GolfError("a player holds one card at most; give 'held' or 'taken', not both")
        if not words and name != "pile":
            raise GolfError(f"'{name}' needs something after it, or can be left out")
        self.parts.setdefault(name, []).append(words)

    def _read_grid(self, number: int, text: str) -> None:
        rules = self.rules
        rows = [re.findall(r"\([^)]*\)|[^\s,]+", row) for row in text.split("/")]
        words = [word for row in rows for word in row]
        ragged = any(len(row) != rules.columns for row in rows[:-1])
        if ragged or len(words) < rules.slots or (len(words) > rules.slots and not rules.snapping):
            raise GolfError(
                f"grid {number}, {quoted(text.strip())}, is not {counted(rules.rows, 'row')} of "
                f"{rules.columns}, as in {rules.name}; name the right rules, or put / between "
                "rows, ? for an unseen card and - for an empty slot"
            )
        index = self._seat_at(number) - 1
        self.grids[index] = tuple(None if w == "-" else self._card(w.strip("()")) for w in words)
        self.face_down[index] = tuple(at for at, word in enumerate(words, 1) if word[0] in "(?xX")

    def _known(self, viewer: int) -> Known:
        known = {
            (owner, slot): 1 << viewer
            for owner, slots in enumerate(self.face_down, 1)
            for slot in slots
            if self.grids[owner - 1][slot - 1] != UNSEEN
        }
        for who, *places in self.parts.get("knows", ()):
            seats = EVERYONE if who.lower() == "all" else 1 << self._seat_of(who)
            for spot in map(self._spot, places):
                known[spot] = known.get(spot, 0) | seats
        return tuple(sorted(known.items()))

    def _reshuffle(self, words: list[str]) -> Reshuffle:
        at = words.index("at") if "at" in words else len(words)
        spots = (IN_HAND if word == "held" else self._spot(word) for word in words[at + 1 :])
        return Reshuffle(tuple(sorted(map(self._card, words[:at]))), tuple(sorted(spots)))

    def _totals(self) -> tuple[int, ...]:
        totals = [_whole_number("totals", word, *TOTALS) for word in self._words("totals")]
        if totals and len(totals) != self.players:
            raise GolfError(f"'totals' needs {self.players} numbers, one for each grid")
        from_seat_one = 1 - self.mover
        return tuple(totals[from_seat_one:] + totals[:from_seat_one]) or (0,) * self.players

    def _card(self, word: str) -> Card:
        card = UNSEEN if word in ("?", UNSEEN, "x", "X") else read_card(word)
        if card is None:
            raise GolfError(f"{quoted(word)} is not a card; write one like 7, QH, JK or ?")
        return card

    def _spot(self, word: str) -> Spot:
        grid, dot, slot = word.partition(".")
        if not dot:
            raise GolfError(f"{quoted(word)} is not a place; write 2.3 for grid 2, slot 3")
        owner = self._seat_of(grid)
        return owner, _whole_number("a slot", slot, 1, len(self.grids[owner - 1]))

    def _words(self, name: str) -> list[str]:
        return self.parts.get(name, [[]])[0]

    def _word(self, name: str) -> str | None:
        word, *more = self._words(name) or [""]
        if more:
            raise GolfError(f"'{name}' takes one word; is a ; missing before {quoted(more[0])}?")
        return word or None

    def _choice(self, name: str, choices: Sequence[_T]) -> _T | None:
        word = self._word(name)
        found = next((choice for choice in choices if word and choice == word.lower()), None)
        if word and found is None:
            raise GolfError(f"'{name}' must be {listed(choices, 'or')}, not {quoted(word)}")
        return found

    def _number(self, name: str, least: int, most: int) -> int | None:
        word = self._word(name)
        return _whole_number(f"'{name}'", word, least, most) if word else None

    def _seat(self, name: str) -> int | None:
        grid = self._number(name, 1, self.players)
        return self._seat_at(grid) if grid else None

    def _seat_of(self, grid: str) -> int:
        return self._seat_at(_whole_number("a grid", grid, 1, self.players))

    def _seat_at(self, grid: int) -> int:
        """Return the seat that owns a grid, where the mover's is grid 1."""
        return (self.mover + grid - 2) % self.players + 1


def _whole_number(what: str, word: str, least: int, most: int) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,6}", word) or not least <= int(word) <= most:
        raise GolfError(f"{what} must be a number from {least} to {most}, not {quoted(word)}")
    return int(word)
