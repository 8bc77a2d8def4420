"""The coach's advice on one position, as lines of text for a terminal or a screen reader."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from golfcli.bots.master.values import values_for
from golfcli.coach.advice import Analysis, mark_for
from golfcli.coach.phrases import EQUAL, moves_name, wins_the_game
from golfcli.coach.working import counting_note, working
from golfcli.display.drawing import draw_view
from golfcli.display.style import Style
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.text import counted, listed

if TYPE_CHECKING:
    from golfcli.coach.rollout_check import Interval

_MOST_HINTS_SHOWN = 4


def hint_lines(analysis: Analysis, style: Style) -> Iterator[str]:
    """Yield the best move with its reason, and then what each of the next few loses."""
    yield best_move_line(analysis, style)
    others = analysis.groups()[1:]
    shown = {
        moves_name(group): _verdict(analysis, group[0]) for group in others[:_MOST_HINTS_SHOWN]
    }
    if others[_MOST_HINTS_SHOWN:]:
        shown["the rest"] = "do no better"
    if shown:
        yield from style.listing({name: style.words(text) for name, text in shown.items()})


def best_move_line(analysis: Analysis, style: Style, against: Move | None = None) -> str:
    """Say why the best move beats `against`, or by default the move of a plain player."""
    best = style.ink(moves_name(analysis.groups()[0]), "bold")
    other = against if against and analysis.losses[against] >= EQUAL else analysis.plain
    if other is None:
        return f"Best is {best}. {analysis.reason(analysis.best).text}"
    return f"Best is {best}, not {other}. {style.words(analysis.reason(other).text)}"


def move_line(analysis: Analysis, move: Move, style: Style) -> str:
    """Say how good one move is, and why."""
    if analysis.losses[move] < EQUAL:
        tie = "" if move in analysis.groups()[0] else f"The move {move} is as good as the best. "
        return tie + best_move_line(analysis, style)
    loses = f"Against {analysis.best}, {move} loses {analysis.cost(move)}."
    return style.words(f"{loses} {analysis.reason(move).text}")


def why_lines(analysis: Analysis, move: Move | None, style: Style) -> Iterator[str]:
    """Yield the working for a move, by default the best, and for the one it is compared with."""
    move = move or analysis.best
    yield move_line(analysis, move, style)
    other = analysis.best if analysis.losses[move] >= EQUAL else analysis.plain
    for name, sentences in working(analysis, [move, other or move]).items():
        yield style.ink(f"After {name}:", "bold")
        for sentence in sentences:
            yield from style.bullet(style.words(sentence))
    yield style.words(counting_note(analysis))


def analysis_lines(
    analysis: Analysis, intervals: Mapping[Move, "Interval"], style: Style
) -> Iterator[str]:
    """Yield every move, best first, with what it loses and why."""
    for group in analysis.groups():
        move = group[0]
        verdict, mark = _verdict(analysis, move), mark_for(analysis.losses[move])
        if move != analysis.best and move in intervals and not analysis.exact:
            verdict += f" ({interval_text(intervals[move])})"
            if mark and intervals[move].low <= 0:
                mark = "too few rollouts to tell"
        text = f"{verdict}: {mark}." if mark else f"{verdict}."
        yield f"{style.ink(moves_name(group), 'bold')} {style.words(text)}"
        if analysis.losses[move] >= EQUAL:
            yield f"  {style.words(analysis.reason(move).text)}"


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
    search = analysis.search
    if analysis.exact:
        which = "points" if analysis.for_the_game else "losses"
        source = f"This is the last turn of the hole, so the {which} are exact."
    elif rollouts:
        source = (
            f"Each move was played out on the same {counted(rollouts, 'deal')} of unseen cards."
        )
    elif search.method == "sampled":
        source = "This is the last turn, but with too many cases to count, so they were sampled."
    else:
        source = "The losses are estimates for the whole hole. Add --rollouts 200 to check them."
    if search.method == "estimated" and not values_for(analysis.view.rules).learnt:
        source += " No network suits these rules, so the coach goes by rougher values."
    if search.root.situation.blanks.odds:
        source += " Cards that a rival has seen and kept are weighed as more likely to be low."
    if analysis.for_the_game:
        source += " The game is at stake, so the chance to win it counts too."
    return source


def _verdict(analysis: Analysis, move: Move) -> str:
    search, cost = analysis.search, analysis.cost(move)
    verdict = f"loses {cost}" if analysis.losses[move] >= EQUAL else "is as good"
    if move == analysis.best:
        verdict = "is best" if len(analysis.losses) > 1 else "is the only move"
    if (chance := analysis.chance(move)) is None:
        return verdict
    wins = wins_the_game(chance, exact=search.is_sure(search.worths[move]))
    return wins if analysis.costs_games(move) else f"{verdict}, and {wins}"
