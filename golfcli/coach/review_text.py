"""Reviews of one game or of many, as lines of text for a terminal or a screen reader."""

import re
from collections.abc import Iterator, Sequence

from golfcli.coach.advice_text import interval_text, position_lines
from golfcli.coach.phrases import EQUAL
from golfcli.coach.reasons import KINDS
from golfcli.coach.review import Account, Decision
from golfcli.coach.rollout_check import Interval
from golfcli.coach.trends import Cost, Trend
from golfcli.display.layout import Verbatim, lined_up, width_of
from golfcli.display.style import Style
from golfcli.game.text import counted

_LONGEST_BAR = 20
_MOST_HABITS = 3


def loss_lines(decisions: Sequence[Decision], names: Sequence[str], style: Style) -> Iterator[str]:
    """List the decisions that lost points, in the order of play."""
    losing = [decision for decision in decisions if decision.loss >= EQUAL]
    yield f"{len(losing)} of {counted(len(decisions), 'decision')} lost points."
    for decision in losing:
        what, lost = _what(decision, names), f"{decision.loss:4.1f}"
        rest = f"{f' ({decision.mark})' if decision.mark else ''}; best: {decision.best}"
        position = [Verbatim(f"        {decision.position}")] if decision.mark else []
        spoken = f"{what}, which lost {style.words(decision.cost)}{rest}."
        yield from style.picture([f"  {lost}  {what}{rest}", *position], [spoken])


def mistake_lines(
    decision: Decision, names: Sequence[str], check: Interval | None, style: Style
) -> Iterator[str]:
    """Show a mistake in its position, with the reason and what any rollouts made of it."""
    yield style.ink(f"{_what(decision, names)}, which lost {style.words(decision.cost)}", "bold")
    yield from position_lines(decision.view, names, style)
    yield f"Better was {decision.best}. {style.words(decision.reason)}"
    if check:
        yield style.words(_verdict(decision, check))
    yield from style.picture([Verbatim(f"Position: {decision.position}")])


def habit_lines(name: str, costs: Sequence[Cost], style: Style) -> Iterator[str]:
    """Name the few kinds of mistake that cost a player most."""
    if habits := [cost for cost in costs if cost.kind != "judgement"][:_MOST_HABITS]:
        yield f"The habits that cost {name} most:"
    for kind, mistakes, lost in habits:
        text = f"{KINDS[kind].capitalize()}: {lost:.1f} points in {counted(mistakes, 'move')}."
        yield from style.bullet(style.words(text))
    if habits:
        yield from style.picture([f"To drill the first: golfcli practice --habit {habits[0].kind}"])


def account_lines(accounts: Sequence[Account], style: Style) -> Iterator[str]:
    """Split each player's result into skill and luck, unless that leaves the most unexplained."""
    if any(abs(a.unexplained) > max(abs(a.skill), abs(a.luck)) for a in accounts):
        rows = [(a.name, f"{a.lost:.1f}", f"{a.margin:+z.1f}") for a in accounts]
        yield from style.table(("", "Lost", "Margin"), rows)
        yield from (
            "",
            "Lost is what a player's decisions cost. Margin is points ahead of the others.",
        )
        return
    figures = [
        (
            a.name,
            f"{a.lost:.1f}",
            *(f"{x:+z.1f}" for x in (a.margin, a.skill, a.luck, a.unexplained)),
        )
        for a in accounts
    ]
    yield from style.table(("", "Lost", "Margin", "Skill", "Luck", "Other"), figures)
    yield ""
    yield (
        "Margin is points ahead of the others. Skill is the part due to losing less in decisions, "
        "luck the part due to the cards, and other what the coach cannot place."
    )


def trend_lines(trend: Trend, style: Style) -> Iterator[str]:
    """Show a player's losses over time, and their costliest habits."""
    first = trend.games[0]
    played = f"{counted(len(trend.games), 'game')}, {counted(trend.holes, 'hole')}"
    summary = style.words(f"{played}, {trend.lost_per_hole:.1f} points lost per hole.")
    yield style.ink(f"{first.name}, {first.rules}: {summary}", "bold")
    if len(trend.games) > 1:
        yield from ("", "Points lost per hole, oldest games first:")
        yield from _period_lines(trend.periods(), style)
    if habits := list(habit_lines(first.name, trend.costs(), style)):
        yield from ("", *habits)


def _period_lines(periods: Sequence[Trend], style: Style) -> list[str]:
    rows, done = [], 0
    most = max(period.lost_per_hole for period in periods) or 1
    for period in periods:
        start, done = done + 1, done + len(period.games)
        games = f"game {done}" if start == done else f"games {start} to {done}"
        date = re.match(r"\d{4}-\d\d-\d\d", period.games[0].started, re.ASCII)
        rows.append(("", games, date[0] if date else "", f"{period.lost_per_hole:.1f}"))
    bars = []
    for line, period in zip(lined_up(rows, "<<<>"), periods, strict=True):
        room = min(style.width - width_of(line) - 1, _LONGEST_BAR)
        bars.append(f"{line} {'#' * round(room * period.lost_per_hole / most)}".rstrip())
    spoken = (
        f"{games.capitalize()}{day and f', from {day}'}: {style.words(lost)}."
        for _, games, day, lost in rows
    )
    return style.picture(bars, spoken)


def _verdict(decision: Decision, check: Interval) -> str:
    if check.low == check.high:
        return f"Worked out exactly, {decision.move} loses {check.loss:z.1f} points in this hole."
    if check.low > 0:
        verdict = f"agree that {decision.best} is better"
    elif check.high < 0:
        verdict = f"disagree, and prefer {decision.move}"
    else:
        verdict = "cannot tell the two moves apart"
    return f"Rollouts {verdict}: they put the loss at {check.loss:z.1f} ({interval_text(check)})."


def _what(decision: Decision, names: Sequence[str]) -> str:
    name = names[decision.seat - 1]
    return f"Hole {decision.hole}, move {decision.number}: {name} played {decision.move}"
