"""From what one seat knows back to a whole board, by dealing the cards that it has not seen."""

from collections import Counter
from functools import lru_cache
from random import Random

from golfcli.game.board import Board
from golfcli.game.cards import UNSEEN, Card, card_name, rank_of, suit_of
from golfcli.game.deal import Deal, Shuffle
from golfcli.game.errors import GolfError
from golfcli.game.moves import Spot
from golfcli.game.phases import ask, finish
from golfcli.game.position import EVERYONE, IN_HAND, Position, usual_end
from golfcli.game.rules import Rules


def sample_board(view: Position, rng: Random) -> Board:
    """Return a board that fits the view, chosen uniformly, or raise `GolfError` if none does."""
    details = view.details
    board = Board(
        view.rules,
        view.hole,
        view.first,
        view.totals,
        details.carryover,
        random_shuffle(rng),
        None,
        view.turns_left,
        known=details.known,
        discards=view.discards,
        turn_of=details.discarder or view.to_move,
        power=details.power,
        looked=details.looked,
        chosen=view.chosen,
        closed_by=view.closed_by,
        last_seat=details.last_seat or view.closed_by or 0,
        end=details.end or usual_end(view.rules, view.closed_by),
        earlier_moves=view.move_number - 1 - len(view.since),
    )
    _lay_out(board, view, _deal_unseen_cards(board, view, rng))
    for event in view.since:
        board.seat = event.seat
        board.record(event.move, event.card)
    board.seat, board.phase = view.to_move, view.phase
    if view.phase == "over":
        finish(board)
    elif not ask(board, view.to_move, view.phase):
        raise GolfError(f"the mover has no move in the phase '{view.phase}' of that position")
    return board


def random_shuffle(rng: Random) -> Shuffle:
    return Deal(f"sample-{rng.getrandbits(64)}").shuffle


def _deal_unseen_cards(board: Board, view: Position, rng: Random) -> dict[Spot, int]:
    """Give every card a number and a face, and return the numbers of those in a grid or hand."""
    cards = {
        (owner, slot): card
        for owner, grid in enumerate(view.grids, 1)
        for slot, card in enumerate(grid, 1)
        if card is not None
    }
    if view.held is not None:
        cards[IN_HAND] = view.held

    # A card that has not been through a reshuffle can be any that is not accounted for.
    reshuffles = view.details.reshuffles
    redrawn = {spot for reshuffle in reshuffles for spot in reshuffle.spots}
    spots = tuple(spot for spot in cards if spot not in redrawn)
    accounted_for = [*view.discards, *(card for item in reshuffles for card in item.cards)]
    groups = [(view.rules.deck(view.players), accounted_for, spots)]
    groups += [(item.cards, [], item.spots) for item in reshuffles]

    numbers: dict[Spot, int] = {}
    for round_, (pool, gone, spots) in enumerate(groups):
        seen = [cards[spot] for spot in spots if cards[spot] != UNSEEN]
        unseen = list(_without(view.rules, pool, (*gone, *seen), bool(round_)))
        in_stock = view.stock if round_ == len(reshuffles) else 0
        if len(unseen) != len(spots) - len(seen) + in_stock:
            raise GolfError("the position's cards do not add up to the deck")
        rng.shuffle(unseen)
        order = [] if round_ else list(view.discards)
        for spot in spots:
            numbers[spot] = len(board.faces) + len(order)
            order.append(unseen.pop() if cards[spot] == UNSEEN else cards[spot])
        order += unseen
        board.add_round(order, order)
    return numbers


def _lay_out(board: Board, view: Position, numbers: dict[Spot, int]) -> None:
    board.next_card = len(board.faces) - view.stock
    board.pile = list(range(len(view.discards)))
    board.seen_by[: len(board.pile)] = [EVERYONE] * len(board.pile)
    board.held = numbers.get(IN_HAND)
    if board.held is not None:
        board.seen_by[board.held] = EVERYONE if view.details.taken else 1 << view.to_move
    board.face_down = list(view.face_down)
    known = dict(view.details.known)
    for owner, grid in enumerate(view.grids, 1):
        shown = list(grid)
        filled = tuple([slot for slot, card in enumerate(grid, 1) if card is not None])
        for slot in filled:
            seats = known.get((owner, slot), 0) if slot in view.face_down[owner - 1] else EVERYONE
            if grid[slot - 1] != UNSEEN:
                seats |= 1 << view.seat
            board.seen_by[numbers[owner, slot]] = seats
            if seats != EVERYONE:
                shown[slot - 1] = UNSEEN
        board.grids.append([numbers.get((owner, at)) for at in range(1, len(grid) + 1)])
        board.shown.append(tuple(shown))
        board.filled.append(filled)


@lru_cache(maxsize=256)  # a search samples one view many times
def _without(
    rules: Rules, pool: tuple[Card, ...], cards: tuple[Card, ...], reshuffled: bool
) -> tuple[Card, ...]:
    """Return the pool without these cards. A bare rank stands for any card that plays the same."""
    left = Counter(pool)
    for card in sorted(cards, key=lambda card: suit_of(card) is None):
        exact = left[card] or suit_of(card)
        alike = [card] if exact else [other for other in pool if rules.kind_of[other] == card]
        match = next((other for other in alike if left[other]), None)
        if match is None:
            raise _too_many(rules, card, pool, cards, reshuffled)
        left[match] -= 1
    return tuple(left.elements())


def _too_many(
    rules: Rules, card: Card, pool: tuple[Card, ...], cards: tuple[Card, ...], reshuffled: bool
) -> GolfError:
    source, rank = "that reshuffle" if reshuffled else "the deck", rank_of(card)
    if card not in rules.points:
        return GolfError(f"the {rules.name} deck has no {card_name(card)}")
    if card != rank:
        return GolfError(f"the position has the {card_name(card)} more often than {source} has")
    given, there = (sum(rank_of(other) == rank for other in some) for some in (cards, pool))
    if given <= there:
        return GolfError(f"not every {card_name(rank)} is alike in these rules; add the suits")
    plural = f"{card_name(rank)}s"
    return GolfError(f"the position has {given} {plural}, but {source} has only {there}")
