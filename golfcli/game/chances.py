"""What can follow a move, with each chance, found by letting the referee play it.

The cards that a seat has not seen are left blank. When the referee needs one of them, the move is
played again for each kind of card that it could be.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice
from math import fsum
from random import Random
from typing import NamedTuple, TypeAlias

from golfcli.game.board import Board
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.deal import leave_blank
from golfcli.game.hole import Hole, View
from golfcli.game.moves import Move, Spot
from golfcli.game.phases import PHASES
from golfcli.game.position import EVERYONE
from golfcli.game.rules import Rules
from golfcli.game.sampling import random_shuffle, sample_board
from golfcli.game.seeing import seen_by_seat

Odds: TypeAlias = Mapping[Card, float]
"""By card and by kind, how much likelier an unseen card is to be that than a random card is."""

_TOO_MANY_OUTCOMES = 64


class Blanks(NamedTuple):
    """What the blank cards can be. Each is known by its number, as on a `Board`."""

    starts: tuple[int, ...]
    """The first number of each shuffle."""
    pools: tuple[Mapping[Card, tuple[Card, ...]], ...]
    """For each shuffle, its cards that are still blank, by kind and from the lowest up."""
    odds: Mapping[int, Odds]
    key: tuple[tuple[int, str], ...] = ()
    """Equal for two `Blanks` that come from the same one and have the same cards."""

    def shuffle_of(self, number: int) -> int:
        return bisect_right(self.starts, number) - 1

    def chances(self, number: int) -> dict[Card, float]:
        """Return the chance of each kind that this card could be."""
        shuffle, odds = self.shuffle_of(number), self.odds.get(number)
        pool = self.pools[shuffle]
        weights = {kind: len(cards) * (odds[kind] if odds else 1.0) for kind, cards in pool.items()}
        if self.odds and not odds:  # what the other cards are likely to be, this one is not
            others = [self.chances(n) for n in self.odds if self.shuffle_of(n) == shuffle]
            for kind, copies in weights.items():
                weights[kind] = max(copies - fsum([other[kind] for other in others]), copies / 8)
        total = fsum(weights.values())
        return {kind: weight / total for kind, weight in weights.items()}

    def card(self, number: int, kind: Card) -> Card:
        return self.pools[self.shuffle_of(number)][kind][0]

    def without(self, number: int, kind: Card) -> "Blanks":
        """Return what is left once this card turns out to be of this kind."""
        shuffle, pools = self.shuffle_of(number), list(self.pools)
        pools[shuffle] = pool = dict(pools[shuffle])
        pool[kind] = pool[kind][1:]
        if not pool[kind]:
            del pool[kind]
        odds = self.odds
        if number in odds:
            odds = {other: value for other, value in odds.items() if other != number}
        return Blanks(self.starts, tuple(pools), odds, tuple(sorted((*self.key, (shuffle, kind)))))

    def with_shuffle(self, rules: Rules, start: int, cards: Sequence[Card]) -> "Blanks":
        pool: dict[Card, tuple[Card, ...]] = {}
        for _, card in sorted([(rules.points[card], card) for card in cards]):
            pool[rules.kind_of[card]] = (*pool.get(rules.kind_of[card], ()), card)
        key = ((-start, " ".join(sorted(cards))), *self.key)
        return Blanks((*self.starts, start), (*self.pools, pool), self.odds, key)

    def with_reshuffles(self, board: Board) -> "Blanks":
        """Return these and the cards of any later shuffle on the board."""
        blanks = self
        for start, cards in board.rounds[len(self.starts) :]:
            blanks = blanks.with_shuffle(board.rules, start, cards)
        return blanks

    def deals(self, draws: Mapping[int, Sequence[float]]) -> Iterator[dict[int, Card]]:
        """Deal the numbered cards many times. Each has a fraction for each deal, and a larger
        fraction picks a higher card."""
        pools = [[card for cards in pool.values() for card in cards] for pool in self.pools]
        order = [(n, self.shuffle_of(n)) for n in sorted(draws, key=lambda n: n not in self.odds)]
        for deal in range(min(map(len, draws.values()), default=1)):
            left, dealt = [pool[:] for pool in pools], {}
            for number, shuffle in order:
                cards, fraction = left[shuffle], draws[number][deal]
                if number in self.odds:
                    dealt[number] = cards.pop(self._weighed_place(number, cards, fraction))
                else:
                    dealt[number] = cards.pop(int(fraction * len(cards)))
            yield dealt

    def _weighed_place(self, number: int, cards: list[Card], fraction: float) -> int:
        running = list(accumulate(map(self.odds[number].__getitem__, cards)))
        return min(bisect_right(running, fraction * running[-1]), len(cards) - 1)


class _BlankError(Exception):
    """The referee needs the face of the card with this number."""


class Situation(NamedTuple):
    """A hole in which some cards are blank. It is never changed; moves make new ones."""

    board: Board
    blanks: Blanks
    shown: tuple[tuple[int, Card], ...] = ()
    """The number and kind of each blank card that the latest move showed."""

    @classmethod
    def seen_in(cls, view: View, odds: Mapping[Spot, Odds] | None = None) -> "Situation":
        """Return all that a seat knows. `odds` is what it suspects of some unseen cards."""
        board = sample_board(view, Random(0))
        by_number = {board.card_at(*spot): value for spot, value in (odds or {}).items()}
        return cls._known_to(board, 1 << view.seat, by_number)

    @classmethod
    def between_everyone(cls, hole: Hole) -> "Situation":
        """Return a real hole, with only the cards that nobody has seen left blank."""
        return cls._known_to(hole._board.copy(), EVERYONE, {})

    @classmethod
    def _known_to(cls, board: Board, seats: int, odds: Mapping[int, Odds]) -> "Situation":
        faces = zip(board.faces, board.seen_by, strict=True)
        board.faces = [card if seen_by & seats else UNSEEN for card, seen_by in faces]
        board.shuffle, board.has_unknown_cards, board.notes = leave_blank, True, ()
        board.events, board.public_events = [], []
        board.latest_move_of = [-1] * len(board.latest_move_of)
        blanks = Blanks((), (), odds)
        for start, cards in board.rounds:
            left = Counter(cards)
            left.subtract(Counter(board.faces[start : start + len(cards)]))
            blanks = blanks.with_shuffle(board.rules, start, list(left.elements()))
        return cls(board, blanks._replace(key=()))

    @property
    def over(self) -> bool:
        """Whether the hole has ended. `endings.py` says what it may score."""
        return self.board.phase == "over"

    @property
    def has_no_secrets(self) -> bool:
        """Whether every card that one seat sees is sure to be shown to all in the same turn."""
        rules = self.board.rules
        return rules.swapped_in == "up" and not (rules.features or self.board.known)

    @property
    def grids(self) -> list[Layout]:
        return list(map(self.board.all_cards, self.board.seats_from(1)))

    def view(self, seat: int | None = None) -> View:
        """Return the view of this seat, or of the seat to move."""
        return seen_by_seat(self.board, seat or self.board.seat, View)

    @property
    def others_like_it(self) -> int:
        """About how many outcomes the latest move had, going by the cards that it showed."""
        return int(len(self.blanks.pools[-1]) ** len(self.shown))

    def outcomes(self, move: Move) -> Iterator[tuple[float, "Situation"]]:
        """Yield each situation that a legal move can lead to, with its chance."""
        return self._outcomes(move, 1.0, self.blanks, {}, ())

    def few_outcomes(self, move: Move) -> list[tuple[float, "Situation"]]:
        """Return a move's outcomes, or none if they are as many as for a guess at two cards."""
        found = self.outcomes(move)
        if (first := next(found))[1].others_like_it >= _TOO_MANY_OUTCOMES:
            return []
        outcomes = [first, *islice(found, _TOO_MANY_OUTCOMES - 1)]
        return outcomes if len(outcomes) < _TOO_MANY_OUTCOMES else []

    def _outcomes(
        self,
        move: Move,
        chance: float,
        blanks: Blanks,
        faces: dict[int, Card],
        shown: tuple[tuple[int, Card], ...],
    ) -> Iterator[tuple[float, "Situation"]]:
        board, number = _play(self.board, move, faces)
        blanks = blanks.with_reshuffles(board)
        if number is None:
            yield chance, Situation(board, blanks, shown)
            return
        for kind, share in blanks.chances(number).items():
            yield from self._outcomes(
                move,
                chance * share,
                blanks.without(number, kind),
                faces | {number: blanks.card(number, kind)},
                (*shown, (number, kind)),
            )

    def forgetting(self, later: "Situation") -> "Situation":
        """Return an outcome of a move made here, with the cards that it showed blank again."""
        board = later.board.copy()
        for number, _ in later.shown:
            board.faces[number] = UNSEEN
        return Situation(board, self.blanks.with_reshuffles(board))

    def one_ending(self, outcomes: Sequence["Situation"]) -> "Situation | None":
        """Return a move's outcomes as one, if the hole ends in the same way whatever it shows."""
        first = outcomes[0]
        end = first.board.grids, first.board.closed_by
        alike = (one.over and (one.board.grids, one.board.closed_by) == end for one in outcomes)
        return self.forgetting(first) if first.shown and all(alike) else None

    def dealt(self, rng: Random) -> Hole:
        """Return a hole in which the blank cards are dealt at random, by their odds."""
        board = self.board.copy()
        blank = [number for number, card in enumerate(board.faces) if card == UNSEEN]
        for number, card in next(self.blanks.deals({n: [rng.random()] for n in blank})).items():
            board.faces[number] = card
        board.shuffle = random_shuffle(rng)
        board.has_unknown_cards = False
        return Hole.on(board)


def _play(before: Board, move: Move, faces: Mapping[int, Card]) -> tuple[Board, int | None]:
    """Play a move on a copy, until it is done or needs a blank card that is not among `faces`."""
    board = before.copy()

    def reveal(hole: int, round_: int, index: int, seat: int | None) -> Card:
        number = board.rounds[round_][0] + index
        if board.faces[number] == UNSEEN and number not in faces:
            raise _BlankError(number)
        return faces.get(number, UNSEEN)

    board.reveal, board.notes = reveal, ()
    try:
        PHASES[board.phase].play(board, move)
    except _BlankError as blank:
        return board, None if board.phase == "over" else blank.args[0]
    finally:
        board.reveal = None
    return board, None
