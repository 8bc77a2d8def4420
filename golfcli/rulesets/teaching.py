"""The parts of the sheet that teach: a worked score and some tips, made from the rules."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from statistics import mean
from typing import NamedTuple

from golfcli.game.adjustments import is_kamikaze
from golfcli.game.cards import Card, card_name, rank_of
from golfcli.game.rules import FEWEST_PLAYERS, Rules
from golfcli.game.scoring import Hand, Line, cancels, lines, score_hand
from golfcli.game.text import listed
from golfcli.rulesets.card_words import cards_named
from golfcli.rulesets.score_words import kinds_of_match

MOST_TIPS = 3
_NUMBER_WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


class Example(NamedTuple):
    """A finished grid, its score, and the sentences that explain the score."""

    cards: tuple[Card, ...]
    hand: Hand
    sentences: list[str]

    @property
    def rows(self) -> list[range]:
        """The slots of each row."""
        width = len(self.hand.columns)
        return [range(start, start + width) for start in range(1, len(self.cards) + 1, width)]


def worked_example(rules: Rules) -> Example:
    """Make up a grid from this deck, with a match in it if the rules have matches, and score it."""
    cards = _example_cards(rules)
    hand = score_hand(rules, cards)
    return Example(cards, hand, list(_working(rules, cards, hand)))


def tips(rules: Rules) -> list[str]:
    """Return two or three pieces of advice for a beginner."""
    return [*islice(_card_tips(rules), MOST_TIPS - 1), _closing_tip(rules)]


def _labelled_deck(rules: Rules) -> Counter[Card]:
    """Count the deck's cards by rank, or by card where the suit makes a difference."""
    suit_matters = {
        rank_of(card)
        for card in rules.pack
        if rules.points[card] != rules.points[rank_of(card)] or card in rules.wild
    }
    deck = rules.deck(FEWEST_PLAYERS)
    return Counter(card if rank_of(card) in suit_matters else rank_of(card) for card in deck)


def _example_match(rules: Rules) -> tuple[Line, Card] | None:
    """Return a line, and the highest card with which the deck can fill it so that it cancels."""
    if not kinds_of_match(rules):
        return None
    full_grid = rules.pack[:1] * rules.slots
    line = next((line for line in lines(rules, full_grid) if len(line) > 1), (1, rules.slots))
    candidates = [
        card
        for card, count in _labelled_deck(rules).items()
        if count >= len(line) and cancels(rules, [card] * len(line))
    ]
    return (line, max(candidates, key=rules.points.__getitem__)) if candidates else None


def _example_cards(rules: Rules) -> tuple[Card, ...]:
    deck, placed = _labelled_deck(rules), {}
    if match := _example_match(rules):
        line, card = match
        placed = dict.fromkeys(line, card)
        deck[card] -= len(line)
    # Every third card first, for a mix of high and low. Those that might add a match come last.
    kinds = [*deck]
    kinds = [*kinds[::3], *kinds[1::3], *kinds[2::3]]
    kinds.sort(key=lambda card: card in placed.values() or rules.is_wild(card))
    others = filter(
        None, chain.from_iterable(zip_longest(*([card] * deck[card] for card in kinds)))
    )
    return tuple(placed.get(slot) or next(others) for slot in range(1, rules.slots + 1))


def _working(rules: Rules, cards: tuple[Card, ...], hand: Hand) -> Iterator[str]:
    matched = dict.fromkeys(rank_of(cards[slot - 1]) for slot in sorted(hand.cancelled))
    if matched:
        names = listed(f"{card_name(rank)}s" for rank in matched)
        yield f"The matched {names} are not counted."
    terms = [rules.points[card] for slot, card in enumerate(cards, 1) if slot not in hand.cancelled]
    if terms:
        added = "".join(f" {'-' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
        total = f" = {sum(terms)}" if added else ""
        yield f"The {'rest' if matched else 'cards'} make {terms[0]}{added}{total}."
    if hand.bonus:
        yield f"The matches add {hand.bonus}."
    special = hand.score == rules.zero_hand or is_kamikaze(rules, cards)
    yield f"This hand is worth {hand.score}{', but counts as 0' if special else ''}."


def _card_tips(rules: Rules) -> Iterator[str]:
    average = mean(rules.points[card] for card in rules.pack)
    yield (
        f"A card you have not seen is worth about {round(average, 1):g} on average, "
        "so swap it for a card that is well below that."
    )
    if (match := _example_match(rules)) and rules.points[match[1]] > 0:
        line, card = match
        yield (
            f"Look for matches: {_NUMBER_WORDS[len(line)]} matched {card_name(rank_of(card))}s "
            f"score 0 instead of {len(line) * rules.points[card]}."
        )
    if rules.swapped_in == "down":
        yield "New cards lie face down, so say yours over in your head to remember them."
    deck = _labelled_deck(rules)
    lowest = min(rules.points[card] for card in deck)
    best = cards_named((card for card in deck if rules.points[card] == lowest), "or")
    yield f"Watch the discard pile for the lowest card, the {best}."


def _closing_tip(rules: Rules) -> str:
    close = "Knock" if rules.ending == "knock" else "Turn up your last card"
    if rules.closer_doubles or rules.closer_penalty:
        return f"{close} only when you are fairly sure your hand is lowest, or it may cost you."
    return f"{close} when you think your hand is lowest, before the others can catch up."
