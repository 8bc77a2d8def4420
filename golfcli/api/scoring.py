"""The public `score_hand`, which checks its input. The bots use the unchecked one for speed."""

from collections.abc import Iterable, Sequence

from golfcli.game import scoring
from golfcli.game.cards import UNSEEN, Card
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.text import counted, quoted
from golfcli.rulesets.lookup import load_rules


def score_hand(rules: Rules, layout: Iterable[Card | None]) -> scoring.Hand:
    """Score a grid, given row by row as cards or bare ranks.

    `None` is an empty slot, and `"??"` is an unseen card, which counts 0 and matches nothing.
    Raises `GolfError` if the layout does not fit the rules.

    >>> from golfcli import load_rules
    >>> hand = score_hand(load_rules("six-card"), ["9S", "2", "2", "9H", "K", "5"])
    >>> hand.columns, hand.score
    ((0, -2, 3), 1)
    """
    if not isinstance(rules, Rules):
        raise GolfError("score_hand needs a Rules first; get one from load_rules")
    try:
        cards = tuple(layout)
    except TypeError:
        raise GolfError("the layout must be a list of cards, row by row") from None
    try:
        _check_layout(rules, cards)
        return scoring.score_hand(rules, cards)
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        load_rules(rules)  # names the faulty setting, but is too slow to run on every call
        raise


def _check_layout(rules: Rules, cards: Sequence[object]) -> None:
    points = rules.points
    if len(cards) < rules.slots or (len(cards) > rules.slots and not rules.snapping):
        raise GolfError(
            f"the layout has {counted(len(cards), 'slot')}, but a {rules.name} grid has "
            f"{rules.slots}; give a card, or None, for each"
        )
    for slot, card in enumerate(cards, 1):
        if card is not None and not (isinstance(card, str) and (card in points or card == UNSEEN)):
            raise GolfError(
                f"slot {slot}: {quoted(str(card))} is not a card of the {rules.name} deck; "
                f"write cards as text, such as '{rules.pack[0]}'"
            )
