"""Reads a saved game or scorecard and summarises it for the index.

The readers are imported late: they are slow to load, and a complete index needs neither.
"""

import json
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from golfcli.game.deal import JointDeal, daily_deal, digest
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD, Rules
from golfcli.logs.meta import LogMeta

if TYPE_CHECKING:
    from golfcli.logs.models import Log

UNNAMED = "Player 1"
"""In the record, the person at this machine when they gave no name, whatever their seat."""

DAILY_RULES = SIX_CARD
DAILY_OPPONENT = "basic@1"
"""Neither may ever change for a date that has been played, or its scores could not be compared."""


class Summary(NamedTuple):
    """What `history` and `daily` need to know about one game or scorecard."""

    rules: str
    changed_settings: list[str]
    """The settings, other than `holes`, that differ from the preset of the same name."""
    rules_hash: str
    """The same for two games exactly when their rules are, apart from the name and `holes`."""
    status: str
    holes: int
    players: list[str]
    known_as: list[str]
    """The name that each seat has in the record."""
    bots: list[str | None]
    totals: list[int]
    winners: list[int]
    passes_audit: bool = True
    daily_cards: str | None = None
    """The date whose daily cards were dealt, whichever command dealt them."""
    daily: str | None = None
    """The date, if this is an attempt at that day's daily game."""
    attempt: int = 0
    started: str = ""
    online_command: str | None = None
    """`host` or `join`, if it is an online game that only that command can resume."""
    played: list[tuple[int, int]] | None = None
    """For a scorecard, each seat's points and holes, which omit what a late arrival missed."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots, 1) if bot is None]

    @property
    def is_unnamed(self) -> bool:
        return any(self.known_as[seat - 1] == UNNAMED for seat in self.people)

    def claimed_by(self, name: str) -> "Summary":
        """Return this game with its unnamed person known by this name, unless a rival has it."""
        if not name or name in self.known_as:
            return self
        return self._replace(known_as=[name if it == UNNAMED else it for it in self.known_as])

    def points_and_holes(self) -> list[tuple[int, int]]:
        """Return, by seat, the points scored and the number of holes that they were scored in."""
        return self.played or [(total, self.holes) for total in self.totals]


def summarise_game(file: str) -> Summary:
    from golfcli.logs.audit import audit
    from golfcli.logs.reader import read_log

    log = read_log(file)
    meta = LogMeta.of(log.meta)
    return Summary(
        **_rules_fields(log.rules),
        status=log.status,
        holes=len(log.scores_by_hole),
        players=log.names,
        known_as=_names_in_the_record(log),
        bots=[player.bot for player in log.players],
        totals=log.totals,
        winners=log.winners,
        passes_audit=not audit(log),
        daily_cards=_date_of_cards(log),
        daily=daily_date(log),
        attempt=meta.attempt,
        started=meta.started[:10],
        online_command=online_command(log),
    )


def summarise_scorecard(file: str) -> Summary:
    from golfcli.scorecard.card_file import read_card_file

    card = read_card_file(file)
    seats = card.seats(card.hole)  # someone who left early neither won nor lost
    scores = [
        [s for hole in card.scored if (s := hole.scores[seat - 1]) is not None] for seat in seats
    ]
    return Summary(
        **_rules_fields(card.rules),
        status="finished" if card.over else "unfinished",
        holes=len(card.scored),
        players=(names := [card.names[seat - 1] for seat in seats]),
        known_as=names,
        bots=[None] * len(seats),
        totals=[card.totals[seat - 1] for seat in seats],
        winners=[seats.index(seat) + 1 for seat in card.winners],
        played=[(sum(own), len(own)) for own in scores],
    )


def _names_in_the_record(log: "Log") -> list[str]:
    """Return the players' names, with `UNNAMED` kept for the person at this machine."""
    here = log.people
    if log.deal and not log.single_deal:  # online, where only the save can say who sat here
        noted = log.meta.get("here")
        here = [seat for seat in here if isinstance(noted, list) and seat in noted]
    names = list(log.names)
    for seat in log.people:
        if seat not in here and names[seat - 1] == UNNAMED:
            names[seat - 1] += " (online)"
    for seat in here[:1]:
        if names[seat - 1] == f"Player {seat}" and UNNAMED not in names:
            names[seat - 1] = UNNAMED
    return names


def online_command(log: "Log") -> str | None:
    """Return the command that resumes an unfinished online game, which has only our own seed."""
    deal = log.deal.to_deal() if log.deal and log.awaits_seeds else None
    return ("host" if deal.seeds[0] else "join") if isinstance(deal, JointDeal) else None


def daily_date(log: "Log") -> str | None:
    """Return the date of the daily game that the log is an attempt at, if it really is one."""
    day = _date_of_cards(log)
    is_daily = (
        day == LogMeta.of(log.meta).daily
        and not log.rules.differences(DAILY_RULES)
        and [player.bot for player in log.players] == [None, DAILY_OPPONENT]
    )
    return day if is_daily else None


def _date_of_cards(log: "Log") -> str | None:
    deal = log.single_deal
    if deal is None:
        return None
    try:
        day = date.fromisoformat(deal.seed[-10:]).isoformat()
    except ValueError:
        return None
    return day if deal == daily_deal(day) else None


def _rules_fields(rules: Rules) -> dict[str, Any]:
    def changes_from(other: Rules) -> dict[str, Any]:
        return {key: own for key, (own, _) in rules.differences(other).items() if key != "holes"}

    return {
        "rules": rules.name,
        "changed_settings": list(changes_from(PRESETS.get(rules.name, rules))),
        "rules_hash": digest(json.dumps(changes_from(SIX_CARD), sort_keys=True))[:12],
    }
