"""Works out facts about a position and its moves that a player could check at the table.

Everything comes from the mover's view and the scoring functions. An unseen card counts as the
average of all the cards that the mover has not seen.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product
from math import fsum, perm
from typing import NamedTuple, TypeAlias

from golfcli.bots.builtin.appraisal import appraiser_for, replaced
from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.hole import View
from golfcli.game.moves import Move, Spot, slot_of, spot_of
from golfcli.game.position import IN_HAND
from golfcli.game.powers import STEPS, unprotected_rivals
from golfcli.game.scoring import leaving_lines, matched, score_hand

Plan: TypeAlias = tuple[Move, ...]
"""A move and those that follow it before any new card shows, such as `take` and `swap 4`."""

SHOWING = ("flip", "peek", "look")
"""The kinds of move that show the mover a card and leave it where it is."""


class Outcome(NamedTuple):
    """What a plan does, as far as the mover can tell in advance."""

    plan: Plan
    grids: tuple[Layout, ...]
    face_down: frozenset[int]
    """The slots of the mover's cards that lie face down afterwards."""
    placed: Card | None = None
    """The card that comes into the mover's grid."""
    removed: tuple[Spot, ...] = ()
    """Where the cards lay that the mover gets rid of."""
    top: Card | None = None
    """The top of the discard pile afterwards: `UNSEEN` if that is one of the unseen cards, and
    `None` if the mover cannot tell what it will be."""
    closes: bool = False
    chance: float | None = None
    """For a snap or a multiple swap, the chance that it is right. Unless that is 1, the other
    fields describe its failure."""


class Placing(NamedTuple):
    """A card put in one slot of a grid."""

    slot: int
    saves: float
    matches: tuple[int, ...]
    """The slots of the other cards that it newly matches."""


def unseen_cards(view: View) -> Counter[Card]:
    """Count the cards that this seat has not seen, by rank, or by card where the suit matters."""
    kind_of = appraiser_for(view.rules).kind_of
    seen = [*(card for grid in view.grids for card in grid), *view.discards, view.held]
    deck = Counter(map(kind_of, view.rules.deck(view.players)))
    return deck - Counter(kind_of(card) for card in seen if card and card != UNSEEN)


def drawable_cards(view: View) -> Counter[Card]:
    """Count the cards that the next draw could bring. An empty stock is remade from the pile."""
    kind_of = appraiser_for(view.rules).kind_of
    if not view.stock:
        return Counter(map(kind_of, view.discards[:-1]))
    if not view.details.reshuffles:
        return unseen_cards(view)
    cards, drawn = view.details.reshuffles[-1]
    seen = [view.grids[spot[0] - 1][spot[1] - 1] for spot in drawn if spot != IN_HAND]
    known = Counter(kind_of(card) for card in seen if card and card != UNSEEN)
    return Counter(map(kind_of, cards)) - known


def average(values: Mapping[Card, float], cards: Counter[Card]) -> float:
    """Return the average value of these cards, or 0 if there are none."""
    return fsum(values[card] * copies for card, copies in cards.items()) / (cards.total() or 1)


class Facts:
    """The facts of one position, from the point of view of the seat to move."""

    def __init__(self, view: View) -> None:
        self.view, self.rules = view, view.rules
        self.unseen = unseen_cards(view)
        self.mean = average(view.rules.points, self.unseen)
        self.next_seat = view.rivals[0]
        self._placings: dict[tuple[Layout, Card], list[Placing]] = {}

    def card_at(self, spot: Spot) -> Card:
        return self.view.grids[spot[0] - 1][spot[1] - 1] or UNSEEN

    def own(self, outcome: Outcome) -> Layout:
        return outcome.grids[self.view.seat - 1]

    def knows_more_of_own_grid(self, rival: int) -> bool:
        """Whether this rival has seen a card in their grid that the mover has not."""
        return any(
            spot[0] == rival and seats >> rival & 1 and self.card_at(spot) == UNSEEN
            for spot, seats in self.view.details.known
        )

    def points(self, grid: Layout) -> float:
        """Score a grid as it lies."""
        return score_hand(self.rules, grid).score + grid.count(UNSEEN) * self.mean

    def matched_slots(self, grid: Layout) -> frozenset[int]:
        return score_hand(self.rules, grid).cancelled

    def saves(self, outcome: Outcome) -> float:
        """Return the points that a plan takes off the mover's grid. A draw gives its average."""
        if outcome.plan[0].kind == "draw":
            return average(self.draw_savings, drawable_cards(self.view))
        return self.points(self.view.grid) - self.points(self.own(outcome))

    def added_to_rivals(self, outcome: Outcome) -> float:
        """Return the points that a plan adds to all the other grids together."""
        points, before = self.points, self.view.grids
        return fsum(points(outcome.grids[s - 1]) - points(before[s - 1]) for s in self.view.rivals)

    @cached_property
    def draw_savings(self) -> dict[Card, float]:
        """For each card that could be drawn, the most that it could save the mover."""
        return {card: self.best_saving(self.view.grid, card) for card in drawable_cards(self.view)}

    @cached_property
    def exchanging_cards(self) -> set[Card]:
        """The kinds of card that allow an exchange when they are drawn and discarded."""
        kind_of, power_of = appraiser_for(self.rules).kind_of, self.rules.power_of
        pack = self.rules.pack
        cards = {card for card in pack if (power := power_of(card)) and STEPS[power].exchange}
        kinds = set(map(kind_of, cards))
        # Cards are counted by kind, so no count is true if only some of a kind have the power.
        return set() if any(kind_of(c) in kinds for c in pack if c not in cards) else kinds

    def exchanges(self) -> Iterator[Outcome]:
        """Yield the outcome of each exchange that a power would allow now."""
        view = self.view
        slots = [[slot for slot, card in enumerate(grid, 1) if card] for grid in view.grids]
        for seat in unprotected_rivals(view):
            for own, theirs in product(slots[view.seat - 1], slots[seat - 1]):
                yield self.outcome((Move("pick", own), Move("exchange", theirs, seat)))

    def placings(self, grid: Layout, card: Card) -> list[Placing]:
        """List what the card would do in each slot of the grid."""
        if (grid, card) not in self._placings:
            before, already = self.points(grid), self.matched_slots(grid)
            found = self._placings[grid, card] = []
            for slot, leaving in enumerate(grid, 1):
                if leaving is not None:
                    after = replaced(grid, slot, card)
                    hand = score_hand(self.rules, after)
                    grows = len(hand.cancelled) > len(already)
                    matches = tuple(sorted(hand.cancelled - already - {slot})) if grows else ()
                    saves = before - hand.score - after.count(UNSEEN) * self.mean
                    found.append(Placing(slot, saves, matches))
        return self._placings[grid, card]

    def best_placing(self, grid: Layout, card: Card) -> Placing | None:
        return max(self.placings(grid, card), key=lambda placing: placing.saves, default=None)

    def best_saving(self, grid: Layout, card: Card) -> float:
        """Return the most that the card could save this grid, which is 0 if it is no use."""
        placing = self.best_placing(grid, card)
        return max(placing.saves, 0.0) if placing else 0.0

    def matching_cards(self, grid: Layout) -> dict[Card, float]:
        """Find the unseen cards that would make a match that saves points, and what each saves."""
        found = {}
        for card in self.unseen:
            savings = [
                saves
                for slot, saves, matches in self.placings(grid, card)
                # Matching two twos does less than the new two would do by itself.
                if matches
                and saves > max(self._alone(grid[slot - 1]) - self._alone(card), 0) + 1e-9
            ]
            if savings:
                found[card] = max(savings)
        return found

    def _alone(self, card: Card | None) -> float:
        return self.rules.points[card] if card and card != UNSEEN else self.mean

    def draws_to_come(self) -> float:
        """Estimate how many more cards the mover will pick up in this hole."""
        if self.rules.ending == "knock":
            return 2.5
        return min(min(map(len, self.view.face_down)) * 0.75 + 0.5, 5)

    def moves_again(self, outcome: Outcome) -> bool:
        """Whether the mover may still get another turn in this hole."""
        view = self.view
        if view.phase == "opening":
            return True
        return view.closed_by is None and not outcome.closes and view.turns_left > view.players

    def next_seat_moves(self, outcome: Outcome) -> bool:
        """Whether the next seat gets a turn straight after this plan."""
        view = self.view
        if view.phase == "opening" or view.turns_left == 1 or view.closed_by == self.next_seat:
            return False
        closed = outcome.closes or view.closed_by is not None
        has_cards = any(outcome.grids[self.next_seat - 1])
        return has_cards and (self.rules.last_turns or not closed)

    def outcome(self, plan: Plan) -> Outcome:
        """Work out what a plan does."""
        view = self.view
        top = view.discards[-1] if view.discards else None
        now = Outcome(plan, view.grids, frozenset(view.face_down[view.seat - 1]), top=top)
        chosen = list(view.chosen)
        for move in plan:
            if move.slot and move.kind in ("claim", "replace", "pick", "snap"):
                chosen.append((move.owner or view.seat, move.slot))
            now = self._after(now, move, chosen)
        # A hole closes when a turn ends, and a seat that snaps may be out of turn.
        own_turn = view.phase in ("turn", "place", "flip", "claim") and plan[-1].kind != "draw"
        all_up = self.rules.ending == "all-up" and own_turn and not now.face_down
        if view.closed_by is None and (all_up or not any(self.own(now))):
            return now._replace(closes=True)
        return now

    def _after(self, now: Outcome, move: Move, chosen: list[Spot]) -> Outcome:
        """Add one move to an outcome. `chosen` has the cards singled out so far."""
        view = self.view
        held = view.held or now.top or UNSEEN  # a plan that starts with `take` holds the discard
        match move.kind:
            case "draw":
                return now._replace(top=None)
            case "discard":
                return now._replace(top=held)
            case "knock":
                return now._replace(closes=True)
            case "swap":
                return self._swap(now, held, slot_of(move))
            case "flip":
                return self._turn_up(now, slot_of(move))
            case "replace":
                return self._multiple_swap(now, held, chosen)
            case "exchange":
                return self._exchange(now, chosen[0], spot_of(move))
            case "snap":
                return self._snap(now, spot_of(move))
            case "give":
                return self._give(now, (view.seat, slot_of(move)), chosen[0])
        return now

    def _swap(self, now: Outcome, card: Card, slot: int) -> Outcome:
        spot = self.view.seat, slot
        now = _with_card(now, spot, card)._replace(
            placed=card, removed=(spot,), top=self.card_at(spot)
        )
        if self.rules.swapped_in == "up":
            return self._turn_up(now, slot)
        return now._replace(face_down=now.face_down | {slot})

    def _turn_up(self, now: Outcome, slot: int) -> Outcome:
        now = now._replace(face_down=now.face_down - {slot})
        showing = tuple(
            UNSEEN if at in now.face_down else card for at, card in enumerate(self.own(now), 1)
        )
        # A matched line goes on the pile, over whatever was thrown there.
        if showing[slot - 1] == UNSEEN:
            turned = (replaced(showing, slot, card) for card in self.unseen)
            may_leave = any(leaving_lines(self.rules, grid, slot) for grid in turned)
            return now._replace(top=None) if may_leave else now
        lines = leaving_lines(self.rules, showing, slot)
        return now._replace(top=showing[lines[-1][-1] - 1]) if lines else now

    def _multiple_swap(self, now: Outcome, card: Card, spots: list[Spot]) -> Outcome:
        cards = [self.card_at(spot) for spot in spots]
        if not matched(cards):
            chance = self._chance_all_equal(cards)
            return now._replace(top=None if chance else card, chance=chance)
        for spot in spots[:-1]:
            now = self._take_out(now, spot)
        return self._swap(now, card, spots[-1][1])._replace(removed=tuple(spots), chance=1.0)

    def _exchange(self, now: Outcome, own: Spot, other: Spot) -> Outcome:
        now = _with_card(_with_card(now, own, self.card_at(other)), other, self.card_at(own))
        return now._replace(placed=self.card_at(other), removed=(own,))

    def _snap(self, now: Outcome, spot: Spot) -> Outcome:
        view = self.view
        cards = [self.card_at(spot), view.discards[-1]]
        if matched(cards):
            return self._take_out(now, spot)._replace(top=cards[0], chance=1.0)
        grids = list(now.grids)
        if view.stock or len(view.discards) > 1:
            grids[view.seat - 1] += (UNSEEN,)
        return now._replace(grids=tuple(grids), chance=self._chance_all_equal(cards))

    def _give(self, now: Outcome, own: Spot, gap: Spot) -> Outcome:
        return _with_card(self._take_out(now, own), gap, self.card_at(own))

    def _take_out(self, now: Outcome, spot: Spot) -> Outcome:
        now = _with_card(now, spot, None)
        if spot[0] != self.view.seat:
            return now
        return now._replace(removed=(spot,), face_down=now.face_down - {spot[1]})

    def _chance_all_equal(self, cards: list[Card]) -> float:
        hidden = cards.count(UNSEEN)
        ranks = {rank_of(card) for card in cards if card != UNSEEN}
        if not hidden or len(ranks) > 1:
            return 0.0
        copies = Counter(map(rank_of, self.unseen.elements()))
        ways = sum(perm(copies[rank], hidden) for rank in ranks or copies)
        return ways / perm(self.unseen.total(), hidden)


def _with_card(now: Outcome, spot: Spot, card: Card | None) -> Outcome:
    seat, slot = spot
    grids = (*now.grids[: seat - 1], replaced(now.grids[seat - 1], slot, card), *now.grids[seat:])
    return now._replace(grids=grids)
