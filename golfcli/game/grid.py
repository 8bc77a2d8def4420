"""One seat's cards, how each lies, and who has seen it."""

from collections.abc import Sequence
from typing import NamedTuple

from golfcli.game.cards import UNSEEN, Card, Layout


class Lying(NamedTuple):
    """A card with all that goes with it when it moves to another slot."""

    card: Card
    face_down: bool
    seen_by: frozenset[int] | None
    """The seats that know the card, or `None` if all do."""


class Grid:
    """Slots count from 1 and keep their numbers while cards leave and arrive."""

    __slots__ = ("cards", "face_down", "filled", "public", "secrets")

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards: list[Card | None] = list(cards)
        self.filled = self.face_down = tuple(range(1, len(cards) + 1))
        self.public: Layout = (UNSEEN,) * len(cards)
        self.secrets: dict[int, frozenset[int]] = {}

    def card(self, slot: int) -> Card:
        card = self.cards[slot - 1]
        assert card is not None
        return card

    def seen_by(self, seat: int | None) -> Layout:
        """The grid as this seat knows it; `None` is an onlooker."""
        if not self.secrets:
            return self.public
        known = list(self.public)
        for slot, seats in self.secrets.items():
            if seat in seats:
                known[slot - 1] = self.cards[slot - 1]
        return tuple(known)

    def show_to(self, seat: int, slot: int) -> None:
        if self.public[slot - 1] == UNSEEN:
            self.secrets[slot] = self.secrets.get(slot, frozenset()) | {seat}

    def show_to_all(self, slot: int) -> None:
        self._set_public(slot, self.cards[slot - 1])

    def put_face_up(self, slot: int, card: Card | None) -> None:
        self.cards[slot - 1] = card
        self._set_public(slot, card)
        face_down = self.face_down
        if slot in face_down:
            at = face_down.index(slot)
            self.face_down = face_down[:at] + face_down[at + 1 :]

    def lift(self, slot: int) -> Lying:
        """Take a card out, leaving its slot empty."""
        known_to_all = self.public[slot - 1] != UNSEEN
        seen_by = None if known_to_all else self.secrets.get(slot, frozenset())
        lying = Lying(self.card(slot), slot in self.face_down, seen_by)
        self.put_face_up(slot, None)
        self.filled = tuple(other for other in self.filled if other != slot)
        return lying

    def lay(self, slot: int, lying: Lying) -> None:
        """Put a card in a slot, in place of whatever was there."""
        self.put_face_up(slot, lying.card)
        if slot not in self.filled:
            self.filled = tuple(sorted((*self.filled, slot)))
        if lying.face_down:
            self.face_down = tuple(sorted((*self.face_down, slot)))
        if lying.seen_by is not None:
            self._set_public(slot, UNSEEN)
            self.secrets[slot] = lying.seen_by

    def add_slot(self) -> int:
        self.cards.append(None)
        self.public += (None,)
        return len(self.cards)

    def _set_public(self, slot: int, card: Card | None) -> None:
        public = list(self.public)
        public[slot - 1] = card
        self.public = tuple(public)
        if self.secrets:
            self.secrets.pop(slot, None)
