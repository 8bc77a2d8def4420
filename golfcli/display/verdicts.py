"""Words what an audit or a verification found."""

from collections.abc import Iterator, Sequence

from golfcli.display.layout import Verbatim, width_of
from golfcli.display.style import Style
from golfcli.game.text import printable
from golfcli.logs.audit_report import GameReport
from golfcli.logs.verification import Verdict


def audit_lines(report: GameReport, style: Style) -> Iterator[str]:
    """Yield one game's verdict, and its findings below it."""
    where = printable(report.file) + (f", game {report.game}" if report.game > 1 else "")
    verdict = report.verdict + (f" ({report.summary})" if report.summary else "")
    if width_of(f"{where}: {verdict}") <= style.width:
        yield Verbatim(f"{where}: {verdict}")
    else:
        yield from (Verbatim(f"{where}:"), f"  {verdict}")
    names = report.log.names if report.log else ()
    for finding in report.findings:
        yield f"  {style.finding(printable(finding.message), names)}"
    if report.differences:
        yield f"  note: it differs from its preset: {'; '.join(report.differences)}"


def verification_lines(verdict: Verdict, names: Sequence[str], style: Style) -> Iterator[str]:
    """Yield each check, the verdict, and what it proves."""
    for check in verdict.checks:
        message = style.finding(check.message, names) if check.check == "audit" else check.message
        yield from style.labelled("ok" if check.ok else "FAILED", message, margin=8)
    yield from ("", "Verified." if verdict.ok else "Not verified.")
    for sentence in verdict.meaning:
        yield from style.bullet(sentence)
