"""Draws a view, or a finished hole, as lines of text."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from golfcli.display import speech
from golfcli.display.hand_parts import as_written, parts_of
from golfcli.display.layout import GAP, fit_across, padded, shortened, side_by_side, width_of
from golfcli.display.narration import Narrator
from golfcli.display.style import PLAIN, Style
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.hole import View
from golfcli.game.moves import Spot
from golfcli.game.position import ONLOOKER
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.scoring import Hand, score_hand

_NARROWEST_FOR_BOXES = 64
"""In a narrower window the grids stack up, so each row of cards gets one line and not three."""

_NARROWEST_HEADING = 17


class _Grid(NamedTuple):
    """One seat's cards as they are to be drawn."""

    name: str
    caption: str
    cards: Layout
    hand: Hand
    face_down: Collection[int] = ()
    changed: Collection[int] = ()
    column_scores: Sequence[int] = ()


def draw_view(
    view: View,
    names: Sequence[str],
    style: Style = PLAIN,
    you: int = ONLOOKER,
    changed: Collection[Spot] = (),
) -> list[str]:
    """Draw every card in the view. A known card that lies face down is in round brackets.

    Each seat and slot in `changed` gets a star.
    """
    narrator = Narrator(names, style, you)
    grids = draw_grids(view, range(1, view.players + 1), narrator, changed)
    drawn = chain(grids, _closer(view, narrator), _piles(view, style))
    return style.picture(drawn, alt=speech.speak_view(view, narrator))


def draw_grids(
    view: View, seats: Iterable[int], narrator: Narrator, changed: Collection[Spot] = ()
) -> Iterator[str]:
    """Draw the grids of these seats."""
    grids, style = {}, narrator.style
    for seat in seats:
        cards, face_down = view.grids[seat - 1], view.face_down[seat - 1]
        caption, hand = _so_far(view, seat), score_hand(view.rules, cards)
        starred = [slot for owner, slot in changed if owner == seat]
        grids[seat] = _Grid(narrator.who(seat), caption, cards, hand, face_down, starred)
    blocks = _blocks(list(grids.values()), view.rules, style)
    if fit_across(blocks, style.width) < len(blocks) and view.seat in grids:
        # The top of a tall table may scroll away, so the viewer's own grid goes last.
        after = list(grids).index(view.seat) + 1
        blocks = blocks[after:] + blocks[:after]
    yield from side_by_side(blocks, style.width)


def draw_result(rules: Rules, result: Result, narrator: Narrator) -> Iterator[str]:
    """Draw every grid face up, with each column's score beneath it."""
    grids, valued_matches, style = [], [], narrator.style
    for seat, cards in enumerate(result.layouts, 1):
        name, hand, parts = narrator.who(seat), score_hand(rules, cards), parts_of(rules, cards)
        columns = [
            sum(part.points for part in parts if part.column == column)
            for column in range(1, rules.columns + 1)
        ]
        total = sum(part.points for part in parts)
        grids.append(_Grid(name, str(total), cards, hand, column_scores=columns))
        if valued := [part for part in parts if part.is_match and part.points]:
            valued_matches += [f"{name}: {line}" for line in as_written(rules, valued)]
    yield from side_by_side(_blocks(grids, rules, style), style.width)
    if any(grid.hand.cancelled for grid in grids):
        effect = "score 0 unless they are listed here:" if valued_matches else "are cancelled."
        yield style.ink(f"Cards between = signs match, and {effect}", "dim")
    yield from valued_matches


def hide_face_down(view: View, but: Collection[Spot] = ()) -> View:
    """Return the view as it looks on a real table, except for the seats and slots in `but`."""
    grids = tuple(
        tuple(
            UNSEEN if slot in view.face_down[seat - 1] and (seat, slot) not in but else card
            for slot, card in enumerate(cards, 1)
        )
        for seat, cards in enumerate(view.grids, 1)
    )
    return view._replace(grids=grids)


def _so_far(view: View, seat: int) -> str:
    """Return what a seat's cards come to, as far as they are seen."""
    cards = view.grids[seat - 1]
    known = {slot for slot, card in enumerate(cards, 1) if card not in (None, UNSEEN)}
    how = "showing" if known.isdisjoint(view.face_down[seat - 1]) else "known"
    return f"{score_hand(view.rules, cards).score} {how}" if known else ""


def _closer(view: View, narrator: Narrator) -> Iterator[str]:
    """Give the score to beat next to the prompt, since the closer's grid may have scrolled away."""
    if seat := view.closed_by:
        so_far = _so_far(view, seat)
        yield f"{narrator.who(seat)} closed{so_far and f', with {so_far}'}."


def _piles(view: View, style: Style) -> Iterator[str]:
    top = style.card(view.discards[-1]) if view.discards else "empty"
    piles = [f"Discard pile: {top}   Stock: {view.stock}"]
    if view.held:
        piles.append(f"In hand: {'a card' if view.held == UNSEEN else style.card(view.held)}")
    one_line = "   ".join(piles)
    yield from [one_line] if width_of(one_line) <= style.width else piles


def _blocks(grids: Sequence[_Grid], rules: Rules, style: Style) -> list[list[str]]:
    """Draw each grid under its heading. The style of the cards stays the same all game."""
    # A number card on one line with its slot's number would be hard to tell from it.
    boxes = style.width >= _NARROWEST_FOR_BOXES or rules.numbered
    digits = 0 if boxes else len(str(max(len(grid.cards) for grid in grids)))
    # The room does not depend on the captions, so the grids stay put from turn to turn.
    wanted = max(width_of(grid.name) for grid in grids) + len(": 99 showing")
    in_one_band = (style.width + GAP) // len(grids) - GAP
    room = max(_NARROWEST_HEADING, rules.columns * (digits + 6) - 1, min(wanted, in_one_band))
    return [
        [_heading(grid, room, style, brief=wanted > room), *_cards(grid, rules, style, digits)]
        for grid in grids
    ]


def _heading(grid: _Grid, room: int, style: Style, *, brief: bool) -> str:
    """Return the name and the caption, or with `brief` only the caption's first word."""
    caption = grid.caption.partition(" ")[0] if brief else grid.caption
    colon, caption = (":", f" {caption}") if caption else ("", "")
    name = shortened(grid.name, room - len(colon + caption)) + colon
    return padded(style.ink(name, "bold") + caption, room)


def _cards(grid: _Grid, rules: Rules, style: Style, digits: int) -> list[str]:
    """Draw one grid. `digits` is the room for a slot's number beside a card, or 0 for boxes."""
    cards = [
        _flat_card(grid, slot, style, digits) if digits else _boxed_card(grid, slot, style)
        for slot in range(1, len(grid.cards) + 1)
    ]
    lines = [
        " ".join(parts)
        for start in range(0, len(cards), rules.columns)
        for parts in zip(*cards[start : start + rules.columns], strict=True)
    ]
    if grid.column_scores:
        lines.append(" ".join(f"{points:>{digits + 4}} " for points in grid.column_scores))
    return lines


def _boxed_card(grid: _Grid, slot: int, style: Style) -> list[str]:
    star = _star(grid, slot, style)
    if grid.cards[slot - 1] is None:
        return [f"  {star or ' '}  ", "  .  ", "     "]
    corners, edge, side = ("┌┐└┘", "─", "│") if style.symbols else ("++++", "-", "|")
    left, right = _marks(grid, slot, style) or (side, side)
    return [
        corners[0] + edge + (star or edge) + edge + corners[1],
        left + _face(grid.cards[slot - 1] or UNSEEN, style) + right,
        corners[2] + str(slot).center(3, edge) + corners[3],
    ]


def _flat_card(grid: _Grid, slot: int, style: Style, digits: int) -> list[str]:
    star, card = _star(grid, slot, style), grid.cards[slot - 1]
    if card is None:
        return [f"{' ' * digits}  {star or '.'}  "]
    left, right = _marks(grid, slot, style) or ("[", star or "]")
    return [f"{slot:>{digits}}{star or left}{_face(card, style)}{right}"]


def _star(grid: _Grid, slot: int, style: Style) -> str:
    return style.ink("*", "yellow") if slot in grid.changed else ""


def _marks(grid: _Grid, slot: int, style: Style) -> tuple[str, str] | None:
    """Return the signs on each side of a known face-down card, or of a matched one."""
    if grid.cards[slot - 1] != UNSEEN and slot in grid.face_down:
        return "(", ")"
    equals = style.ink("=", "green")
    return (equals, equals) if slot in grid.hand.cancelled else None


def _face(card: Card, style: Style) -> str:
    if card == UNSEEN:
        return style.ink(("░" if style.symbols else "#") * 3, "blue")
    face = style.face(card)
    return {1: f" {face} ", 2: f" {face}"}.get(width_of(face), face)
