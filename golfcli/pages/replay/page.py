"""Puts the replay page together, and decides whose cards it may hold."""

from typing import Any

from golfcli.display.story import ALL_CARDS
from golfcli.game.cards import card_name
from golfcli.game.errors import GolfError
from golfcli.game.position import ONLOOKER
from golfcli.game.rules import Rules
from golfcli.game.text import listed
from golfcli.logs.audit import audit, limits_of_audit, preset_differences
from golfcli.logs.hole_replay import Finding
from golfcli.logs.models import Log
from golfcli.logs.receipt import receipt
from golfcli.pages.render import render
from golfcli.pages.replay.marks import coach_marks, grade_meanings
from golfcli.pages.replay.timeline import HoleSteps, Timeline
from golfcli.pages.scores import totals_chart
from golfcli.rulesets.wording import sections

_MOST_NAMES_IN_A_TITLE = 4
_ONLY_CLAIMED = "Scores are from the replay. One with a question mark is only what the log claims."


def replay_page(log: Log, *, seat: int | None, reveal: bool, coach: bool) -> str:
    """Return one self-contained page, which opens on the view of `seat`.

    Without `reveal`, the page of an unfinished game holds only what an onlooker and `seat` saw.
    """
    secret = log.status == "unfinished" and not reveal
    # Even with `reveal`, an online game's seed would give away the cards that are still to come.
    hide_seeds = secret or (log.status == "unfinished" and not log.single_deal)
    views = _views(log, seat, secret)
    findings = audit(log, reveal=reveal)
    coached = coach and not findings
    timeline = Timeline(log, findings, list(views), coach_marks(log) if coached else {})
    holes = list(timeline.holes())
    columns = [hole.column for hole in holes if hole.column]
    return render(
        "replay/page.html",
        title=_title(log.names),
        outcome=timeline.outcome,
        names=log.names,
        rules=log.rules,
        rules_in_words=sections(log.rules),
        views=views,
        first_view=next(iter(views)) if seat is None else seat,
        game=_for_the_script(log.rules, holes, findings),
        columns=columns,
        totals=columns[-1].totals if columns else (),
        winners=[] if findings else log.winners,
        notes=[_ONLY_CLAIMED] if findings else [],
        chart=totals_chart(columns) if columns else None,
        coach_asked=coach,
        coached=coached,
        grades=grade_meanings() if coached else {},
        findings=[(found.message, _address(found, holes)) for found in findings],
        rule_changes=preset_differences(log.rules),
        shares=[(share.commitment, None if hide_seeds else share.seed) for share in log.shares],
        cut=log.single_deal.cut if log.single_deal else "",
        taken_on_trust=limits_of_audit(log),
        receipt=receipt(log),
    )


def _views(log: Log, seat: int | None, secret: bool) -> dict[int, str]:
    """Return the viewers that the page offers, each with its label, the default first."""
    seats = {number: f"{name}'s view" for number, name in enumerate(log.names, 1)}
    if seat not in (None, ONLOOKER, *seats):
        raise GolfError(f"there is no seat {seat} in this game; choose 1 to {len(seats)}")
    if secret:
        return {ONLOOKER: "Onlooker's view"} | ({seat: seats[seat]} if seat else {})
    unknown = any(hole.has_unknown_cards for hole in log.holes)
    everything = "All known cards" if unknown else "All cards"
    return {ALL_CARDS: everything, **seats, ONLOOKER: "Onlooker's view"}


def _title(names: list[str]) -> str:
    if len(names) > _MOST_NAMES_IN_A_TITLE:
        return listed([*names[:2], f"{len(names) - 2} others"])
    return listed(names)


def _step_of(found: Finding, hole: HoleSteps) -> int:
    """Return the step that shows a finding: its move, the deal or the end of the hole."""
    last = len(hole.steps) - 1
    return min(found.move or (last if found.kind in ("score", "outcome") else 0), last)


def _address(found: Finding, holes: list[HoleSteps]) -> str | None:
    """Return the link to a finding's place in the replay, if the replay gets there."""
    for hole in holes:
        if hole.number == found.hole and hole.steps:
            return f"#hole={hole.number}&move={_step_of(found, hole)}"
    return None


def _for_the_script(
    rules: Rules, holes: list[HoleSteps], findings: list[Finding]
) -> dict[str, Any]:
    return {
        "rows": rules.rows,
        "columns": rules.columns,
        "cardNames": {card: card_name(card) for card in rules.pack},
        "holes": [
            {
                "number": hole.number,
                "totals": hole.totals,
                "moves": hole.moves,
                "steps": hole.steps,
                "findings": [
                    (_step_of(found, hole), found.message)
                    for found in findings
                    if found.hole == hole.number
                ],
            }
            for hole in holes
            if hole.steps
        ],
    }
