"""The deal, a turn and the end of a hole, in words."""

from collections.abc import Iterator
from typing import Literal

from golfcli.game.multi_swap import MOST_CARDS
from golfcli.game.rules import Power, Rules
from golfcli.game.text import counted
from golfcli.rulesets.card_words import cards_named, grouped
from golfcli.rulesets.score_words import kinds_of_match

_AFTER_DISCARD = {
    "flip": "throw it away and turn up one of your face-down cards",
    "may-flip": "throw it away and, if you like, turn up one of your face-down cards",
    "flip-unless-last": "throw it away and turn up one of your face-down cards "
    "(your last one may stay down)",
    "nothing": "throw it away",
}
_POWERS: dict[Power, str] = {
    "look-own": "look at one of {your} own cards",
    "look-other": "look at one of another player's cards",
    "exchange": "exchange one of {your} cards with another player's, unseen",
    "look-exchange": "look at any one card, then exchange one of {your}s with another player's",
    "look-two-exchange": (
        "look at any two cards, then exchange one of {your}s with another player's"
    ),
}


def power_words(power: Power, whose: Literal["your", "their"] = "your") -> str:
    """Say what a power lets a player do."""
    return _POWERS[power].format(your=whose)


def grid(rules: Rules) -> str:
    return f"{rules.slots} cards face down, in {shape(rules)}"


def shape(rules: Rules) -> str:
    return f"{counted(rules.rows, 'row')} of {rules.columns}"


def opening(rules: Rules) -> str:
    if not rules.opening_cards:
        return "Nobody sees a card before play starts."
    if rules.opening == "flip":
        return f"Turn up any {rules.opening_cards} of your cards."
    where = "in the row nearest you" if rules.opening == "peek-near" else "of your cards"
    them = "it" if rules.opening_cards == 1 else "them"
    return f"Peek at {rules.opening_cards} {where}, once, and remember {them}."


def setting_up(rules: Rules) -> Iterator[str]:
    yield f"Deal each player {grid(rules)}."
    if "column" in kinds_of_match(rules):
        yield "A line of cards from top to bottom is a column."
    if rules.start_discard:
        yield "Turn up the next card to start the discard pile."
        yield "The rest is the stock, to draw from."
    else:
        yield "The rest is the stock, to draw from. The discard pile starts empty."
    yield opening(rules)


def who_starts(rules: Rules) -> Iterator[str]:
    if rules.first_turn == "usual":
        yield "Pick a player to start. Turns go to the left."
        does = "starts"
    else:
        yield from _first_turn(rules)
        yield "Turns go to the left."
        yield "Pick a player to be dealt to first, and to choose their opening cards first."
        does = "is dealt to first"
    if rules.holes > 1 and rules.first_player == "rotate":
        yield f"In each new hole, the next player along {does}."
    elif rules.holes > 1:
        yield (
            f"Whoever scored lowest in a hole {does} in the next; "
            "a tie goes to the lower total, then the earlier seat."
        )


def _first_turn(rules: Rules) -> Iterator[str]:
    if rules.opening == "flip" and rules.opening_cards:
        yield (
            "Add up your face-up cards: the highest sum starts. "
            "In a tie, whoever turned them up first starts."
        )
    else:
        yield "The player who was dealt to first starts."
    if rules.first_turn == "closer" and rules.holes > 1:
        yield "After the first hole, whoever closed the last hole starts instead."


def choices(rules: Rules) -> Iterator[str]:
    """Yield the things that a player may do with a turn."""
    yield "Take the top discard and swap it for one of your cards."
    yield f"Or draw from the stock: swap that card in, or {_AFTER_DISCARD[rules.after_discard]}."
    if rules.flip_turn:
        yield "Or just turn up one of your face-down cards."
    if rules.ending == "knock":
        yield "Or knock on the table instead of taking a card, to close the hole."


def a_turn(rules: Rules) -> Iterator[str]:
    yield from choices(rules)
    yield (
        f"When you swap, the new card lies face {rules.swapped_in} and the old one goes on the "
        "discard pile. You may not look at a face-down card before you swap it."
    )
    if rules.multi_swap:
        yield (
            f"You may swap the card in hand for 2 to {MOST_CARDS} of your cards that you claim "
            "are equal. If they are not, all see them, they stay, and your new card is discarded."
        )
    yield "If the stock runs out, shuffle the discard pile, all but its top card, to make another."


def power_list(rules: Rules) -> list[str]:
    return [
        f"{cards_named(cards, 'or').capitalize()}: {power_words(power)}."
        for power, cards in grouped(rules.powers).items()
    ]


def powers(rules: Rules) -> Iterator[str]:
    if rules.powers:
        yield "Draw one of these from the stock and throw it away at once, and you may use it."
        yield from power_list(rules)


def snapping(rules: Rules) -> Iterator[str]:
    if rules.snapping:
        yield (
            "To snap is to throw a card, yours or another player's, on a discard of the same rank. "
            "After each discard everyone gets one chance, in turn, starting with the player who "
            "discarded, until someone snaps correctly."
        )
        yield "After snapping another player's card, move one of your own into its place."
        yield "If you are wrong, show the card, put it back and take an extra one, unseen."


def closing(rules: Rules) -> str:
    """Say how a hole is closed, and what follows."""
    can_empty = rules.snapping or rules.matched_column == "remove"
    if rules.ending == "all-up":
        how = "ending a turn with no face-down card"
    else:
        how = "knocking, or by having no cards left" if can_empty else "knocking"
    then = "everyone else has one more turn" if rules.last_turns else "the hole ends at once"
    return f"You close the hole by {how}; then {then}."


def ending(rules: Rules) -> Iterator[str]:
    yield "A hole ends after one player closes it. That player is called the closer."
    yield closing(rules)
    if rules.closer_protected:
        no_snap = " cannot snap, and" if rules.snapping else ""
        yield f"The closer{no_snap} is safe: nobody may touch or look at the closer's cards."
    yield f"A hole also stops after {counted(rules.turn_limit, 'turn')} each."
