"""The coach's advice on one position, as lines of text for a terminal or a screen reader."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from golfcli.coach.advice import Analysis, mark_for
from golfcli.coach.phrases import EQUAL
from golfcli.display.drawing import draw_view
from golfcli.display.style import Style
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.text import counted, listed

if TYPE_CHECKING:
    from golfcli.coach.rollout_check import Interval

_MOST_HINTS_SHOWN = 8


def hint_lines(view: View, style: Style) -> Iterator[str]:
    """Yield the best move with its reason, and then what each of the next few loses."""
    analysis = Analysis(view)
    yield best_move_line(analysis, style)
    others = list(analysis.losses.items())[1:]
    for move, loss in others[:_MOST_HINTS_SHOWN]:
        name = f"{move}" if style.spoken else f"  {move!s:<12}"
        yield f"{name} {style.words(_loses(loss))}"
    if rest := [loss for _, loss in others[_MOST_HINTS_SHOWN:]]:
        yield style.words(f"  and {len(rest)} more, which lose {rest[0]:.1f} to {rest[-1]:.1f}")


def best_move_line(analysis: Analysis, style: Style, against: Move | None = None) -> str:
    """Say why the best move beats `against`, or by default the runner-up."""
    best, other = analysis.best, against or analysis.runner_up
    reason, verdict = analysis.reason(other or best).text, f"Best is {style.ink(str(best), 'bold')}"
    if other and not re.match(rf"(a )?{best}\b", reason, re.IGNORECASE):
        # After a colon, a reason that starts with the other move would read as advice to play it.
        return f"{verdict}, not {other}. {style.words(reason)}"
    reason = re.sub(f"^{best} (?!then)", "it ", reason[0].lower() + reason[1:])
    return f"{verdict}: {style.words(reason)}"


def analysis_lines(
    analysis: Analysis, intervals: Mapping[Move, "Interval"], style: Style
) -> Iterator[str]:
    """Yield every move, best first, with what it loses and why."""
    best, *others = analysis.advice()
    verdict = "is best. Each move below is compared with it" if others else "is the only move"
    yield f"{style.ink(str(best.move), 'bold')} {verdict}."
    for move, loss, reason in others:
        verdict, mark = _loses(loss), mark_for(loss)
        if move in intervals and not analysis.exact:
            verdict += f" ({interval_text(intervals[move])})"
            if mark and intervals[move].low <= 0:
                mark = "too few rollouts to tell"
        if mark:
            verdict += f": {mark}"
        yield f"{style.ink(str(move), 'bold')} {style.words(verdict)}."
        yield f"  {style.words(reason)}"


def interval_text(interval: "Interval") -> str:
    return f"95% interval {interval.low:z.1f} to {interval.high:z.1f}"


def position_lines(view: View, names: Sequence[str], style: Style) -> Iterator[str]:
    """Draw a position, with the things that the coach weighs but the grids do not show."""
    yield from (table := draw_view(view, names, style))
    if not all(any(name in line for line in table) for name in names):
        yield f"The players, in full: {listed(names)}."
    if any(view.totals):
        totals = (f"{name} {style.number(n)}" for name, n in zip(names, view.totals, strict=True))
        yield f"Totals before hole {view.hole}: {listed(totals)}."


def seat_names(view: View) -> list[str]:
    """Name the seats of a position that comes without names."""
    return [
        "You" if seat == view.seat else "Rival" if view.players == 2 else f"Rival {seat}"
        for seat in range(1, view.players + 1)
    ]


def source_line(analysis: Analysis, rollouts: int | None) -> str:
    """Say where the losses come from."""
    if analysis.exact:
        return "This is the last turn of the hole, so the losses are exact."
    if rollouts:
        return f"Each move was played out on the same {counted(rollouts, 'deal')} of unseen cards."
    return (
        "The losses are the coach's estimates for the whole hole, so they need not match the "
        "figures for this turn. Add --rollouts 200 to check them."
    )


def _loses(loss: float) -> str:
    return f"loses {loss:.1f} points" if loss >= EQUAL else "is as good"
