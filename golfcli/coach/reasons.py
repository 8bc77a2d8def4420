"""Explains why one move is better than another.

The coach's values decide which move is better. The reason names the differences between the two
moves that account for most of the gap, or admits that none does.
"""

import re
from math import fsum
from typing import NamedTuple

from golfcli.coach.comparison import Comparison, Difference
from golfcli.coach.facts import Facts, Plan
from golfcli.coach.phrases import EQUAL
from golfcli.game.moves import DRAW, KNOCK, Spot

KINDS = {
    "points": "leaving points in your hand",
    "matches": "lowering your chance to match",
    "discard": "helping the next player",
    "closing": "closing too early or too late",
    "pace": "turning cards up too fast or too slowly",
    "powers": "missing a power or a snap",
    "guess": "a wrong snap or multiple swap",
    "knowledge": "knowing fewer cards",
    "totals": "misjudging risk, given the totals",
    "judgement": "other, by the coach's judgement",
}
"""The kinds of mistake. Each is named after the difference that explains it."""

ENOUGH = 0.4
"""The share of a loss that the differences named in a reason must account for."""
SECOND = 0.25
"""The share of all that favours the better move at which a second difference is named."""
_VAGUE = ("pace", "knowledge")

JUDGEMENT = "No one fact accounts for the gap, so this is the coach's judgement."
EXACT = "Nobody moves after this turn, so the gap is worked out over all the unseen cards."
ROLLED_OUT = "No one fact accounts for the gap, which comes from playing the hole out."


class Reason(NamedTuple):
    kind: str
    text: str
    cards: tuple[Spot, ...] = ()
    """The cards in grids that the text speaks of."""


def explain(
    facts: Facts,
    better: Plan,
    worse: Plan,
    loss: float,
    *,
    loss_in_hole: float | None = None,
    otherwise: str = JUDGEMENT,
) -> Reason:
    """Say why `worse` loses this many points against `better`.

    `loss_in_hole` is the loss when the running totals are ignored. `otherwise` says where the
    loss comes from, in case no difference accounts for it.
    """
    comparison = Comparison(facts, facts.outcome(better), facts.outcome(worse))
    points = comparison.points()
    if loss < EQUAL:
        return _reason("judgement", [points], "The coach rates the two as equal.")
    if loss_in_hole is not None and loss_in_hole < loss / 2:
        return _reason("totals", [comparison.totals(loss, loss_in_hole), points])

    measured = comparison.measured()
    rest = loss - fsum(difference.size for difference in measured)
    unmeasured = comparison.unmeasured(rest)[:1]
    if KNOCK in (*better, *worse) and unmeasured and unmeasured[0].kind == "closing":
        # A knock is all about closing, even when the lost turn accounts for the points.
        return _reason("closing", [points, *unmeasured] if points.size > 0 else unmeasured)

    named = _largest([*measured, *unmeasured])
    kind = named[0].kind if named else "judgement"
    power_does_too_little = kind == "powers" and named[0].size + points.size <= 0
    if power_does_too_little or fsum(difference.size for difference in named) < ENOUGH * loss:
        return _reason("judgement", [points], otherwise)
    if len(named) > 1 and named[0].kind in _VAGUE:
        named.reverse()
        kind = named[0].kind
    if DRAW in better and any(difference.kind == "powers" for difference in named):
        # A draw's average leaves its powers out, so it is no measure of a short-term cost.
        return _reason(kind, named if points in named else [points, *named])
    if kind in _VAGUE or (kind == "matches" and len(named) == 1):
        named.insert(0, points)  # these do not say what the moves do
    if points.size < -1:
        return _reason(kind, named, comparison.short_term_cost(-points.size))
    return _reason(kind, named)


def _largest(differences: list[Difference]) -> list[Difference]:
    """Return the largest difference in the better move's favour, and the next if it is large."""
    found = sorted((one for one in differences if one.size > 0), key=lambda one: -one.size)
    total = fsum(one.size for one in found)
    return [*found[:1], *(one for one in found[1:2] if one.size > SECOND * total)]


def _reason(kind: str, differences: list[Difference], *remarks: str) -> Reason:
    text = " ".join([*(difference.text for difference in differences), *remarks])
    cards = dict.fromkeys(spot for difference in differences for spot in difference.cards)
    return Reason(kind, _without_repeated_values(text), tuple(cards))


def _without_repeated_values(text: str) -> str:
    """Keep a card's value, as in `queen (worth 10)`, only where the card is first named."""
    given: set[str] = set()

    def first_only(found: re.Match[str]) -> str:
        repeated = found[0] in given
        given.add(found[0])
        return found[1] if repeated else found[0]

    return re.sub(r"(\S+) \(worth -?\d+\)", first_only, text)
