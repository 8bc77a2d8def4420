"""The coach's marks, and who may see each."""

from collections.abc import Mapping
from typing import TypeAlias

from golfcli.display.story import ALL_CARDS
from golfcli.game.hole import View
from golfcli.logs.models import Log

Mark: TypeAlias = dict[str, str]
Marks: TypeAlias = Mapping[tuple[int, int], Mark]
"""By hole and move number."""


def coach_marks(log: Log) -> Marks:
    from golfcli.coach.review import review_game

    return {
        (decision.hole, decision.number): {
            "grade": decision.mark,
            "text": f"{log.names[decision.seat - 1]}'s “{decision.move}” lost "
            f"{decision.loss:.1f} points. Better was “{decision.best}”: {decision.reason}.",
        }
        for decision in review_game(log).decisions
        if decision.mark
    }


def mark_for(viewer: int, marks: Marks, mover: View, views: Mapping[int, View]) -> Mark | None:
    """The mark on the move made from these views, unless it could tell the viewer of a card."""
    mark, view = marks.get((mover.hole, mover.move_number)), views[viewer]
    knows_as_much = viewer == ALL_CARDS or (view.grids, view.held) == (mover.grids, mover.held)
    return mark if knows_as_much else None
