"""The sentences and tables that every form of a report shares."""

from collections.abc import Sequence
from typing import NamedTuple

from golfcli.files.shell import shell_command
from golfcli.game.text import counted, listed
from golfcli.match.plan import WHOLE
from golfcli.match.report import FaultReport, Figures, Report
from golfcli.match.statistics import Estimate

_MOST_NAMED = 5
_WORTHWHILE_RATIO = 1.2


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    words: tuple[int, ...]
    """The columns that hold words and not numbers."""
    notes: tuple[str, ...] = ()
    notes_in_text: bool = True
    """False for notes that the command gives on standard error, where it can be more exact."""
    on_a_page: tuple["Table", ...] = ()
    """The tables that take its place on a page, which has room for several lines in a cell."""


class Wording(NamedTuple):
    """A report in words, ready to be laid out."""

    title: str
    finding: str
    """The one sentence that the report begins with."""
    summary: list[str]
    tables: list[Table]
    verdict: str | None = None


def what_was_played(report: Report, deals: str) -> str:
    match, shard = report.match, report.shard
    part = "" if shard == WHOLE else f" (shard {shard.number}/{shard.of})"
    games = counted(report.games, "game")
    return f"{deals}{part}, {games} of {match.rules.name}, from the seed {match.seed}"


def turn_limits(report: Report) -> str:
    return f"{counted(report.limit_holes, 'hole')} stopped at the turn limit"


def identical_bots(report: Report) -> list[str]:
    """Return a note about bots that played alike, if there are any."""
    names, seats = report.match.shown_names, report.match.seats
    tables = [listed(names[bot] for bot in table) for table in report.identical]
    if not tables:
        return []
    others = tables[1:_MOST_NAMED]
    if len(tables) > _MOST_NAMED:
        others.append(f"the bots at {counted(len(tables) - _MOST_NAMED, 'more table')}")
    where = "both seats" if seats == 2 else "every seat"
    wasted = "half of their games" if seats == 2 else f"{seats - 1} of each {seats} games"
    note = f"{tables[0]} played each deal the same from {where}, so {wasted} added nothing."
    return [note + (f" So did {'; '.join(others)}." if others else "")]


def luck_notes(report: Report) -> list[str]:
    """Return a note on how much adjusting for luck helped, if it was asked for."""
    if not report.adjusted:
        return []
    ratio, note = report.variance_ratio, "Adjusted is the margin without the luck of the cards."
    if ratio is None:
        return [f"{note} It cannot help here: there is no spread to compare."]
    if ratio < _WORTHWHILE_RATIO:
        return [
            f"{note} It did not help with these rules and bots: its variance is "
            f"{1 / ratio:.1f} times that of the plain margin."
        ]
    return [f"{note} It cut the variance {ratio:.1f} times in these deals."]


def figure_headings(report: Report) -> tuple[str, ...]:
    return ("Margin", "Adjusted", "Win rate") if report.adjusted else ("Margin", "Win rate")


def figure_cells(figures: Figures) -> list[str]:
    margins = filter(None, (figures.margin, figures.adjusted_margin))
    cells = [with_interval(margin, "+z.2f") for margin in margins]
    return [*cells, with_interval(figures.win_rate, ".1%")]


def with_interval(estimate: Estimate, form: str) -> str:
    if estimate.value is None:
        return "-"
    value = format(estimate.value, form)
    if estimate.low is None or estimate.high is None:
        return value
    return f"{value} ({estimate.low:{form}} to {estimate.high:{form}})"


def points_a_hole(report: Report, margin: Estimate, sign: int = 1) -> str:
    """Return `0.40 points a hole (0.20 to 0.60)`, for a margin that has an interval."""
    value, *ends = (sign * (number or 0) for number in margin)
    points = f"{value:z.2f} points a hole ({min(ends):z.2f} to {max(ends):z.2f})"
    return points + (", adjusted for luck" if report.adjusted else "")


def faults_table(report: Report, shown: Sequence[FaultReport]) -> Table:
    match, faults = report.match, sum(report.faults[bot] for bot in {fault.bot for fault in shown})
    rows = [
        (
            str(fault.deal),
            str(fault.game),
            str(fault.hole),
            match.shown_names[fault.bot],
            fault.reason
            + (", after its last move" if fault.after_last_move else "")
            + (f": {fault.problem}" if fault.problem else ""),
        )
        for fault in shown
    ]
    some = "Each bot's first fault" if match.pairing else f"{len(rows)} of the {faults} faults"
    heading = "Faults" if faults == len(rows) else some
    headings = ("Deal", "Game", "Hole", "Bot", "Reason")
    notes = tuple(how_to_repeat(report, first.deal) for first in shown[:1])
    return Table(heading, headings, rows, (3, 4), notes, notes_in_text=False)


def how_to_repeat(report: Report, deal: int) -> str:
    """Name the options that play one deal alone, for a reader who has the original command."""
    match = report.match
    alone = ["--seed", match.seed, "--deals", deal, "--shard", f"{deal}/{deal}"]
    alone += [] if match.sequential_gate is None else ["--no-sequential"]
    return (
        f"To play deal {deal} again, run the {match.kind} without --logs and with: "
        f"{shell_command(alone)}"
    )
