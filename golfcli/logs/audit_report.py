"""Audits every game in some files and folders, one at a time, going on past a bad one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from golfcli.files.reading import UnreadableError
from golfcli.game.rules import Rules
from golfcli.game.text import counted
from golfcli.logs.audit import audit, limits_of_audit, preset_differences
from golfcli.logs.hole_replay import Finding, finding
from golfcli.logs.models import Log
from golfcli.logs.reader import entries_in


class GameReport(NamedTuple):
    file: str
    game: int
    findings: list[Finding]
    log: Log | None = None

    @property
    def ok(self) -> bool:
        return not self.findings

    @property
    def verdict(self) -> str:
        return "unreadable" if self.log is None else "passed" if self.ok else "failed"

    @property
    def summary(self) -> str:
        log = self.log
        if log is None:
            return ""
        status: str = log.status
        if log.forfeit:
            status = f"forfeited by seat {log.forfeit.seat}, reportedly: {log.forfeit.reason}"
        seeded = limits_of_audit(log) or "seeded"
        return f"{log.rules.name}, {counted(len(log.holes), 'hole')}, {status}, {seeded}"

    @property
    def differences(self) -> Sequence[str]:
        return preset_differences(self.log.rules) if self.log else []

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "game": self.game,
            "ok": self.ok,
            "status": self.log.status if self.log else None,
            "seeded": self.log.is_seeded if self.log else None,
            "findings": [found._asdict() for found in self.findings],
            "differences": self.differences,
        }


def audit_paths(paths: Sequence[str], *, rules: Rules | None, reveal: bool) -> Iterator[GameReport]:
    for file, game, log in entries_in(paths):
        if isinstance(log, UnreadableError):
            yield GameReport(file, game, [finding("unreadable", log.problem)])
        else:
            yield GameReport(file, game, audit(log, rules=rules, reveal=reveal), log)
