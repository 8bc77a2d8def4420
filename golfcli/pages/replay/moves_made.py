"""Plays a logged hole again for as long as it can be followed, whatever its audit found."""

from collections import Counter
from collections.abc import Iterator, Sequence

from golfcli.game.cards import Card
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.logs.findings import Finding
from golfcli.logs.models import Log


class _WrongCardsError(Exception):
    """The log lacks a shuffle, or has one of other cards than were there to shuffle."""


def positions_reached(
    log: Log, number: int, totals: tuple[int, ...], findings: Sequence[Finding]
) -> Iterator[Hole]:
    """The live hole when it is dealt and after each move; nothing if it cannot be dealt."""
    logged = log.holes[number - 1]
    orders = [logged.deck, *logged.reshuffles]
    faulty = [f.move for f in findings if f.hole == number and f.kind in ("illegal", "card")]
    if None in faulty:
        return

    def shuffle(_hole: int, round_: int, cards: Sequence[Card]) -> Sequence[Card]:
        if round_ >= len(orders) or Counter(orders[round_]) != Counter(cards):
            raise _WrongCardsError
        return orders[round_]

    try:
        hole = Hole(log.rules, number, logged.first, totals, shuffle)
        yield hole
        for move_number, move in enumerate(logged.moves, 1):
            if move_number in faulty:
                return
            hole.play(Move.from_json(move))
            yield hole
    except _WrongCardsError:
        return
