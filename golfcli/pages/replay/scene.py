"""A position as the page shows it to one viewer: plain values, which its script only draws."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from golfcli.game.cards import UNSEEN, Layout
from golfcli.game.hole import Hole, View
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand

Scene: TypeAlias = dict[str, Any]

_EMPTY = "-"
_LABELS = {"look": "looked at", "pick": "chosen", "exchange": "exchanged", "give": "moved"}


def table_scene(view: View) -> Scene:
    scene: Scene = {
        "toMove": None if view.phase == "over" else view.to_move,
        "closedBy": view.closed_by,
        "stock": view.stock,
        "held": view.held or _EMPTY,
        "discards": len(view.discards),
    }
    # A key for each place in the pile, since a step stores only the keys that change.
    scene |= {f"pile{place}": card for place, card in enumerate(view.discards, 1)}
    for seat, (layout, down) in enumerate(zip(view.grids, view.face_down, strict=True), 1):
        scene |= _grid_scene(view.rules, seat, layout, down)
    return scene


def scored_scene(rules: Rules, result: Result) -> Scene:
    """Return what changes when the cards are turned up."""
    scene: Scene = {"scores": result.scores}
    for seat, layout in enumerate(result.layouts, 1):
        scene |= _grid_scene(rules, seat, layout, ())
    return scene


def move_scene(before: View, hole: Hole) -> Scene:
    """Return who made the latest move, the places that it touched, and any label for them."""
    event = hole.events[-1]
    return {
        "mover": event.seat,
        "moved": sorted(set(_touched(before, hole))),
        "label": _LABELS.get(event.move.kind),
    }


def _touched(before: View, hole: Hole) -> Iterator[str]:
    after, event = hole.view(), hole.events[-1]
    spots = [*before.chosen, *((note.seat, slot) for note in hole.notes for slot in note.slots)]
    if event.move.slot is not None:
        spots.append((event.move.owner or event.seat, event.move.slot))
    yield from (f"{seat}.{slot}" for seat, slot in spots)
    if after.held and not before.held:
        yield "held"
    if len(after.discards) > len(before.discards):
        yield "discards"


@lru_cache(maxsize=1024)  # most grids look the same to most viewers, move after move
def _grid_scene(rules: Rules, seat: int, layout: Layout, face_down: tuple[int, ...]) -> Scene:
    hand = score_hand(rules, layout)
    face_up = [UNSEEN if slot in face_down else card for slot, card in enumerate(layout, 1)]
    shows = score_hand(rules, face_up).score if set(face_up) - {UNSEEN, None} else None
    return {
        f"cards{seat}": " ".join(card or _EMPTY for card in layout),
        f"down{seat}": face_down,
        f"matched{seat}": tuple(sorted(hand.cancelled)),
        f"shows{seat}": shows,
        f"holds{seat}": hand.score if face_down and UNSEEN not in layout else None,
    }
