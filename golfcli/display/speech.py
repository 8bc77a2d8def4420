"""Describes a view, or a finished hole, in sentences for a screen reader."""

from collections.abc import Iterator, Sequence

from golfcli.display.hand_parts import Part, columns_of, parts_of
from golfcli.display.narration import Narrator
from golfcli.display.style import SPOKEN, number_words
from golfcli.game.cards import UNSEEN, Layout, card_name
from golfcli.game.hole import View
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand
from golfcli.game.text import as_sentence, counted, listed


def speak_view(view: View, narrator: Narrator) -> Iterator[str]:
    """Describe the table. The listener's own grid and the piles come last, next to the prompt."""
    for seat in sorted(range(1, view.players + 1), key=lambda seat: seat == narrator.you):
        cards, face_down = view.grids[seat - 1], view.face_down[seat - 1]
        about = ", closed" if seat == view.closed_by else ""
        if any(card not in (None, UNSEEN) for card in cards):
            known = any(cards[slot - 1] not in (None, UNSEEN) for slot in face_down)
            points = number_words(score_hand(view.rules, cards).score)
            about += f", {points} known" if known else f", showing {points}"
        grid = " ".join(_grid(view.rules, cards, face_down)) or "None left."
        yield f"{_whose(seat, narrator)} cards{about}. {grid}"
    top = f"shows {SPOKEN.card(view.discards[-1])}" if view.discards else "is empty"
    yield f"The discard pile {top}. The stock has {counted(view.stock, 'card')}."
    if view.held:
        held = "a card from the stock" if view.held == UNSEEN else SPOKEN.card(view.held)
        yield f"In hand: {held}."


def speak_result(rules: Rules, result: Result, narrator: Narrator) -> Iterator[str]:
    for seat, cards in enumerate(result.layouts, 1):
        parts = parts_of(rules, cards)
        points = number_words(sum(part.points for part in parts))
        yield f"{_whose(seat, narrator)} cards come to {points}."
        yield from speak_parts(parts)


def speak_parts(parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        if cards := listed(SPOKEN.words(card_name(card)) for card in part.cards if card):
            matched = ", matched" if part.is_match else ""
            yield f"{part.name}: {cards}{matched}, scores {number_words(part.points)}."


def _grid(rules: Rules, cards: Layout, face_down: Sequence[int]) -> Iterator[str]:
    """Describe a grid, column by column if columns can match."""
    filled = [slot for slot, card in enumerate(cards, 1) if card]
    if filled and all(cards[slot - 1] == UNSEEN for slot in filled):
        yield f"All face down: {_slots(filled)}."
    elif not rules.columns_match:
        yield from map(as_sentence, _slot_phrases(cards, filled, face_down))
    else:
        for number, column in enumerate(columns_of(rules, cards), 1):
            if slots := [slot for slot in column if slot in filled]:
                yield f"Column {number}: {', '.join(_slot_phrases(cards, slots, face_down))}."


def _slot_phrases(cards: Layout, slots: Sequence[int], face_down: Sequence[int]) -> Iterator[str]:
    """Yield a phrase for each known card, and one for all the unseen cards together."""
    unseen = [slot for slot in slots if cards[slot - 1] == UNSEEN]
    for slot in slots:
        if slot not in unseen:
            verb = "hides" if slot in face_down else "is"
            yield f"slot {slot} {verb} {SPOKEN.card(cards[slot - 1] or UNSEEN)}"
    if unseen:
        yield f"{_slots(unseen)} {'are' if len(unseen) > 1 else 'is'} face down"


def _slots(slots: Sequence[int]) -> str:
    return f"{'slots' if len(slots) > 1 else 'slot'} {listed(slots)}"


def _whose(seat: int, narrator: Narrator) -> str:
    return "Your" if seat == narrator.you else narrator.whose(seat)
