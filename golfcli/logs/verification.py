"""Checks a log against what a player kept, and says exactly what that proves."""

from collections.abc import Iterator
from typing import NamedTuple

from golfcli.game.deal import Deal
from golfcli.game.text import counted
from golfcli.logs.audit import audit, preset_differences
from golfcli.logs.models import Log
from golfcli.logs.receipt import receipt


class Kept(NamedTuple):
    """What the player holds from outside the log."""

    seed: str | None = None
    commitment: str | None = None
    cut: str | None = None
    receipt: str | None = None


class Check(NamedTuple):
    check: str
    ok: bool
    message: str


class Verdict(NamedTuple):
    checks: list[Check]
    meaning: list[str]

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)


def verify_seed(seed: str, commitment: str) -> Verdict:
    actual = Deal(seed).commitment
    if actual != commitment:
        check = Check("commitment", False, f"The seed hashes to {actual}, not to {commitment}.")
        return Verdict([check], ["Capitals and leading zeros count in a seed."])
    return Verdict(
        [Check("commitment", True, "The seed hashes to the commitment.")],
        [
            "If you held the commitment before play, the seed was fixed by then.",
            "No game was checked. To check its cards and moves, give its log.",
        ],
    )


def verify_log(log: Log, kept: Kept) -> Verdict:
    verdict = Verdict([*_audit_checks(log), *_deal_checks(log, kept)], [])
    if kept.receipt is not None:
        verdict.checks.append(_same("receipt", receipt(log), kept.receipt))
    return verdict._replace(meaning=list(_meaning(log, kept))) if verdict.ok else verdict


def _audit_checks(log: Log) -> Iterator[Check]:
    findings = audit(log)
    yield from (Check("audit", False, f"Audit: {found.message}.") for found in findings)
    if not findings:
        holes = counted(len(log.holes), "hole")
        yield Check("audit", True, f"Every move is legal and every score right, over {holes}.")
    if log.deal is None:
        yield Check("seed", False, "The log has no seed, so its cards cannot be verified.")
    elif not findings:
        yield Check(
            "seed", True, "The log's seed gives its commitment, and with its cut every card."
        )


def _deal_checks(log: Log, kept: Kept) -> Iterator[Check]:
    if log.deal is None:
        return
    if kept.seed is not None:
        same = kept.seed == log.deal.seed  # never quoted: an unfinished game's seed is secret
        yield Check("seed", same, f"The log's seed is {'' if same else 'not '}the one you gave.")
    if kept.commitment is not None:
        yield _same("commitment", log.deal.commitment, kept.commitment)
    if kept.cut:
        yield _same("cut", f"'{log.deal.cut}'", f"'{kept.cut}'")
    elif log.deal.cut and (kept.commitment, kept.cut) != (None, None):
        advice = "If you gave it, add --cut. If not, the seed's holder could have chosen the deal."
        yield Check("cut", False, f"The log has the cut '{log.deal.cut}'. {advice}")
    elif (kept.commitment, kept.cut) != (None, None):
        yield Check("cut", True, "The log has no cut, and you gave none.")


def _same(what: str, logged: str, given: str) -> Check:
    if logged == given:
        return Check(what, True, f"The log's {what} is the one you gave.")
    return Check(what, False, f"The log's {what} is {logged}, but you gave {given}.")


def _meaning(log: Log, kept: Kept) -> Iterator[str]:
    if kept.commitment is None:
        yield (
            "The commitment was only read from the log, which proves that the log agrees with "
            "itself. Give the one that you held before play with --commitment to prove more."
        )
    elif kept.cut:
        yield (
            "If you held the commitment before you gave the cut, and rules and seats were agreed "
            "by then, the cards were fixed before play and nobody could choose them."
        )
    else:
        yield (
            "If you held the commitment before play, the cards were fixed by then. With no cut, "
            "the seed's holder could have tried seeds until one dealt well."
        )
    if kept.receipt is None:
        yield "Only a receipt protects the rules, names and moves; give yours with --receipt."
    else:
        yield "No move, name, rule or score has changed since you took the receipt."
    yield "Nothing proves that the seed's holder did not look at the cards."
    if log.status != "finished":
        yield "The game is unfinished." if log.status == "unfinished" else "A bot forfeited."
    if differences := preset_differences(log.rules):
        yield f"Its rules differ from {log.rules.name}: {'; '.join(differences)}."
