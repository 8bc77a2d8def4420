"""Matches, bonuses, penalties and winning, in words."""

from collections.abc import Iterator

from golfcli.game.adjustments import closer_matters
from golfcli.game.cards import card_name
from golfcli.game.rules import Rules
from golfcli.game.scoring import set_points_for
from golfcli.game.text import counted, listed
from golfcli.rulesets.card_words import cards_named

_TIES = {
    "safe": "In a tie for the lowest hand, the closer counts as having it.",
    "wins": "In a tie for the lowest hand, only the closer counts as having it.",
    "loses": "In a tie for the lowest hand, the closer does not count as having it.",
}


def kinds_of_match(rules: Rules) -> list[str]:
    """Return the ways in which cards can match, such as `column` and `row`."""
    if rules.matched_column == "count":
        return []
    kinds = [kind.removesuffix("s") for kind in rules.matches]
    return [kind for kind in kinds if kind != "column" or rules.columns_match]


def matching(rules: Rules) -> Iterator[str]:
    kinds = kinds_of_match(rules)
    if not kinds:
        yield "Every card counts: nothing cancels."
        return
    alike = "number" if rules.numbered else "rank"
    if kinds == ["pair"]:
        yield f"Any two cards of one {alike} match and score 0, wherever they lie."
    else:
        yield f"A {listed(kinds, 'or')} all of one {alike} is a match, and scores 0."
    if rules.wild:
        yield f"Any {cards_named(rules.wild, 'or')} is wild, and matches any other card."
    if rules.rows_leave:
        yield "As soon as a match is face up, put it on the discard pile, columns before rows."
        yield "The cards that are left in a line, if there are two or more, can then match."
    else:
        if len(kinds) > 1:
            yield "A card counts in one line only, the way that scores lowest."
        if rules.matched_column == "remove" and rules.columns_match:
            yield "As soon as such a column is face up, even during play, discard all its cards."
    yield from _special_matches(rules)
    yield from _sets(rules, alike)


def _special_matches(rules: Rules) -> Iterator[str]:
    stays = "stays and " if rules.matched_column == "remove" else ""
    if keepers := [rank for rank in rules.never_cancel if rank not in rules.match_values]:
        yield f"But a matched {cards_named(keepers, 'or')} {stays}keeps its points."
    for rank, points in rules.match_values.items():
        yield f"A match of {card_name(rank)}s {stays}scores {points} in all."


def _sets(rules: Rules, alike: str) -> Iterator[str]:
    if rules.set_bonus:
        yield f"Two matched columns of the same {alike} earn {rules.set_bonus}."
    if rules.set_points:
        sizes = range(2, rules.columns + 1)
        points = (f"{set_points_for(rules, size)} for {size} columns" for size in sizes)
        yield f"Matched columns of the same {alike} earn a bonus: {listed(points)}."


def closer_risk(rules: Rules) -> Iterator[str]:
    costs = ["doubles a positive score"] if rules.closer_doubles else []
    costs += [f"adds {rules.closer_penalty}"] if rules.closer_penalty else []
    if costs:
        yield f"A closer without the lowest hand {', then '.join(costs)}."


def adjustments(rules: Rules) -> Iterator[str]:
    if rules.zero_hand:
        yield f"A hand that adds up to exactly {rules.zero_hand} counts as 0."
    yield from closer_risk(rules)
    if rules.scores_zero == "anyone":
        yield "The lowest hand scores 0."
    rewards = ["scores 0"] if rules.scores_zero == "closer" else []
    rewards += [f"earns {rules.closer_bonus}"] if rules.closer_bonus else []
    if rewards:
        yield f"A closer with the lowest hand {', then '.join(rewards)}."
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
    if rules.target is None or rules.holes == 1:
        return f"The lowest {'score' if rules.holes == 1 else f'total after {holes}'} wins."
    return (
        f"Play until a total reaches {rules.target} or more, for {holes} at most; "
        "the lowest total wins."
    )


def winning(rules: Rules) -> Iterator[str]:
    if rules.total_resets:
        drops = (f"exactly {before} drops to {to}" for before, to in rules.total_resets.items())
        once = ", but only once for each player" if rules.reset_once else ""
        yield f"A total of {listed(drops)}{once}."
    yield goal(rules)
    if rules.game_tie == "shared":
        yield "Players who tie share the win."
    else:
        closer = "The closer" if rules.holes == 1 else "Whoever closed the last hole"
        yield f"{closer} loses a tie; others who tie share the win."
