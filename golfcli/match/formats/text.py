"""The report for a terminal."""

from golfcli.display.layout import lined_up
from golfcli.match.formats.match_wording import match_wording
from golfcli.match.formats.tournament_wording import tournament_wording
from golfcli.match.formats.wording import Table, Wording
from golfcli.match.report import MatchReport, Report, TournamentReport


def wording_of(report: Report) -> Wording:
    if isinstance(report, TournamentReport):
        return tournament_wording(report)
    assert isinstance(report, MatchReport)
    return match_wording(report)


def as_text(report: Report) -> str:
    words = wording_of(report)
    blocks = [[words.finding], words.summary, *map(_table, words.tables)]
    if words.verdict:
        blocks.append([words.verdict])
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _table(table: Table) -> list[str]:
    sides = "".join("<" if at in table.words else ">" for at in range(len(table.headings)))
    lines = lined_up([table.headings, *table.rows], sides)
    notes = table.notes if table.notes_in_text else ()
    return [line for line in (table.title, *lines, *notes) if line]
