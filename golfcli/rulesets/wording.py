"""A rule set in one line, in a few sentences to start on, or in full under headings."""

from collections.abc import Iterator
from typing import NamedTuple

from golfcli.game.cards import JOKER
from golfcli.game.presets import ALIASES
from golfcli.game.rules import Rules
from golfcli.game.text import listed
from golfcli.rulesets import card_words, play_words, score_words

MOST_SCORECARD_ROWS = 18
MOST_SCORECARD_PLAYERS = 8
_MATCHED = {"zero": "matches score 0", "remove": "matches leave", "count": "no matching"}


class Section(NamedTuple):
    title: str
    sentences: list[str]


class BlankCard(NamedTuple):
    """The shape of an empty scorecard: a label for each row, and columns for names."""

    rows: list[str]
    players: int


def summary(rules: Rules) -> list[str]:
    """Return a few short paragraphs that are enough for a new player to start."""
    take, *other_choices = play_words.choices(rules)
    sentences = [
        f"You have {play_words.grid(rules)}, and want them to score low. {score_words.goal(rules)}",
        card_words.values(rules),
        " ".join(score_words.matching(rules)),
        " ".join([f"On your turn, {take[0].lower()}{take[1:]}", *other_choices]),
    ]
    if rules.powers:
        intro = "Some cards have a power if you draw them and throw them away."
        sentences.append(" ".join([intro, *play_words.power_list(rules)]))
    if rules.multi_swap:
        sentences.append("A new card may replace several of yours, if they are equal.")
    if rules.snapping:
        sentences.append("After any discard you may snap a card of that rank from any grid.")
    return [*sentences, " ".join([play_words.closing(rules), *score_words.closer_risk(rules)])]


def sections(rules: Rules, *, with_values: bool = True) -> list[Section]:
    """Return all of the rules, in the order of play. A sheet puts the values in a table instead."""
    parts = {
        "The game": [
            "Get your cards to score as low as you can. Each deal is called a hole.",
            card_words.players(rules),
            *card_words.deck(rules),
        ],
        "Setting up": play_words.setting_up(rules),
        "Who starts": play_words.who_starts(rules),
        "A turn": play_words.a_turn(rules),
        "Powers": play_words.powers(rules),
        "Snapping": play_words.snapping(rules),
        "Ending a hole": play_words.ending(rules),
        "Scoring": [
            "Turn every card up, and add up your hand.",
            *([card_words.values(rules)] if with_values else []),
            *score_words.matching(rules),
            *score_words.adjustments(rules),
        ],
        "Winning": score_words.winning(rules),
    }
    found = (Section(title, list(sentences)) for title, sentences in parts.items())
    return [section for section in found if section.sentences]


def title(name: str) -> str:
    return f"Golf: {name}"


def blank_card(rules: Rules) -> BlankCard:
    """Return the scorecard for these rules. A long game's rows have no numbers."""
    if rules.holes <= MOST_SCORECARD_ROWS:
        rows = [str(hole) for hole in range(1, rules.holes + 1)]
    else:
        rows = [""] * MOST_SCORECARD_ROWS
    return BlankCard([*rows, "Total"], min(rules.max_players, MOST_SCORECARD_PLAYERS))


def aliases_of(name: str) -> list[str]:
    return [alias for alias, preset in ALIASES.items() if preset == name]


def described(rules: Rules) -> str:
    """Return what sets a preset apart."""
    aliases = aliases_of(rules.name)
    return ", ".join(_traits(rules)) + (f"; also called {listed(aliases, 'or')}" if aliases else "")


def _traits(rules: Rules) -> Iterator[str]:
    yield play_words.shape(rules)
    yield f"{'flip' if rules.opening == 'flip' else 'peek at'} {rules.opening_cards}"
    yield _MATCHED[rules.matched_column]
    if rules.numbered:
        yield "numbered cards"
    if rules.jokers:
        yield f"jokers {rules.points[JOKER]}"
    if rules.set_bonus or rules.set_points:
        yield "bonus for sets"
    if rules.closer_doubles:
        yield "the closer may double"
    if rules.ending == "knock":
        yield "knock to close"
    yield from (feature.replace("_", "-") for feature in rules.features)
