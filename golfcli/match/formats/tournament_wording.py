"""Puts a tournament's report into words."""

from collections.abc import Callable

from golfcli.game.scoring import margin_bound
from golfcli.game.text import counted, listed
from golfcli.match.formats import wording
from golfcli.match.formats.wording import Table, Wording, points_a_hole, with_interval
from golfcli.match.report import Figures, Standing, TournamentReport

_COLUMNS_ON_A_PAGE = 12  # as many as fit across a sheet of paper


def tournament_wording(report: TournamentReport) -> Wording:
    match, names = report.match, report.match.shown_names
    bots = len(report.ranked + report.broken)
    title = f"Round robin of {counted(bots, 'bot')}"
    if match.gauntlet:
        title = f"Gauntlet of {names[0]} against {counted(bots - 1, 'bot')}"
    without = f", without {listed(names[bot] for bot in report.without)}" if report.without else ""
    summary = [
        f"{title}, at {counted(report.tables, 'table')} of {match.seats}{without}",
        wording.what_was_played(report, f"{counted(report.deals, 'deal')} at each table"),
        f"{counted(sum(report.faults), 'fault')}; {wording.turn_limits(report)}",
        *wording.identical_bots(report),
    ]
    tables = [_ranking(report), _broken(report), _faults(report), _pairs(report), _sources(report)]
    return Wording(title, _finding(report), summary, [table for table in tables if table.rows])


def _ranked_names(report: TournamentReport) -> list[str]:
    names = report.match.shown_names
    return [names[line.bot] for line in report.ranked]


def _finding(report: TournamentReport) -> str:
    names, ranked = _ranked_names(report), report.ranked
    if not ranked or ranked[0].win_rate.value is None:
        return "No game was finished, so the bots cannot be compared."
    if all(line.best_place == 1 for line in ranked):
        if len(ranked) > 1 and (ranked[0].judged.low or 0) > 0:
            return f"{names[0]} is ahead, but these are too few deals to be sure of any place."
        return f"No difference was found between the {len(names)} bots that are ranked."
    if ranked[0].worst_place > 1:
        rivals = [name for name, line in zip(names, ranked, strict=True) if line.best_place == 1]
        return f"{names[0]} is first, but the deals cannot tell it from {listed(rivals[1:], 'or')}."
    best = f"{names[0]} {'wins the most' if report.rank_by == 'wins' else 'is the strongest'}"
    pair = report.pairs.get((ranked[0].bot, ranked[1].bot))
    if pair is None:
        return f"{best} against {report.match.shown_names[0]}, and {names[1]} is second."
    if report.rank_by == "wins":
        return f"{best}. It won {with_interval(pair.win_rate, '.1%')} of its games with {names[1]}."
    lead = points_a_hole(report, pair.judged)
    if (pair.judged.low or 0) > 0:
        return f"{best}, ahead of {names[1]} by {lead}."
    return f"{best} overall. Against {names[1]}, in second place, its margin is {lead}."


def _ranking(report: TournamentReport) -> Table:
    names, figures = report.match.shown_names, wording.figure_headings(report)

    def row(place: int, line: Standing, cells: list[str]) -> tuple[str, ...]:
        places = " to ".join(map(str, sorted({line.best_place, line.worst_place})))
        return str(place), names[line.bot], *cells, str(report.faults[line.bot]), places

    rows = [row(place, line, _cells(report, line)) for place, line in enumerate(report.ranked, 1)]
    rows += [row(line.best_place, line, ["-"] * len(figures)) for line in report.broken]
    headings = ("Place", "Bot", *figures, "Faults", "Could be")
    return Table("", headings, rows, (1,), (*_how_it_is_ranked(report), *_unsettled(report)))


def _cells(report: TournamentReport, line: Standing) -> list[str]:
    *margins, win_rate = wording.figure_cells(line)
    is_the_zero = report.match.gauntlet and line.bot == 0
    return [*("0" if is_the_zero else margin for margin in margins), win_rate]


def _how_it_is_ranked(report: TournamentReport) -> list[str]:
    match, by_wins = report.match, report.rank_by == "wins"
    first = match.shown_names[0]
    against = f"the points a hole of {first}" if match.gauntlet else "the opponents' points a hole"
    notes = [f"Margin is {against} minus the bot's. Intervals are 95%."]
    notes += wording.luck_notes(report)
    if by_wins:
        notes.append("The places go by win rate, in which a forfeit is one lost game.")
    if by_wins and match.gauntlet:
        notes.append(f"{first} is placed as if it won an even share, {1 / match.seats:.0%}.")
    if any(report.faults[line.bot] for line in report.ranked):
        notes.append(
            f"In a margin, a forfeit is a loss by {margin_bound(match.rules)} points a hole, "
            "which raises the opponents' too."
            + ("" if by_wins else " To avoid that, use --rank-by wins.")
        )
    return [*notes, '"Could be" gives the places that a bot may deserve, allowing for luck.']


def _unsettled(report: TournamentReport) -> list[str]:
    names, runs = _ranked_names(report), []
    for tie in report.ties:
        word = "and" if len(tie) == 2 else "to"
        runs.append(f"{tie[0]} {word} {tie[-1]} ({names[tie[0] - 1]} {word} {names[tie[-1] - 1]})")
    if len(names) > 1 and not runs:
        return ["The deals tell every ranked bot from every other."]
    return [f"The deals cannot settle the order of places {places}." for places in runs]


def _broken(report: TournamentReport) -> Table:
    names = report.match.shown_names
    why = {fault.bot: fault.problem or fault.reason for fault in report.first_faults}
    rows = [(names[line.bot], why[line.bot]) for line in report.broken]
    note = "These come last, and their games are left out of the other bots' figures."
    return Table("Entries that finished no game", ("Bot", "Why"), rows, (0, 1), (note,))


def _faults(report: TournamentReport) -> Table:
    ranked = {line.bot for line in report.ranked}
    return wording.faults_table(report, [f for f in report.first_faults if f.bot in ranked])


def _sources(report: TournamentReport) -> Table:
    match, bots = report.match, sorted(line.bot for line in report.ranked + report.broken)
    rows = [
        (match.shown_names[bot], match.labels[bot])
        for bot in bots
        if match.labels[bot].startswith(("py:", "exec:"))
    ]
    return Table("What was entered", ("Bot", "Program"), rows, (0, 1))


def _pairs(report: TournamentReport) -> Table:
    names, order = report.match.shown_names, [line.bot for line in report.ranked]
    if report.match.gauntlet:
        pairs = [(names[bot], report.pairs.get((0, bot))) for bot in order]
        rows = [(name, *wording.figure_cells(p)) for name, p in pairs if p]
        columns = ("Against", *wording.figure_headings(report))
        return Table(f"{names[0]} against each bot", columns, rows if 0 in order else [], (0,))

    margin = "adjusted margin" if report.adjusted else "margin"
    figure, cell = ("win rate", _win_rate) if report.rank_by == "wins" else (margin, _margin)
    whose = "of the row's bot against the bot in that place"
    in_full = f"Each cell has the {margin} {whose}, its 95% interval, and the win rate."
    places = range(len(order))
    parts = [places[start : start + _COLUMNS_ON_A_PAGE] for start in places[::_COLUMNS_ON_A_PAGE]]
    return _crosstable(report, places, cell, f"Each figure is the {figure} {whose}.")._replace(
        on_a_page=tuple(_crosstable(report, part, _everything, in_full) for part in parts)
    )


def _crosstable(
    report: TournamentReport, places: range, cell: Callable[[Figures], str], note: str
) -> Table:
    """Return the crosstable's columns for the bots in these places, counting from 0."""
    names, order = report.match.shown_names, [line.bot for line in report.ranked]
    rows: list[tuple[str, ...]] = []
    for place, bot in enumerate(order, 1):
        pairs = [report.pairs.get((bot, order[other])) for other in places]
        label = f"{place:>{len(str(len(order)))}}. {names[bot]}"
        rows.append((label, *(cell(pair) if pair else "." for pair in pairs)))
    headings = ("Bot", *(f"v {place + 1}" for place in places))
    title = "Crosstable, continued" if places.start else "Crosstable"
    has_figures = order and report.ranked[0].win_rate.value is not None
    return Table(title, headings, rows if has_figures else [], (0,), (note,))


def _margin(pair: Figures) -> str:
    return f"{pair.judged.value:+z.1f}"


def _win_rate(pair: Figures) -> str:
    return f"{pair.win_rate.value:.0%}"


def _everything(pair: Figures) -> str:
    value, _, high = pair.judged
    reach = [] if value is None or high is None else [f"±{high - value:.1f}"]
    return "\n".join([_margin(pair), *reach, _win_rate(pair)])
