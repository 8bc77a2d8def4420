"""A view, or a finished hole, as lines of text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfcli.display import speech
from golfcli.display.layout import fit_across, shortened, side_by_side, width_of
from golfcli.display.style import PLAIN, Style
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.hole import View
from golfcli.game.position import ONLOOKER
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.scoring import Hand, score_hand

_NARROWEST_HEADING = 17


class _Grid(NamedTuple):
    """One seat's cards as they are to be drawn."""

    name: str
    caption: str
    cards: Layout
    face_down: Sequence[int]
    hand: Hand
    scored: bool


def draw_view(
    view: View, names: Sequence[str], style: Style = PLAIN, you: int = ONLOOKER
) -> list[str]:
    """Every card that the view holds. A known card that lies face down is in round brackets."""
    if style.spoken:
        return speech.speak_view(view, names, you)
    grids = []
    for seat, (cards, face_down) in enumerate(zip(view.grids, view.face_down, strict=True), 1):
        hand = score_hand(view.rules, cards)
        known = {slot for slot, card in enumerate(cards, 1) if card not in (None, UNSEEN)}
        so_far = f"{hand.score} {'showing' if known.isdisjoint(face_down) else 'known'}"
        caption = "closed" if seat == view.closed_by else so_far if known else ""
        name = "You" if seat == you else names[seat - 1]
        grids.append(_Grid(name, caption, cards, face_down, hand, scored=False))
    return [*_draw_grids(grids, view.rules, style), _piles(view, style)]


def draw_result(
    rules: Rules, result: Result, names: Sequence[str], style: Style = PLAIN, you: int = ONLOOKER
) -> list[str]:
    """Every grid turned up, with each column's score beneath it."""
    if style.spoken:
        return speech.speak_result(rules, result, names, you)
    grids = []
    for seat, cards in enumerate(result.layouts, 1):
        hand = score_hand(rules, cards)
        name = "You" if seat == you else names[seat - 1]
        grids.append(_Grid(name, str(sum(hand.columns)), cards, (), hand, scored=True))
    lines = _draw_grids(grids, rules, style)
    if any(grid.hand.cancelled for grid in grids):
        lines.append(style.ink("Cards between = signs match, and are cancelled.", "dim"))
    return lines


def from_memory(view: View) -> View:
    """The view as it lies on a real table, where remembering a card is the player's job."""
    grids = tuple(
        tuple(UNSEEN if slot in face_down else card for slot, card in enumerate(cards, 1))
        for cards, face_down in zip(view.grids, view.face_down, strict=True)
    )
    return view._replace(grids=grids)


def _piles(view: View, style: Style) -> str:
    top = style.card(view.discards[-1]) if view.discards else "empty"
    in_hand = "a card" if view.held == UNSEEN else style.card(view.held or UNSEEN)
    held = f"   In hand: {in_hand}" if view.held else ""
    return f"Discard pile: {top}   Stock: {view.stock}{held}"


def _draw_grids(grids: Sequence[_Grid], rules: Rules, style: Style) -> list[str]:
    """Whole cards if all the grids fit side by side, or else one line to a row of cards."""
    blocks = [_block(grid, rules.columns, style, digits=0) for grid in grids]
    if fit_across(blocks) < len(blocks):
        digits = len(str(max(len(grid.cards) for grid in grids)))
        blocks = [_block(grid, rules.columns, style, digits) for grid in grids]
    return side_by_side(blocks)


def _block(grid: _Grid, columns: int, style: Style, digits: int) -> list[str]:
    """`digits` is the room for a slot's number beside a small card; 0 draws large cards."""
    lines: list[str] = []
    for slots in _rows(grid.cards, columns):
        cells = [
            _small(grid, slot, style, digits) if digits else _large(grid, slot, style)
            for slot in slots
        ]
        lines += map(" ".join, zip(*cells, strict=True))
    if grid.scored:
        lines.append(" ".join(f"{points:>{digits + 4}} " for points in grid.hand.columns))
    room = max(_NARROWEST_HEADING, columns * (digits + 6) - 1)
    caption = f" {grid.caption}" if grid.caption else ""
    name = shortened(grid.name, room - len(caption)) + (":" if caption else "")
    return [style.ink(name, "bold") + caption, *lines]


def _rows(cards: Layout, columns: int) -> Iterator[range]:
    for start in range(0, len(cards), columns):
        yield range(start + 1, min(start + columns, len(cards)) + 1)


def _large(grid: _Grid, slot: int, style: Style) -> list[str]:
    if grid.cards[slot - 1] is None:
        return ["     ", "  .  ", "     "]
    corners, edge, side = ("┌┐└┘", "─", "│") if style.symbols else ("++++", "-", "|")
    return [
        corners[0] + edge * 3 + corners[1],
        _between(side * 2, grid, slot, style),
        corners[2] + str(slot).center(3, edge) + corners[3],
    ]


def _small(grid: _Grid, slot: int, style: Style, digits: int) -> list[str]:
    if grid.cards[slot - 1] is None:
        return [" " * digits + "  .  "]
    return [f"{slot:>{digits}}{_between('[]', grid, slot, style)}"]


def _between(sides: str, grid: _Grid, slot: int, style: Style) -> str:
    card = grid.cards[slot - 1] or UNSEEN
    if card != UNSEEN and slot in grid.face_down:
        sides = "()"
    elif slot in grid.hand.cancelled:
        return style.ink("=", "green") + _face(card, style) + style.ink("=", "green")
    return sides[0] + _face(card, style) + sides[1]


def _face(card: Card, style: Style) -> str:
    if card == UNSEEN:
        return style.ink(("░" if style.symbols else "#") * 3, "blue")
    face = style.face(card)
    return {1: f" {face} ", 2: f" {face}"}.get(width_of(face), face)
