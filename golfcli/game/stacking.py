"""Decks put in a chosen order, for tests, lessons and puzzles."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from golfcli.game.cards import Card, card_name, rank_of, read_card
from golfcli.game.deal import Deal
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.text import quoted

_THE_REST = Deal("stacked")


class StackedDeal(NamedTuple):
    """A whole deck for each of the first holes. Any other shuffle is the same in every game."""

    decks: tuple[tuple[Card, ...], ...] = ()

    @classmethod
    def of(cls, rules: Rules, players: int, decks: object) -> "StackedDeal":
        """Check a list of top cards for each hole, and complete each from the rest of the pack."""
        if not isinstance(decks, list | tuple) or not all(
            isinstance(deck, list | tuple) for deck in decks
        ):
            raise GolfError('decks must be a list of cards for each hole, such as [["KS", "4H"]]')
        if len(decks) > rules.holes:
            raise GolfError(f"there are more decks than holes; give {rules.holes} at most")
        pack = rules.deck(players)
        return cls(tuple(_completed(hole, top, pack) for hole, top in enumerate(decks, 1)))

    def shuffle(self, hole: int, round_: int, cards: Sequence[Card]) -> Sequence[Card]:
        if round_ == 0 and hole <= len(self.decks):
            return self.decks[hole - 1]
        return _THE_REST.shuffle(hole, round_, cards)


def _completed(hole: int, top: Sequence[object], pack: Sequence[Card]) -> tuple[Card, ...]:
    """Return the whole deck. A bare rank gets a suit that the list does not name."""
    left, wanted = Counter(pack), []
    for given in top:
        card = read_card(str(given))
        if card is None:
            raise GolfError(f"deck {hole}: {quoted(str(given))} is not a card; write one like 10H")
        wanted.append(card)
    for at, card in sorted(enumerate(wanted), key=lambda item: item[1] not in left):
        fitting = (other for other in left if left[other] and card in (other, rank_of(other)))
        if (found := next(fitting, None)) is None:
            raise GolfError(
                f"deck {hole}, card {at + 1}: the pack has no {card_name(card)} left; change it"
            )
        wanted[at] = found
        left[found] -= 1
    return (*wanted, *_THE_REST.shuffle(hole, 0, list(left.elements())))
