"""Luck is what a card turned out to be worth, minus the average of all that it could have been.

It is counted at the moment when anyone first sees a card. The way of valuing a card is always
settled before the card is looked at, so luck averages zero however the players play and however
badly positions are valued. Better values only make it explain more of a result.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import fsum
from random import Random

from golfcli.bots.builtin.appraisal import appraiser_for, replaced
from golfcli.coach.card_values import CardValues, Weights
from golfcli.game.board import Pool
from golfcli.game.cards import UNSEEN, Card
from golfcli.game.hole import Hole
from golfcli.game.moves import MOVE_KINDS, Move, Spot
from golfcli.game.result import score_hole
from golfcli.logs.models import Log
from golfcli.logs.replay import positions


def luck_by_seat(
    log: Log, *, with_best_play: bool = False, holes: int | None = None
) -> list[float]:
    """Return the points by which the cards favoured each seat, in all holes or the first `holes`.

    A card is worth what its holder is likely to make of it. `with_best_play` values it as if it
    were played perfectly, so that luck and the points lost by mistakes do not overlap.
    """
    values = CardValues(log.rules, len(log.players), with_best_play)
    for hole, move in positions(log):
        if holes is not None and hole.number > holes:
            break
        _count_position(values, hole)
        if move is not None:
            for spot, card, pool in _cards_shown_by(hole, move):
                values.add_shown(hole, move, spot, _surprise(hole, card, pool))
            values.watch(hole, move)
    return values.totals()


def _count_position(values: CardValues, hole: Hole) -> None:
    """Count the cards that have come up by themselves since the last decision."""
    if not hole.events and hole.rules.start_discard:
        card = hole.view().discards[0]
        values.add_first_discard(hole, _surprise(hole, card, [card, *hole.never_seen()[0].cards]))
    elif hole.phase == "place" and hole.events[-1].move.kind == "draw":
        card = hole.events[-1].card or UNSEEN
        values.add_drawn(hole, _surprise(hole, card, [card, *hole.never_seen()[-1].cards]))
    elif hole.result:
        for seat, points in enumerate(_last_cards(hole), 1):
            values.add(seat, points)


def _cards_shown_by(hole: Hole, move: Move) -> Iterator[tuple[Spot, Card, list[Card]]]:
    """Yield each card that nobody has seen and this move shows, with all that it could be."""
    if move.slot is None or not MOVE_KINDS[move.kind].card:
        return
    view = hole.view(hole.seat)
    spots = [*view.chosen, (move.owner or view.seat, move.slot)]
    spots = [(owner, slot) for owner, slot in spots if view.grids[owner - 1][slot - 1] == UNSEEN]
    for pool in hole.never_seen() if spots else ():
        for spot in filter(pool.spots.__contains__, spots):
            card = hole.card_at(*spot)
            yield spot, card, pool.cards
            pool.cards.remove(card)


def _surprise(hole: Hole, card: Card, pool: Sequence[Card]) -> Weights:
    """Return, for each kind of card, 1 if it came up, minus the chance that it would."""
    kind = appraiser_for(hole.rules).kind
    copies = Counter([kind[other] or other for other in pool])
    return {other: (other == kind[card]) - count / len(pool) for other, count in copies.items()}


def _last_cards(hole: Hole) -> list[float]:
    """Return each seat's luck from the cards that nobody saw until the hole was scored.

    The hole is scored again with each pool shuffled and then rotated through its spots, so that
    every card lies in every spot about equally often.
    """
    result, pools = hole.result, [pool for pool in hole.never_seen() if pool.spots]
    assert result is not None
    if not pools:
        return []
    for pool in pools:
        Random(f"{len(hole.events)} {pool}").shuffle(pool.cards)
    spots = [spot for pool in pools for spot in pool.spots]
    kind_of, reset = appraiser_for(hole.rules).kind_of, hole.view().details.carryover.already_reset

    @cache
    def scores_with(cards: tuple[Card, ...]) -> tuple[int, ...]:
        hands = list(result.layouts)
        for (owner, slot), card in zip(spots, cards, strict=True):
            hands[owner - 1] = replaced(hands[owner - 1], slot, card)
        rules, totals = hole.rules, hole.totals
        return score_hole(rules, hands, result.end, result.closed_by, totals, reset).scores

    def rotated(pool: Pool, steps: int) -> list[Card]:
        return [pool.cards[(steps + at) % len(pool.cards)] for at in range(len(pool.spots))]

    rotations = range(max(len(pool.cards) for pool in pools))
    others = [
        scores_with(tuple(kind_of(card) for pool in pools for card in rotated(pool, steps)))
        for steps in rotations
    ]
    means = [fsum(scores) / len(scores) for scores in zip(*others, strict=True)]
    return [mean - score for mean, score in zip(means, result.scores, strict=True)]
