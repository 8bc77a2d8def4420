"""What a finished hole may score, over all the ways in which its blank cards can lie."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import fsum, perm, prod
from random import Random
from typing import NamedTuple, TypeAlias

from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.chances import Blanks, Situation
from golfcli.game.moves import Move
from golfcli.game.result import Result, score_hole
from golfcli.game.rules import SIX_CARD, Rules
from golfcli.game.scoring import score_hand

_Cards: TypeAlias = tuple[Card | int | None, ...]
"""Cards by slot, with its number in place of each blank card."""

# Under other values of these settings, a seat's score is still the sum of its columns' scores.
# A setting that is not listed turns that shortcut off, so a new one is never overlooked.
_SCORED_BY_COLUMN = {
    *("rows", "columns", "decks", "extra_deck_from", "jokers", "numbered", "values", "max_players"),
    *("opening", "opening_cards", "start_discard", "first_player", "first_turn", "flip_turn"),
    *("swapped_in", "after_discard", "ending", "last_turns", "turn_limit", "holes", "game_tie"),
    *("matched_column", "never_cancel", "wild", "match_values", "powers", "multi_swap"),
    *("snapping", "closer_protected"),
}


class Scores(NamedTuple):
    means: tuple[float, ...]
    """By seat."""
    results: Sequence[tuple[float, Result]]
    """Each way to score, with its chance. Empty if the game goes on and no score is adjusted."""
    exact: bool


class Endings:
    """Scores finished holes that all come from one situation, and remembers them."""

    def __init__(self, start: Situation, seed: str = "") -> None:
        self._board, self._seed = start.board, seed
        rules = self._rules = start.board.rules
        self._by_column = _scored_by_column(rules) and start.board.hole < rules.holes
        self._columns: dict[object, float] = {}
        self._scores: dict[object, Scores] = {}
        slow = rules.matched_column != "count" and not rules.only_plain_columns
        self.cost = (1 + len(start.board.totals) * rules.slots / 12) * (3 if slow else 0.5)
        """How long one case takes to score, where a case of two-player six-card takes 1."""

    def key(self, ending: Situation) -> object:
        """Return something that is equal for endings that must score alike."""
        return _grids(ending), ending.blanks.key, ending.board.closed_by

    def cases(self, ending: Situation) -> int:
        """Return about how many cases must be scored to make this ending exact."""
        if self._by_column:
            return 1
        numbers, blanks = _blank(_grids(ending)), ending.blanks
        pools = [blanks.pools[blanks.shuffle_of(number)] for number in numbers]
        cards = sum(len(cards) for pool in blanks.pools for cards in pool.values())
        return min(prod(map(len, pools)), perm(cards, len(numbers)))

    def scores(self, ending: Situation, most_cases: float) -> Scores:
        """Score every case if there are at most this many, and otherwise a sample of that many."""
        if (key := (self.key(ending), most_cases)) not in self._scores:
            self._scores[key] = self._score(ending, most_cases)
        return self._scores[key]

    def drop(self, start: Situation, move: Move, most_cases: float) -> float:
        """Return by how much the mover's total drops if a move closes the hole as the cards lie."""
        board = start.board
        if not (self._rules.total_resets and any(board.totals)) or board.closed_by:
            return 0
        after = next(start.outcomes(move))[1]
        if after.shown or not after.board.closed_by:
            return 0
        return fsum(
            -chance * points
            for chance, result in self.scores(after, most_cases).results
            for seat, reason, points in result.adjustments
            if (seat, reason) == (board.seat, "total-reset")
        )

    def _score(self, ending: Situation, most_cases: float) -> Scores:
        grids, blanks, board = _grids(ending), ending.blanks, ending.board
        if self._by_column:
            return Scores(tuple([self._hand(grid, blanks) for grid in grids]), (), True)
        if exact := self.cases(ending) <= most_cases:
            numbers = sorted(_blank(grids), key=lambda number: number not in blanks.odds)
            deals = _every_deal(blanks, numbers)
        else:
            size = int(most_cases)
            names = _names(grids, blanks).items()
            draws = {number: _spread_out(f"{self._seed} {name}", size) for number, name in names}
            deals = ((1 / size, deal) for deal in blanks.deals(draws))
        rules, totals, reset = self._rules, board.totals, board.carryover.already_reset
        found: dict[object, tuple[float, Result]] = {}
        for chance, deal in deals:
            hands = [tuple([deal[c] if isinstance(c, int) else c for c in grid]) for grid in grids]
            result = score_hole(rules, hands, board.end, board.closed_by, totals, reset)
            before = found.get(alike := (result.scores, result.adjustments))
            found[alike] = (before[0] + chance, result) if before else (chance, result)
        results = list(found.values())
        means = [
            fsum([chance * result.scores[at] for chance, result in results])
            for at in range(len(grids))
        ]
        return Scores(tuple(means), results, exact)

    def _hand(self, grid: _Cards, blanks: Blanks) -> float:
        slots, width = self._rules.slots, self._rules.columns
        columns = [grid[start:slots:width] for start in range(width)]
        columns += [(card,) for card in grid[slots:]]
        for column in columns:
            if (column, blanks.key) not in self._columns:
                self._columns[column, blanks.key] = _mean_score(self._rules, column, blanks)
        return fsum([self._columns[column, blanks.key] for column in columns])


def _grids(ending: Situation) -> tuple[_Cards, ...]:
    faces = ending.board.faces
    return tuple(
        [
            tuple([n if n is None or faces[n] == UNSEEN else faces[n] for n in grid])
            for grid in ending.board.grids
        ]
    )


def _blank(grids: Iterable[_Cards]) -> list[int]:
    return [card for grid in grids for card in grid if isinstance(card, int)]


def _names(grids: Sequence[_Cards], blanks: Blanks) -> dict[int, object]:
    """Name the blank cards so that endings which differ little are sampled on the same cards."""
    names: dict[int, object] = {number: number for number in _blank(grids) if number in blanks.odds}
    for seat, grid in enumerate(grids):
        plain = [number for number in _blank([grid]) if number not in names]
        names |= {number: (seat, place) for place, number in enumerate(plain)}
    return names


def _every_deal(blanks: Blanks, numbers: Sequence[int]) -> Iterator[tuple[float, dict[int, Card]]]:
    if not numbers:
        yield 1.0, {}
        return
    number, *rest = numbers
    for kind, chance in blanks.chances(number).items():
        for later, deal in _every_deal(blanks.without(number, kind) if rest else blanks, rest):
            deal[number] = kind
            yield chance * later, deal


@lru_cache(maxsize=512)
def _spread_out(seed: str, size: int) -> list[float]:
    """Return random fractions, one from each equal part of the range."""
    rng = Random(seed)
    return sorted(
        [(part + rng.random()) / size for part in range(size)], key=lambda _: rng.random()
    )


@lru_cache(maxsize=32)
def _scored_by_column(rules: Rules) -> bool:
    return rules.differences(SIX_CARD).keys() <= _SCORED_BY_COLUMN


def _mean_score(rules: Rules, column: _Cards, blanks: Blanks) -> float:
    """Return what a column's cards average, less what the matches that it could be would save."""
    numbers, points = _blank([column]), rules.points
    pattern = tuple(
        [UNSEEN if isinstance(card, int) else card and rules.kind_of[card] for card in column]
    )
    terms: list[float] = [points[card] for card in pattern if card and card != UNSEEN]
    chances = [blanks.chances(number) for number in numbers]
    terms += [points[kind] * chance for each in chances for kind, chance in each.items()]
    for kinds, saved in _matches(rules, pattern):
        chance, left = 1.0, blanks
        for at, (number, kind) in enumerate(zip(numbers, kinds, strict=True)):
            if not (chance := chance * (left.chances(number) if at else chances[0]).get(kind, 0)):
                break
            left = left.without(number, kind)
        terms.append(-chance * saved)
    return fsum(terms)


@lru_cache(maxsize=1 << 12)
def _matches(rules: Rules, column: Layout) -> list[tuple[tuple[Card, ...], int]]:
    """Return each way for a column's unseen cards to make it a match, and what that saves."""
    if len(column) < rules.rows or not rules.columns_match:
        return []
    alone, found = _one_column(rules), {}
    plain = [card for card in column if card and card != UNSEEN and not rules.is_wild(card)]
    for rank in dict.fromkeys(map(rank_of, plain[:1] or rules.kinds)):
        fitting = [kind for kind in rules.kinds if rank_of(kind) == rank or rules.is_wild(kind)]
        for kinds in product(fitting, repeat=column.count(UNSEEN)):
            filling = iter(kinds)
            cards = [next(filling) if card == UNSEEN else card for card in column]
            in_full = sum(rules.points[card] for card in cards if card)
            found[kinds] = in_full - score_hand(alone, cards).score
    return [(kinds, saved) for kinds, saved in found.items() if saved]


@lru_cache(maxsize=32)
def _one_column(rules: Rules) -> Rules:
    return replace(rules, columns=1)
