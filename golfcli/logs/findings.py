"""What an audit says about a log that is wrong."""

from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "unreadable", "rules", "commitment", "deck", "illegal", "card", "score", "outcome"
]


class Finding(NamedTuple):
    """One fault. `hole` and `move` count from 1, and `message` begins with them.

    >>> from golfcli import Game, audit, load_rules
    >>> [fault] = audit(Game().log(), rules=load_rules("eight-card"))
    >>> fault.kind, fault.hole
    ('rules', None)
    """

    kind: Kind
    hole: int | None
    move: int | None
    message: str


def finding(kind: Kind, sentence: str, hole: int | None = None, move: int | None = None) -> Finding:
    place = f"hole {hole}, move {move}: " if move else f"hole {hole}: " if hole else ""
    return Finding(kind, hole, move, place + sentence)
