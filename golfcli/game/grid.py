"""One seat's cards, how each lies, and who has seen it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.moves import moves_on


class PlacedCard(NamedTuple):
    """A card with all that goes with it when it moves to another slot."""

    card: Card
    face_down: bool
    seen_by: frozenset[int] | None
    """The seats that know the card, or `None` if all do."""


class Showing:
    """What every grid shows, by seat. The grids keep it up to date, so a view only copies it."""

    __slots__ = ("face_down", "layouts", "secrets")

    def __init__(self, players: int, slots: int) -> None:
        self.layouts: list[Layout] = [(UNSEEN,) * slots] * players
        self.face_down = [tuple(range(1, slots + 1))] * players
        self.secrets = False
        """Whether any seat may have seen more than this."""


class Grid:
    """Slots count from 1 and keep their numbers while cards leave and arrive."""

    __slots__ = (
        "_index",
        "_public",
        "_secrets",
        "_showing",
        "cards",
        "face_down",
        "filled",
        "swaps",
    )

    def __init__(self, cards: Sequence[Card], seat: int, showing: Showing) -> None:
        self.cards: list[Card | None] = list(cards)
        self._index = seat - 1
        self._showing = showing
        self.face_down = showing.face_down[seat - 1]
        self._set_filled(self.face_down)
        self._public = list(showing.layouts[seat - 1])
        self._secrets: dict[int, frozenset[int]] = {}
        """By slot, who has seen the card there. It counts only while the card is not public."""

    def card(self, slot: int) -> Card:
        card = self.cards[slot - 1]
        assert card is not None
        return card

    def seen_by(self, seat: int) -> Layout:
        """The grid as this seat knows it."""
        known = self._public.copy()
        for slot, seats in self._secrets.items():
            if seat in seats:
                known[slot - 1] = self.cards[slot - 1]
        return tuple(known)

    def show_to(self, seat: int, slot: int) -> None:
        if self._public[slot - 1] == UNSEEN:
            self._keep_secret(slot, self._secrets.get(slot, frozenset()) | {seat})

    def show_to_all(self, slot: int) -> None:
        self._set_public(slot, self.cards[slot - 1])

    def put_face_up(self, slot: int, card: Card | None) -> None:
        self.cards[slot - 1] = card
        self._set_public(slot, card)
        if slot in self.face_down:
            self._showing.face_down[self._index] = self.face_down = without(self.face_down, slot)

    def lift(self, slot: int) -> PlacedCard:
        """Take a card out, leaving its slot empty."""
        known_to_all = self._public[slot - 1] != UNSEEN
        seen_by = None if known_to_all else self._secrets.get(slot, frozenset())
        lying = PlacedCard(self.card(slot), slot in self.face_down, seen_by)
        self.put_face_up(slot, None)
        self._set_filled(without(self.filled, slot))
        return lying

    def lay(self, slot: int, lying: PlacedCard) -> None:
        """Put a card in a slot, in place of whatever was there."""
        self.put_face_up(slot, lying.card)
        if slot not in self.filled:
            self._set_filled(tuple(sorted((*self.filled, slot))))
        if lying.face_down:
            self.face_down = tuple(sorted((*self.face_down, slot)))
            self._showing.face_down[self._index] = self.face_down
        if lying.seen_by is not None:
            self._set_public(slot, UNSEEN)
            self._keep_secret(slot, lying.seen_by)

    def add_slot(self) -> int:
        """A new slot, to `lay` a card in at once."""
        self.cards.append(None)
        self._public.append(None)
        return len(self.cards)

    def _set_filled(self, slots: tuple[int, ...]) -> None:
        self.filled = slots
        self.swaps = moves_on("swap", slots)

    def _set_public(self, slot: int, card: Card | None) -> None:
        self._public[slot - 1] = card
        self._showing.layouts[self._index] = tuple(self._public)

    def _keep_secret(self, slot: int, seen_by: frozenset[int]) -> None:
        self._secrets[slot] = seen_by
        self._showing.secrets = True


@lru_cache(maxsize=4096)
def without(slots: tuple[int, ...], slot: int) -> tuple[int, ...]:
    return tuple(other for other in slots if other != slot)
