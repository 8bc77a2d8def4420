"""Matches, bonuses, penalties and winning, in words."""

from collections.abc import Iterator

from golfcli.game.adjustments import closer_matters
from golfcli.game.cards import card_name
from golfcli.game.rules import Rules
from golfcli.game.text import counted, listed
from golfcli.rulesets.card_words import cards_named

_TIES = {
    "safe": "A closer who ties for lowest counts as lowest.",
    "wins": "A closer who ties for lowest is the only one to count as lowest.",
    "loses": "A closer who ties for lowest does not count as lowest.",
}


def matching(rules: Rules) -> Iterator[str]:
    if rules.matched_column == "count":
        yield "Every card counts: nothing cancels."
        return
    if rules.matches == ("pairs",):
        yield "Any two cards of one rank score 0, wherever they lie."
    else:
        lines = listed((line.removesuffix("s") for line in rules.matches), "or")
        yield f"A {lines} all of one rank scores 0."
    if len(rules.matches) > 1:
        yield "A card counts in one line only, the way that scores lowest."
    if rules.matched_column == "remove":
        yield "Once such a column is face up, it goes on the discard pile."
    if rules.never_cancel:
        yield f"But a matched {cards_named(rules.never_cancel, 'or')} stays and keeps its points."
    if rules.set_bonus:
        yield f"Two matched columns of the same rank earn {rules.set_bonus}."


def closer_risk(rules: Rules) -> Iterator[str]:
    costs = ["doubles a positive score"] if rules.closer_doubles else []
    costs += [f"adds {rules.closer_penalty}"] if rules.closer_penalty else []
    if costs:
        yield f"A closer who is not lowest {', then '.join(costs)}."


def adjustments(rules: Rules) -> Iterator[str]:
    yield from closer_risk(rules)
    if rules.scores_zero == "anyone":
        yield "The lowest hand scores 0."
    rewards = ["scores 0"] if rules.scores_zero == "closer" else []
    rewards += [f"earns {rules.closer_bonus}"] if rules.closer_bonus else []
    if rewards:
        yield f"A closer who is lowest {', then '.join(rewards)}."
    if rules.closer_tie != "safe" or rules.closer_penalty or rules.closer_doubles or rewards:
        yield _TIES[rules.closer_tie]
    if rules.kamikaze_hand:
        yield (
            f"A hand of exactly {listed(map(card_name, rules.kamikaze_hand))} scores 0 and "
            f"everyone else scores {rules.kamikaze_points}, whatever else happened."
        )
    if not closer_matters(rules):
        yield "Closing earns no bonus or penalty."


def goal(rules: Rules) -> str:
    holes = counted(rules.holes, "hole")
    if rules.target is None:
        return f"The lowest {'score' if rules.holes == 1 else 'total'} after {holes} wins."
    return (
        f"Play until a total reaches {rules.target} or more, for {holes} at most; "
        "the lowest total wins."
    )


def winning(rules: Rules) -> Iterator[str]:
    if rules.total_resets:
        drops = (f"exactly {before} drops to {to}" for before, to in rules.total_resets.items())
        yield f"A total of {listed(drops)}."
    yield goal(rules)
    if rules.game_tie == "shared":
        yield "Players who tie share the win."
    else:
        yield "Whoever closed the last hole loses a tie; others who tie share the win."
