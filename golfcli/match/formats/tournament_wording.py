"""Puts a tournament's report into words."""

from golfcli.game.text import counted, listed
from golfcli.match.formats import wording
from golfcli.match.formats.wording import Table, Wording, points_a_hole, with_interval
from golfcli.match.report import TournamentReport


def tournament_wording(report: TournamentReport) -> Wording:
    match = report.match
    bots = counted(len(match.names), "bot")
    title = f"Round robin of {bots}"
    if _is_gauntlet(report):
        title = f"Gauntlet of {match.shown_names[0]} against {counted(len(match.names) - 1, 'bot')}"
    summary = [
        f"{title}, at {counted(len(match.tables), 'table')} of {match.seats}",
        wording.what_was_played(report, f"{counted(report.deals, 'deal')} at each table"),
        f"{counted(sum(report.faults), 'fault')}; {wording.turn_limits(report)}",
        *wording.identical_bots(report),
    ]
    tables = [_ranking(report), _crosstable(report), wording.faults_table(report)]
    return Wording(title, _finding(report), summary, [table for table in tables if table.rows])


def _is_gauntlet(report: TournamentReport) -> bool:
    return report.match.pairing is not None and report.match.pairing.gauntlet


def _ranked_names(report: TournamentReport) -> list[str]:
    names = report.match.shown_names
    return [names[line.bot] for line in report.ranking]


def _finding(report: TournamentReport) -> str:
    names = _ranked_names(report)
    if report.ranking[0].worst_place == 1:
        lead = points_a_hole(report, report.lead)
        return f"{names[0]} is the strongest, ahead of {names[1]} by {lead}."
    if all(line.best_place == 1 for line in report.ranking):
        return f"No difference was found between the {len(names)} bots."
    rivals = [
        name for name, line in zip(names, report.ranking, strict=True) if line.best_place == 1
    ]
    return f"{names[0]} is first, but the deals cannot tell it from {listed(rivals[1:], 'or')}."


def _ranking(report: TournamentReport) -> Table:
    names, gauntlet = report.match.shown_names, _is_gauntlet(report)
    rows: list[tuple[str, ...]] = [
        (
            str(place),
            names[line.bot],
            *(
                "0" if gauntlet and line.bot == 0 else cell
                for cell in wording.margin_cells(line.margin, line.adjusted_margin)
            ),
            with_interval(line.win_rate, ".1%"),
            str(report.faults[line.bot]),
            " to ".join(map(str, sorted({line.best_place, line.worst_place}))),
        )
        for place, line in enumerate(report.ranking, 1)
    ]
    against = f"the points a hole of {names[0]}" if gauntlet else "the opponents' points a hole"
    notes = [f"Margin is {against} minus the bot's. Intervals are 95%."]
    notes += wording.luck_notes(report)
    if any(report.faults):
        notes.append(
            f"A forfeit counts as a loss by {report.forfeit_margin} points a hole, "
            "which no finished game can exceed. It raises the opponents' margins too."
        )
    ranked = _ranked_names(report)
    for tie in report.ties:
        word = "and" if len(tie) == 2 else "to"
        places = f"{tie[0]} {word} {tie[-1]} ({ranked[tie[0] - 1]} {word} {ranked[tie[-1] - 1]})"
        notes.append(f"The deals cannot settle the order of places {places}.")
    if not report.ties:
        notes.append("The deals tell every place from every other.")
    headings = ("Place", "Bot", *wording.margin_headings(report), "Win rate", "Faults", "Could be")
    return Table("", headings, rows, (1,), tuple(notes))


def _crosstable(report: TournamentReport) -> Table:
    names, order = report.match.shown_names, [line.bot for line in report.ranking]
    if _is_gauntlet(report):
        pairs = [(names[bot], report.pairs.get((0, bot))) for bot in order]
        rows: list[tuple[str, ...]] = [
            (
                name,
                *wording.margin_cells(pair.margin, pair.adjusted_margin),
                with_interval(pair.win_rate, ".1%"),
            )
            for name, pair in pairs
            if pair
        ]
        columns = ("Against", *wording.margin_headings(report), "Win rate")
        return Table(f"{names[0]} against each bot", columns, rows, (0,))

    def cell(bot: int, opponent: int) -> str:
        pair = report.pairs.get((bot, opponent))
        return f"{(pair.adjusted_margin or pair.margin).value:+z.1f}" if pair else "."

    rows = [
        (str(place), names[bot], *(cell(bot, opponent) for opponent in order))
        for place, bot in enumerate(order, 1)
    ]
    headings = ("Place", "Bot", *(f"v {place}" for place in range(1, len(order) + 1)))
    margin = "adjusted margin" if report.adjusted else "margin"
    note = f"Each figure is the {margin} of the row's bot against the bot in that place."
    return Table("Crosstable", headings, rows, (1,), (note,))
