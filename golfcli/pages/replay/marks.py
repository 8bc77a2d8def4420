"""The coach's marks, and which viewers may see each."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from golfcli.display.story import ALL_CARDS
from golfcli.game.hole import View
from golfcli.game.moves import KNOCK, Move
from golfcli.logs.models import Log

if TYPE_CHECKING:
    from golfcli.coach.review import Decision

Mark: TypeAlias = dict[str, Any]
Marks: TypeAlias = Mapping[tuple[int, int], Mark]
"""By hole and move number."""

_PLACES = {"draw": "stock", "take": "discards", "discard": "held"}
_CHOICES = {
    "draw": "draw from the stock",
    "take": "take the top discard",
    "swap": "put the card in slot {slot}",
    "discard": "discard the card",
    "flip": "turn up slot {slot}",
    "peek": "peek at slot {slot}",
    "look": "look at {owners} slot {slot}",
    "pick": "exchange their slot {slot}",
    "exchange": "exchange with {owners} slot {slot}",
    "claim": "claim slot {slot} as a match",
    "replace": "claim slot {slot} as the last match",
    "snap": "snap {owners} slot {slot}",
    "give": "give away slot {slot}",
}


def coach_marks(log: Log) -> Marks:
    from golfcli.coach.review import judge_decisions

    return {
        (decision.hole, decision.number): _mark(decision, log.names)
        for decision in judge_decisions(log, range(1, len(log.players) + 1))
        if decision.mark
    }


def grade_meanings() -> Mapping[str, str]:
    """Return what each grade means, the worst first."""
    from golfcli.coach.advice import MARKS

    return {grade: f"The move lost at least {least:g} points." for grade, least in MARKS.items()}


def mark_for(viewer: int, marks: Marks, mover: View, views: Mapping[int, View]) -> Mark | None:
    """Return the mark on the move made from these views, unless it could give a card away."""
    mark, view = marks.get((mover.hole, mover.move_number)), views[viewer]
    knows_as_much = viewer == ALL_CARDS or (view.grids, view.held) == (mover.grids, mover.held)
    return mark if knows_as_much else None


def _mark(decision: "Decision", names: list[str]) -> Mark:
    from golfcli.coach.review import analysis_of
    from golfcli.coach.working import counting_note, working

    seat = decision.seat

    def in_words(move: Move) -> str:
        owners = "their own" if move.owner in (None, seat) else f"{names[move.owner - 1]}'s"
        words = _CHOICES.get(move.kind, move.kind).format(slot=move.slot, owners=owners)
        words += f" (“{move}”)" * bool(move.slot)  # the reason uses the short form
        return words + " and so close the hole" * (move != KNOCK and line(move).closes)

    view, analysis = decision.view, analysis_of(decision.view, decision.move)
    line, lines = analysis.table.line, working(analysis, (decision.move, decision.best))
    # The figures in a reason are for this turn alone, so they seldom add up to the loss.
    goes_on = view.closed_by is None and not analysis.search.is_last_turn
    ends_now = line(decision.move).after.over and line(decision.best).after.over
    later = ", allowing for later turns" * (goes_on and not ends_now)
    taken = view.phase == "place" and all(move.kind != "discard" for move in view.legal)
    hurts = taken and line(decision.best).saves < 0
    no_discard = " A card taken from the pile cannot be discarded." * hurts
    return {
        "grade": decision.mark,
        "loss": round(decision.loss, 3),
        "seat": seat,
        "text": f"{names[seat - 1]} chose to {in_words(decision.move)}, which lost "
        f"{decision.cost}{later}. It was better to {in_words(decision.best)}."
        f"{no_discard}",
        "reason": f"The coach, to {names[seat - 1]}: {decision.reason}",
        "working": {
            f"The move played: {decision.move}": lines[decision.move],
            f"The better move: {decision.best}": lines[decision.best],
        },
        "counting": counting_note(analysis),
        "played": _labels(seat, decision.move, "played"),
        "better": _labels(seat, decision.best, "better"),
        "mentioned": [f"{owner}.{slot}" for owner, slot in decision.cards],
    }


def _labels(seat: int, move: Move, label: str) -> dict[str, str]:
    """Return a label for the pile, or the slot as `seat.slot`, that a move uses, if it has one."""
    if move.slot is not None:
        return {f"{move.owner or seat}.{move.slot}": label}
    return {_PLACES[move.kind]: f"{label}: {move.kind}"} if move.kind in _PLACES else {}
