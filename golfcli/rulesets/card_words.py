"""The table, the deck and the cards' values, in words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from golfcli.game.cards import Card, card_name, rank_of
from golfcli.game.playable import table_sizes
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
    by_rank, by_card = _points(rules)
    exceptions = f"; but {_worth(by_card)}" if by_card else ""
    return f"Points: {_worth(by_rank)}{exceptions}."


def value_table(rules: Rules) -> list[tuple[str, str]]:
    """List groups of cards with their points. Cards that differ from their rank come last."""
    return [
        (f"{prefix}{cards_named(cards)}".capitalize(), points.replace(_FACE, "the number shown"))
        for prefix, points_by_card in zip(("", "but "), _points(rules), strict=True)
        for points, cards in grouped(points_by_card).items()
    ]


def _points(rules: Rules) -> tuple[dict[Card, str], dict[Card, str]]:
    """Return the points of each rank, and of each card that differs from its rank, as text."""
    ranks = dict.fromkeys(map(rank_of, rules.pack))
    by_rank = {
        rank: _FACE if rank == str(rules.points[rank]) else str(rules.points[rank])
        for rank in ranks
    }
    by_card = {
        card: str(rules.points[card])
        for card in rules.pack
        if rules.points[card] != rules.points[rank_of(card)]
    }
    return by_rank, by_card


def cards_named(cards: Iterable[Card], last: str = "and") -> str:
    """Name cards in a list, with runs shortened: `jack and queen`, or `0 and 3 to 10`."""
    words: list[str] = []
    for _, run in groupby(enumerate(cards), key=lambda item: _run_key(*item)):
        names = [card_name(card) for _, card in run]
        words += [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
    return listed(words, last)


def grouped(by_card: Mapping[Card, _Key]) -> dict[_Key, list[Card]]:
    """Group the cards by their value in the map, keeping the map's order."""
    groups = defaultdict(list)
    for card, key in by_card.items():
        groups[key].append(card)
    return groups


def _worth(by_card: Mapping[Card, str]) -> str:
    return "; ".join(
        f"{cards_named(cards)} {'count' if len(cards) > 1 else 'counts'} {points}"
        for points, cards in grouped(by_card).items()
    )


def _run_key(position: int, card: Card) -> int | Card:
    """Return a key that consecutive numbers share, so that they group into a run."""
    return int(card) - position if card.lstrip("-").isdigit() else card
