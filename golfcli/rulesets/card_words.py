"""The table, the deck and the cards' values, in words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from golfcli.game.cards import SUITS, Card, card_name, rank_of
from golfcli.game.rule_checks import table_sizes
from golfcli.game.rules import Rules
from golfcli.game.text import counted, listed

_FACE = "face value"
_Key = TypeVar("_Key", bound=Hashable)


def players(rules: Rules) -> str:
    return f"For {cards_named(map(str, table_sizes(rules)), 'or')} players."


def deck(rules: Rules) -> Iterator[str]:
    packs = "one pack" if rules.decks == 1 else f"{rules.decks} packs"
    each = " in each" if rules.decks > 1 else ""
    jokers = counted(rules.jokers, "joker") if rules.jokers else "no jokers"
    if rules.numbered:
        numbers = {number: rules.numbered[number] for number in sorted(rules.numbered, key=int)}
        counts = "; ".join(
            f"{count} {'each of' if len(alike) > 1 else 'marked'} {cards_named(alike)}"
            for count, alike in grouped(numbers).items()
        )
        with_jokers = f"; {jokers}" if rules.jokers else ""
        yield f"Use {packs} of numbered cards{each and ', each with'}: {counts}{with_jokers}."
    else:
        yield f"Use {packs} of 52 cards, with {jokers}{each if rules.jokers else ''}."
    if rules.extra_deck_from is not None and rules.extra_deck_from <= rules.max_players:
        yield f"With {rules.extra_deck_from} players or more, add another pack."


def values(rules: Rules) -> str:
    """Say what each card is worth, in one sentence."""
    worth = (
        f"{listed(names)} {'count' if len(names) > 1 or ' to ' in names[0] else 'counts'} {points}"
        for points, names in _names_by_points(rules).items()
    )
    return f"Points: {'; '.join(worth)}."


def value_table(rules: Rules) -> list[tuple[str, str]]:
    """List groups of cards with their points."""
    return [
        (listed(names).capitalize(), points.replace(_FACE, "the number shown"))
        for points, names in _names_by_points(rules).items()
    ]


def _names_by_points(rules: Rules) -> dict[str, list[str]]:
    points = {
        card: _FACE if rank_of(card) == str(rules.points[card]) else str(rules.points[card])
        for card in sorted(rules.pack, key=lambda card: rules.ranks.index(rank_of(card)))
    }
    return {worth: _names(cards) for worth, cards in grouped(points).items()}


def cards_named(cards: Iterable[Card], last: str = "and") -> str:
    """Name cards in a list, as shortly as is clear: `jack and red king`, or `0 and 3 to 10`."""
    return listed(_names(cards), last)


def _names(cards: Iterable[Card]) -> list[str]:
    by_rank = grouped({card: rank_of(card) for card in cards})
    kinds = (name for rank, alike in by_rank.items() for name in _of_one_rank(rank, alike))
    names: list[str] = []
    for _, run in groupby(enumerate(kinds), key=lambda item: _run_key(*item)):
        in_run = [name for _, name in run]
        names += [f"{in_run[0]} to {in_run[-1]}"] if len(in_run) > 2 else in_run
    return names


def _of_one_rank(rank: str, cards: list[Card]) -> list[str]:
    left_out = "".join(suit for suit in SUITS if rank + suit not in cards)
    if rank in cards or not left_out:
        return [card_name(rank)]
    if colour := {"SC": "red", "HD": "black"}.get(left_out):
        return [f"{colour} {card_name(rank)}"]
    if len(left_out) == 1:
        return [f"{card_name(rank)} (not the {card_name(rank + left_out)})"]
    return list(map(card_name, cards))


def grouped(by_card: Mapping[Card, _Key]) -> dict[_Key, list[Card]]:
    """Group the cards by their value in the map, keeping the map's order."""
    groups = defaultdict(list)
    for card, key in by_card.items():
        groups[key].append(card)
    return groups


def _run_key(position: int, name: str) -> int | str:
    """Return a key that consecutive numbers share, so that they group into a run."""
    return int(name) - position if name.lstrip("-").isdigit() else name
