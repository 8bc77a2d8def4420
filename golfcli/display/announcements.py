"""What is said at the start and end of a hole or a game, in play and in a replay alike."""

from collections.abc import Iterator, Sequence

from golfcli.display.drawing import draw_result
from golfcli.display.layout import width_of
from golfcli.display.narration import Narrator
from golfcli.display.speech import speak_result
from golfcli.game.hole import View
from golfcli.game.result import Result
from golfcli.game.rules import Rules
from golfcli.game.text import counted
from golfcli.logs.models import Log

_LONGEST_NAME_IN_TOTALS = 16


def hole_heading(narrator: Narrator, rules: Rules, number: int, first: int) -> Iterator[str]:
    yield ""
    yield narrator.style.heading(_hole_title(rules, number))
    yield narrator.starts(rules, first)


def standing(narrator: Narrator, view: View) -> list[str]:
    """Return the lines under the table that give the hole and the totals before it."""
    style, target = narrator.style, view.rules.target
    lines = [_hole_title(view.rules, view.hole) + (f", playing to {target}." if target else ".")]
    if view.hole == 1:
        return lines
    lines[0] += " Totals:"
    for seat, total in enumerate(view.totals, 1):  # a name is never split from its total
        entry = f"{style.name(narrator.who(seat), _LONGEST_NAME_IN_TOTALS)} ({style.number(total)})"
        if width_of(f"{lines[-1]} {entry}") <= style.width:
            lines[-1] += f" {entry}"
        else:
            lines.append(entry)
    return lines


def hole_result(narrator: Narrator, rules: Rules, number: int, result: Result) -> Iterator[str]:
    yield ""
    yield narrator.style.ink(f"Hole {number} is over. {narrator.ending(result)}", "bold")
    drawn, told = draw_result(rules, result, narrator), speak_result(rules, result, narrator)
    yield from narrator.style.picture(drawn, alt=told)
    for step in result.adjustments:
        if step.reason != "match-value":  # those are shown with the cards
            yield narrator.adjusted(step)


def scorecard(narrator: Narrator, scores_by_hole: Sequence[Sequence[int]]) -> list[str]:
    seats = range(1, len(narrator.names) + 1)
    totals = [sum(scores[seat - 1] for scores in scores_by_hole) for seat in seats]
    names = [narrator.who(seat) for seat in seats]
    return ["", *narrator.style.scores(names, scores_by_hole, totals)]


def outcome(narrator: Narrator, log: Log) -> str:
    """Return how the game stands, from a log that has passed its audit."""
    if log.status == "unfinished":
        return f"Unfinished, with {counted(len(log.scores_by_hole), 'hole')} scored."
    if log.forfeit:
        won = narrator.winners(log.winners, log.totals)
        return f"{narrator.who(log.forfeit.seat)} forfeited ({log.forfeit.reason}). {won}"
    return narrator.final_result(log.winners, log.totals)


def _hole_title(rules: Rules, number: int) -> str:
    return f"Hole {number}" if rules.target else f"Hole {number} of {rules.holes}"
