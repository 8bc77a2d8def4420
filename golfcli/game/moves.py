"""A move is a decision, an event is a move as it was made, and a note is what a move set off."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from golfcli.game.cards import Card
from golfcli.game.rules import Rules

Phase: TypeAlias = Literal[
    "opening", "turn", "place", "flip", "look", "pick", "exchange", "claim", "snap", "give", "over"
]

PRIVATE_KINDS = frozenset(("draw", "peek", "look"))
"""The moves whose card only the mover sees."""

build = tuple.__new__
"""`build(Event, (seat, move, card))` is `Event(seat, move, card)` in half the time."""


class Move(NamedTuple):
    """One decision, such as `Move("swap", 4)`. `owner` is the seat whose grid a power reaches."""

    kind: str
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
        return build(cls, (fields["move"], fields.get("slot"), fields.get("owner")))


class Event(NamedTuple):
    """A move, who made it, and the card that it picked up, put down or showed."""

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
def moves_on(kind: str, slots: tuple[int, ...], owner: int | None = None) -> tuple[Move, ...]:
    """One move of this kind for each slot."""
    return tuple(Move(kind, slot, owner) for slot in slots)


def flips_after_discard(rules: Rules, face_down: tuple[int, ...]) -> tuple[Move, ...]:
    """The moves that follow throwing a stock card away. They end with `pass` if it is allowed."""
    rule = rules.after_discard
    if rule == "nothing" or not face_down:
        return ()
    flips = moves_on("flip", face_down)
    optional = rule == "may-flip" or (rule == "flip-unless-last" and len(face_down) == 1)
    return (*flips, PASS) if optional else flips


def slot_of(move: Move) -> int:
    """The slot of a move that is known to have one."""
    assert move.slot is not None
    return move.slot


def spot_of(move: Move) -> tuple[int, int]:
    """The owner and slot of a move that is known to reach into a grid."""
    assert move.owner is not None
    return move.owner, slot_of(move)
