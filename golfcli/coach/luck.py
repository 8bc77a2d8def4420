"""Luck is what a card turned out to be worth, less the mean of all that it could have been.

So it averages to zero however well or badly positions are valued.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import fsum

from golfcli.bots.builtin.appraisal import POINT, appraiser_for, replaced
from golfcli.bots.expert.bot import move_values
from golfcli.game.cards import UNSEEN, Card
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DRAW, Move

_SHOWING_KINDS = ("flip", "peek", "swap", "look")


def luck_of_the_first_discard(hole: Hole) -> float:
    """For the seat that starts, before anyone has moved."""
    view = hole.view(hole.seat)
    if not view.discards:
        return 0.0
    pool = [*hole.stock, *_never_seen(hole).values(), *view.discards]
    return _luck(view, pool, view.discards[0], lambda card: _best(view._replace(discards=(card,))))


def cards_to_draw_from(hole: Hole) -> Sequence[Card]:
    """What the next card from the stock could be, for all that anyone has seen."""
    if not hole.stock:
        return hole.view().discards[:-1]
    return hole.stock if hole.reshuffles else [*hole.stock, *_never_seen(hole).values()]


def luck_of_the_draw(hole: Hole, pool: Sequence[Card]) -> float:
    """For the seat that has just drawn from this pool."""
    view = hole.view(hole.seat)
    assert hole.events[-1].move == DRAW
    return _luck(view, pool, view.held or UNSEEN, lambda card: _best(view._replace(held=card)))


def luck_of_showing(hole: Hole, move: Move) -> float:
    """For the seat about to make this move, if it shows a card that nobody has seen."""
    if move.slot is None or move.kind not in _SHOWING_KINDS:
        return 0.0
    view, owner, slot = hole.view(hole.seat), move.owner or hole.seat, move.slot
    hidden = _never_seen(hole)
    if (owner, slot) not in hidden:
        return 0.0

    def value_if(card: Card) -> float:
        grids = list(view.grids)
        grids[owner - 1] = replaced(grids[owner - 1], slot, card)
        return move_values(view._replace(grids=tuple(grids)), to_win=False)[move]

    return _luck(view, _could_lie_hidden(hole, hidden), hidden[owner, slot], value_if)


def luck_at_the_end(hole: Hole) -> Iterator[tuple[int, float]]:
    """For its owner, the luck of each card that nobody saw until the hole was scored."""
    view, hidden, appraiser = hole.open_view(), _never_seen(hole), appraiser_for(hole.rules)
    pool = _could_lie_hidden(hole, hidden)
    grids = [appraiser.kinds_in(grid) for grid in view.grids]
    for owner, slot in hidden:
        grids[owner - 1] = replaced(grids[owner - 1], slot, UNSEEN)
    for (owner, slot), card in hidden.items():
        turned = {kind: replaced(grids[owner - 1], slot, kind) for kind in appraiser.pack}
        values = {kind: -appraiser.worth(grid) / POINT for kind, grid in turned.items()}
        yield owner, _luck(view, pool, card, values.__getitem__)
        grids[owner - 1] = turned[appraiser.kind_of(card)]
        pool.remove(card)


def _luck(view: View, pool: Sequence[Card], card: Card, value: Callable[[Card], float]) -> float:
    kind_of = appraiser_for(view.rules).kind_of
    kinds = Counter(map(kind_of, pool))
    values = {kind: value(kind) for kind in kinds}
    return values[kind_of(card)] - fsum(values[kind] * kinds[kind] for kind in kinds) / len(pool)


def _best(view: View) -> float:
    return max(move_values(view, to_win=False).values())


def _never_seen(hole: Hole) -> dict[tuple[int, int], Card]:
    """By owner and slot, the cards in grids that no seat has seen."""
    views = [hole.view(seat).grids for seat in range(1, len(hole.totals) + 1)]
    return {
        (owner, slot): card
        for owner, grid in enumerate(hole.open_view().grids, 1)
        for slot, card in enumerate(grid, 1)
        if card and all(grids[owner - 1][slot - 1] == UNSEEN for grids in views)
    }


def _could_lie_hidden(hole: Hole, hidden: dict[tuple[int, int], Card]) -> list[Card]:
    return [*hidden.values(), *(() if hole.reshuffles else hole.stock)]
