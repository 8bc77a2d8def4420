"""Checks a network's close decisions by looking one or two cards further ahead.

Every rank that could turn up is tried, so nothing is left to chance, and the errors of the network
in the positions that follow partly cancel out. The referee plays the moves.
"""

from collections.abc import Mapping
from math import fsum
from random import Random

from golfcli.bots.builtin.appraisal import appraiser_for, rounds_played, with_own_card
from golfcli.bots.expert.bot import EXPERT, PATIENCE, Plan
from golfcli.bots.expert.counting import CardCount
from golfcli.bots.expert.network import network_for, one_thread
from golfcli.game.cards import UNSEEN
from golfcli.game.hole import View
from golfcli.game.moves import DRAW, Move

STAGES = ((1, 3, 0.8), (2, 2, 0.3))
"""Each stage's depth, the most plans that it looks at, and how far behind the best they may be."""


def can_search(view: View) -> bool:
    """Return whether a network knows this position, and the rival sees just what the seat does."""
    return (
        view.players == 2
        and view.rules.swapped_in == "up"
        and network_for(view.rules, 2) is not None
        and view.closed_by is None
        and rounds_played(view) < PATIENCE - 1
        # A reshuffle splits the unseen cards into groups, which the card count does not know.
        and view.stock > 2
        and not view.details.reshuffles
    )


def best_move(view: View) -> Move:
    """Return the first move of the plan that looks best after the search."""
    (margins,) = EXPERT.plan_values([view], to_win=False)
    (to_win,) = EXPERT.plan_values([view], to_win=True)
    values = to_win
    with one_thread():
        for depth, most, within in STAGES:
            plans = _close_plans(values, within)[:most]
            if len({plan[0] for plan in plans}) == 1:
                break
            values = {
                plan: searched_margin(view, plan, margins[plan], depth)
                + to_win[plan]
                - margins[plan]
                for plan in plans
            }
    return max(values, key=values.__getitem__)[0]


def _close_plans(values: Mapping[Plan, float], within: float) -> list[Plan]:
    """Return the plans near to the best, best first. Of plans that are alike, one is enough."""
    by_value = {value: plan for plan, value in reversed(list(values.items()))}
    least = max(by_value) - within
    return [by_value[value] for value in sorted(by_value, reverse=True) if value > least]


def searched_margin(view: View, plan: Plan, estimate: float, depth: int) -> float:
    """Return a better estimate of the plan's margin, from this many decisions further on."""
    outcomes = _outcomes(view, plan) if depth and can_search(view) else []
    if not outcomes:
        return estimate
    all_values = EXPERT.plan_values([after for after, _ in outcomes], to_win=False)
    terms = []
    for (after, chance), values in zip(outcomes, all_values, strict=True):
        reply = max(values, key=values.__getitem__)
        margin = searched_margin(after, reply, values[reply], depth - 1)
        terms.append(chance * (margin if after.seat == view.seat else -margin))
    return fsum(terms)


def _outcomes(view: View, plan: Plan) -> list[tuple[View, float]]:
    """Return each decision that can follow the plan, with its chance, unless the hole ends."""
    count, slot = CardCount(view, appraiser_for(view.rules)), plan[-1].slot
    chances = {kind: copies / count.total for kind, copies in count.unseen.items()}
    if plan == (DRAW,):
        drawn = _after(view, plan)
        return [(drawn._replace(held=kind), chance) for kind, chance in chances.items()]
    if slot is None or view.grid[slot - 1] != UNSEEN:
        outcomes = [(_after(view, plan), 1.0)]
    else:
        outcomes = [
            (_after(with_own_card(view, slot, kind), plan), chances[kind]) for kind in chances
        ]
    return outcomes if outcomes[0][0].legal else []


def _after(view: View, plan: Plan) -> View:
    """Return the next mover's view after the plan."""
    hole = view.sample(_ANY_CARDS)
    for move in plan:
        hole.play(move)
    return hole.view(hole.seat)


_ANY_CARDS = Random(0)
"""Deals the cards that stay unseen during the search, and so cannot affect it."""
