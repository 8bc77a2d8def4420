"""Checks a log against its own rules, cards and moves. It repairs nothing."""

import json
from collections.abc import Iterator
from typing import Any

from golfcli.files.reading import AnyPath, source_name
from golfcli.game.deal import digest
from golfcli.game.errors import GolfError
from golfcli.game.hole import Hole
from golfcli.game.presets import PRESETS
from golfcli.game.rules import Rules
from golfcli.game.standings import Standings
from golfcli.game.text import counted, listed
from golfcli.logs.hole_replay import Finding, finding
from golfcli.logs.models import Log
from golfcli.logs.reader import read_log
from golfcli.rulesets.lookup import load_rules


class FailedAuditError(GolfError):
    """A command needed an honest log and was given one with findings."""

    exit_code = 1


def audit(log: Log, *, rules: Rules | None = None, reveal: bool = False) -> list[Finding]:
    """Return every fault, in the order of play. An honest log has none.

    With `rules`, the log must have been played by them. Findings about an unfinished game name
    none of its hidden cards unless `reveal` is set.

    >>> from golfcli import play_game
    >>> audit(play_game(["basic", "random"], seed="1"))
    []
    """
    if not isinstance(log, Log):
        raise GolfError(f"audit takes a Log, not {type(log).__name__}; get one from read_log")
    if not isinstance(rules, Rules | None):
        raise GolfError(f"audit takes Rules, not {type(rules).__name__}; get them from load_rules")
    rules = rules and load_rules(rules)
    findings = [*_rules_findings(log, rules), *_commitment_findings(log)]
    standings = Standings.at_start(log.rules, len(log.players))
    scores_add_up, overran, last_hole = True, False, None
    for replay in log.replays(reveal=reveal):
        replay.run()
        findings += replay.findings
        overran = overran or standings.over
        last_hole, standings = replay.replayed, replay.after
        if replay.logged.result is not None:
            scores_add_up = scores_add_up and standings is not replay.before
        elif replay.number < len(log.holes):
            sentence = "it has no result, yet another hole follows"
            findings.append(finding("outcome", sentence, replay.number))

    faults = [*_forfeit_faults(log, standings, last_hole)]
    if scores_add_up:
        faults = [*_length_faults(log, standings, overran), *faults, *_total_faults(log, standings)]
    return findings + [finding("outcome", fault) for fault in faults]


def read_honest_log(path: AnyPath, game: int | None = None) -> Log:
    """Read a log for a command that goes on to trust it."""
    log = read_log(path, game)
    require_honest(log, source_name(path))
    return log


def require_honest(log: Log, source: str) -> None:
    if findings := audit(log):
        raise FailedAuditError(
            f"{source} fails its audit: {findings[0].message}; golfcli audit lists every finding"
        )


def limits_of_audit(log: Log) -> str | None:
    """Return what an audit of this log has to take on trust, if anything."""
    if log.is_seeded:
        return None
    missing = "no seed" if log.deal is None else "not every machine's seed is revealed"
    unknown = " and some are unknown" * any(hole.has_unknown_cards for hole in log.holes)
    return f"{missing}, so the order of its cards is taken on trust{unknown}"


def preset_differences(rules: Rules) -> list[str]:
    """Describe each setting in which these rules differ from the preset that they name."""
    preset = PRESETS.get(rules.name)
    return described_differences(rules, preset) if preset else []


def described_differences(rules: Rules, expected: Rules) -> list[str]:
    described = []
    for key, (given, due) in rules.differences(expected).items():
        if isinstance(given, dict):
            entries = [entry for entry in given | due if given.get(entry) != due.get(entry)]
            described += [_contrast(f"{key}.{e}", given.get(e), due.get(e)) for e in entries]
        else:
            described.append(_contrast(key, given, due))
    return described


def _contrast(key: str, given: Any, due: Any) -> str:
    given_text, due_text = (json.dumps(value).replace('"', "") for value in (given, due))
    return f"{key} is {given_text}, not {due_text}"


def _rules_findings(log: Log, expected: Rules | None) -> Iterator[Finding]:
    if expected and (differences := described_differences(log.rules, expected)):
        yield finding("rules", f"it was not played by {expected.name}: {'; '.join(differences)}")


def _commitment_findings(log: Log) -> Iterator[Finding]:
    for number, share in enumerate(log.shares, 1):
        whose = f"share {number}'s" if len(log.shares) > 1 else "the"
        if share.seed is None:
            if log.status != "unfinished":
                sentence = f"the status is {log.status}, but {whose} seed was never revealed"
                yield finding("commitment", sentence)
        elif (actual := digest(share.seed)) != share.commitment:
            sentence = f"{whose} commitment is {share.commitment}, but the seed hashes to {actual}"
            yield finding("commitment", sentence)


def _length_faults(log: Log, standings: Standings, overran: bool) -> Iterator[str]:
    scored = f"{standings.holes_played} of {counted(log.rules.holes, 'hole')} scored"
    if overran or len(log.holes) > log.rules.holes:
        yield f"the log has {counted(len(log.holes), 'hole')}, but the game ended before the last"
    if log.status == "finished" and not standings.over:
        yield f"the status is finished, but with {scored} the game is not over"
    if log.status != "finished" and standings.over and not _awaits_final_check(log):
        yield f"the status is {log.status}, but with {scored} the game is finished"


def _forfeit_faults(log: Log, standings: Standings, last_hole: Hole | None) -> Iterator[str]:
    if log.forfeit is None:
        if log.status == "forfeit":
            yield "the status is forfeit, but no forfeit is recorded"
        return
    seat = log.forfeit.seat
    if log.status != "forfeit":
        yield f"a forfeit is recorded, but the status is {log.status}"
    if not 1 <= seat <= len(log.players):
        yield f"seat {seat} is recorded as forfeiting, but there is no such seat"
        return
    blamed = f"{log.names[seat - 1]} is recorded as forfeiting"
    if log.players[seat - 1].bot is None:
        yield f"{blamed}, but only a bot can"
    if log.holes and log.holes[-1].result is None:
        to_move = last_hole.seat if last_hole else seat  # a broken hole has had its finding
    else:
        to_move = standings.next_first
    if seat != to_move:
        yield f"{blamed}, but {log.names[to_move - 1]} was to move"


def _total_faults(log: Log, standings: Standings) -> Iterator[str]:
    if len(log.totals) != len(log.players):
        yield f"the log has {counted(len(log.totals), 'total')} for {len(log.players)} players"
    else:
        for name, given, due in zip(log.names, log.totals, standings.totals, strict=True):
            if given != due:
                yield f"{name}'s total is recorded as {given}, but the holes add up to {due}"
    winners = standings.winners(log.forfeit.seat if log.forfeit else None)
    if _awaits_final_check(log):
        winners = []
    if log.winners != winners:
        given_text, due_text = (_seats(log, seats[:20]) for seats in (log.winners, winners))
        yield f"the win is recorded for {given_text}, but it belongs to {due_text}"


def _awaits_final_check(log: Log) -> bool:
    """Return whether this is an online game that cannot have a winner yet, even if it is over."""
    return log.status == "unfinished" and log.awaits_seeds


def _seats(log: Log, seats: list[int]) -> str:
    names = dict(enumerate(log.names, 1))
    return listed(names.get(seat, f"seat {seat}") for seat in seats) or "nobody"
