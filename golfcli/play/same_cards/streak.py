"""The days on which a person played the daily game: the streak and the calendar."""

import calendar
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from golfcli.display.style import Style
from golfcli.game.text import counted, listed


class Day(NamedTuple):
    """A person's first finished attempt at one day's game, or else an unfinished one."""

    result: str
    """`won`, `tied`, `lost` or `unfinished`."""
    total: int
    on_the_day: bool
    """Whether it was started on its own date, rather than with `--date`."""


class Streak(NamedTuple):
    current: int
    longest: int
    caught_up: int
    """How many days of the current streak were played on another date."""


def streak(days: Mapping[date, Day], today: date) -> Streak:
    """Count finished days in a row. A streak lives on until today's game has been missed."""
    runs: list[list[date]] = []
    for day in sorted(days):
        if day <= today and days[day].result != "unfinished":
            if not runs or (day - runs[-1][-1]).days > 1:
                runs.append([])
            runs[-1].append(day)
    current = runs[-1] if runs and (today - runs[-1][-1]).days <= 1 else []
    caught_up = sum(not days[day].on_the_day for day in current)
    return Streak(len(current), max(map(len, runs), default=0), caught_up)


def streak_line(days: Mapping[date, Day], today: date, style: Style) -> str:
    current, longest, caught_up = streak(days, today)
    late = f", {caught_up} of them played on another date" if caught_up else ""
    return style.words(f"Streak: {counted(current, 'day')}{late}. Longest: {longest}.")


def calendar_lines(days: Mapping[date, Day], month: date, style: Style) -> Iterator[str]:
    """Yield the month that holds this date, with the result of each day played."""
    results = {
        day.day: played.result
        for day, played in days.items()
        if (day.year, day.month) == (month.year, month.month)
    }
    yield style.ink(f"{month:%B} {month.year}", "bold")
    told = list(by_result("day", results, style)) or ["No day was played."]
    yield from style.picture(_month(month, results, style), alt=told)


def by_result(noun: str, results: Mapping[int, str], style: Style) -> Iterator[str]:
    """Yield a sentence for each result, such as `Won: holes one and four.`"""
    for result in ("won", "tied", "lost", "unfinished"):
        if numbers := [style.number(number) for number in results if results[number] == result]:
            yield f"{result.capitalize()}: {noun}{'s' if numbers[1:] else ''} {listed(numbers)}."


def _month(month: date, results: Mapping[int, str], style: Style) -> Iterator[str]:
    yield "Mo   Tu   We   Th   Fr   Sa   Su"
    for week in calendar.Calendar().monthdayscalendar(month.year, month.month):
        cells = (
            f"{day or '':>2}{style.ink(results.get(day, ' ')[0].upper(), 'bold')}" for day in week
        )
        yield "  ".join(cells).rstrip()
    yield "W won, T tied, L lost, U unfinished"


def days_json(days: Mapping[date, Day], today: date) -> dict[str, Any]:
    return {
        "streak": streak(days, today)._asdict(),
        "days": [{"date": day.isoformat(), **played._asdict()} for day, played in days.items()],
    }
