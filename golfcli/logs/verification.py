"""Checks a log against what a player kept, and says exactly what that proves."""

from collections.abc import Iterator
from typing import NamedTuple

from golfcli.game.deal import Deal
from golfcli.game.text import counted
from golfcli.logs.audit import audit, preset_differences
from golfcli.logs.models import Log, LoggedDeal, LoggedJointDeal
from golfcli.logs.receipt import receipt


class Kept(NamedTuple):
    """What the player kept from the game, apart from the log."""

    seed: str | None = None
    commitment: str | None = None
    cut: str | None = None
    receipt: str | None = None


class Check(NamedTuple):
    check: str
    ok: bool
    message: str


class Verdict(NamedTuple):
    """The checks that were made, and sentences that say what they prove."""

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
    checks = [*_audit_checks(log)]
    if isinstance(log.deal, LoggedJointDeal):
        checks += _joint_deal_checks(log.deal, kept)
    elif log.deal is not None:
        checks += _single_deal_checks(log.deal, kept)
    if kept.receipt is not None:
        checks.append(_same("receipt", receipt(log), kept.receipt))
    return Verdict(checks, [*_meaning(log, kept)] if all(check.ok for check in checks) else [])


def _audit_checks(log: Log) -> Iterator[Check]:
    findings = audit(log)
    yield from (Check("audit", False, f"Audit: {found.message}.") for found in findings)
    if not findings:
        holes = counted(len(log.holes), "hole")
        yield Check("audit", True, f"Every move is legal and every score right, over {holes}.")
    if log.deal is None:
        yield Check("seed", False, "The log has no seed, so its cards cannot be verified.")
    elif log.awaits_seeds:
        yield Check(
            "seed", False, "Not every machine has revealed its seed, so nothing is verified."
        )
    elif not findings:
        one = "The log's seed gives its commitment, and with its cut every card."
        joint = "The log's seeds give their commitments, and together every card."
        yield Check("seed", True, one if log.single_deal else joint)


def _joint_deal_checks(deal: LoggedJointDeal, kept: Kept) -> Iterator[Check]:
    for what, given in (("seed", kept.seed), ("commitment", kept.commitment)):
        if given is not None:
            found = any(getattr(share, what) == given for share in deal.shares)
            how_many = "One" if found else "None"
            yield Check(
                what, found, f"{how_many} of the log's shares has the {what} that you gave."
            )
    if kept.cut:
        yield Check("cut", False, "A joint deal has no cut, but you gave one.")


def _single_deal_checks(deal: LoggedDeal, kept: Kept) -> Iterator[Check]:
    if kept.seed is not None:
        same = kept.seed == deal.seed  # never quoted: an unfinished game's seed is secret
        yield Check("seed", same, f"The log's seed is {'' if same else 'not '}the one you gave.")
    if kept.commitment is not None:
        yield _same("commitment", deal.commitment, kept.commitment)
    if kept.cut:
        yield _same("cut", f"'{deal.cut}'", f"'{kept.cut}'")
    elif deal.cut and (kept.commitment, kept.cut) != (None, None):
        advice = "If you gave it, add --cut. If not, the seed's holder could have chosen the deal."
        yield Check("cut", False, f"The log has the cut '{deal.cut}'. {advice}")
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
    elif not log.single_deal:
        yield (
            "If that is the commitment that your own machine printed before the deal, and nobody "
            "else knew its seed, nobody could choose the cards of the game that you played."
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
    if kept.receipt is None and not log.single_deal:
        yield (
            "Anyone who has since seen your seed could make another log with it, with other cards "
            "and moves. Only a receipt shows that this is your game; give yours with --receipt."
        )
    elif kept.receipt is None:
        yield "Only a receipt protects the rules, names and moves; give yours with --receipt."
    else:
        yield "No move, name, rule or score has changed since you took the receipt."
    if log.single_deal:
        yield "Nothing proves that the seed's holder did not look at the cards."
    else:
        yield "A log cannot show that nobody peeked. Only the final check of host or join does."
    if log.status != "finished":
        yield "The game is unfinished." if log.status == "unfinished" else "A bot forfeited."
    if differences := preset_differences(log.rules):
        yield f"Its rules differ from {log.rules.name}: {'; '.join(differences)}."
