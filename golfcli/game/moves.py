"""A move is a decision, an event is a move as it was made, and a note is what a move set off."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from golfcli.game.cards import Card
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.text import listed, quoted

Phase: TypeAlias = Literal[
    "opening", "turn", "place", "flip", "look", "pick", "exchange", "claim", "snap", "give", "over"
]
Kind: TypeAlias = Literal[
    "draw", "take", "swap", "discard", "flip", "peek", "knock", "look",
    "exchange", "pass", "pick", "claim", "replace", "snap", "give",
]  # fmt: skip

Spot: TypeAlias = tuple[int, int]
"""A place in a grid: its owner's seat, then the slot."""


class Shape(NamedTuple):
    """What a kind of move consists of."""

    slot: bool = False
    owner: bool = False
    card: Literal["public", "private"] | None = None
    """Who sees the card that a log records with the move: everyone, or only the mover."""
    feature: str | None = None
    """The setting without which a game has no such move."""


# Typed input, logs, the bot protocol and the action space all follow from this table.
# Its order is fixed, since actions are numbered by it and typed abbreviations mean the first fit.
MOVE_KINDS: dict[Kind, Shape] = {
    "draw": Shape(card="private"),
    "take": Shape(card="public"),
    "swap": Shape(slot=True, card="public"),
    "discard": Shape(card="public"),
    "flip": Shape(slot=True, card="public"),
    "peek": Shape(slot=True, card="private"),
    "knock": Shape(),
    "look": Shape(slot=True, owner=True, card="private", feature="powers"),
    "exchange": Shape(slot=True, owner=True, feature="powers"),
    "pass": Shape(),
    "pick": Shape(slot=True, feature="powers"),
    "claim": Shape(slot=True, feature="multi_swap"),
    "replace": Shape(slot=True, card="public", feature="multi_swap"),
    "snap": Shape(slot=True, owner=True, card="public", feature="snapping"),
    "give": Shape(slot=True, feature="snapping"),
}
PRIVATE_KINDS = frozenset(kind for kind, shape in MOVE_KINDS.items() if shape.card == "private")

fast_tuple = tuple.__new__
"""Makes a named tuple from all its fields. For events and views, it saves a sixth of a move."""


class Move(NamedTuple):
    """One decision. `owner` is the seat whose grid a power or a snap reaches.

    >>> print(Move("swap", 4), Move("look", slot=3, owner=2), sep=", ")
    swap 4, look 2 3
    """

    kind: Kind
    slot: int | None = None
    owner: int | None = None

    def __str__(self) -> str:
        return " ".join(
            str(part) for part in (self.kind, self.owner, self.slot) if part is not None
        )

    def to_json(self) -> dict[str, Any]:
        fields = {"move": self.kind, "owner": self.owner, "slot": self.slot}
        return {key: value for key, value in fields.items() if value is not None}

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Move":
        return cls(fields["move"], fields.get("slot"), fields.get("owner"))


def as_move(given: object) -> Move:
    """Return a `Move` unchanged, or read one from its text, such as `swap 4` or `look 2 3`."""
    if isinstance(given, Move):
        return given
    if not isinstance(given, str):
        raise GolfError(f"{quoted(repr(given))} is not a move; give a Move or text like 'swap 4'")
    word, *numbers = given.lower().split() or [""]
    if word not in MOVE_KINDS:
        raise GolfError(f"{quoted(given)} is not a move; start with {listed(MOVE_KINDS, 'or')}")
    shape = MOVE_KINDS[word]
    wanted = ["SEAT"] * shape.owner + ["SLOT"] * shape.slot
    if len(numbers) != len(wanted) or not all(n.isdecimal() and len(n) < 5 for n in numbers):
        raise GolfError(f"{quoted(given)} is not a move; write '{' '.join([word, *wanted])}'")
    return Move(word, *map(int, reversed(numbers)))


class Event(NamedTuple):
    """A move, who made it, and the card that it picked up, put down or showed.

    >>> from golfcli import Game
    >>> game = Game(decks=[["KS"]])
    >>> game.play("flip 1")
    >>> game.view(2).since
    (Event(seat=1, move=Move(kind='flip', slot=1, owner=None), card='KS'),)
    """

    seat: int
    move: Move
    card: Card | None = None

    def to_json(self) -> dict[str, Any]:
        fields = {"seat": self.seat, **self.move.to_json()}
        if self.card is not None:
            fields["card"] = self.card
        return fields

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Event":
        return cls(fields["seat"], Move.from_json(fields), fields.get("card"))


class Note(NamedTuple):
    """Something that followed from a move, in everyone's sight. The slots are in `seat`'s grid."""

    kind: Literal[
        "reshuffled",
        "removed",
        "closed",
        "claim-right",
        "claim-wrong",
        "snap-right",
        "snap-wrong",
        "penalty",
    ]
    seat: int
    slots: tuple[int, ...] = ()
    cards: tuple[Card, ...] = ()


DRAW = Move("draw")
TAKE = Move("take")
DISCARD = Move("discard")
KNOCK = Move("knock")
PASS = Move("pass")


@lru_cache(maxsize=4096)
def moves_on(kind: Kind, slots: tuple[int, ...], owner: int | None = None) -> tuple[Move, ...]:
    """Return one move of this kind for each slot."""
    return tuple(Move(kind, slot, owner) for slot in slots)


def flips_after_discard(rules: Rules, face_down: tuple[int, ...]) -> tuple[Move, ...]:
    """Return the flips that follow throwing a stock card away, and `pass` if it is allowed."""
    rule = rules.after_discard
    if rule == "nothing" or not face_down:
        return ()
    flips = moves_on("flip", face_down)
    optional = rule == "may-flip" or (rule == "flip-unless-last" and len(face_down) == 1)
    return (*flips, PASS) if optional else flips


def slot_of(move: Move) -> int:
    """Return the slot of a move that is known to have one."""
    assert move.slot is not None
    return move.slot


def spot_of(move: Move) -> Spot:
    """Return the owner and slot of a move that is known to reach into a grid."""
    assert move.owner is not None
    return move.owner, slot_of(move)
