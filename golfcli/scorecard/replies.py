"""The scorekeeper's longer replies: the greeting, the help, and a hand's working."""

from collections.abc import Iterator

from golfcli.display.layout import Verbatim
from golfcli.display.style import Style
from golfcli.game.adjustments import compares_hands
from golfcli.game.scoring import score_hand
from golfcli.game.text import counted, listed
from golfcli.scorecard.layout import example_layout
from golfcli.scorecard.report import report
from golfcli.scorecard.scorecard import Entry, Scorecard
from golfcli.scorecard.working import suit_warnings

_COMMANDS = {
    "undo": "take back the last step",
    "fix NAME HAND": "correct a player's latest hand",
    "fix HOLE NAME HAND": "correct a hand in any hole",
    "closer HOLE NAME": "correct who closed a hole",
    "add NAME": "seat a late arrival; or add NAME after NAME",
    "start NAME TOTAL": "correct what a late arrival started on",
    "remove NAME": "go on without a player",
    "rename NAME to NEW": "change a name",
    "scorecard": "show the scores so far",
    "rules": "show the rules",
    "page": "write the result as a page to print or send",
    "rematch": "start a new card for the same table",
    "quit": "stop; every entry is already saved",
}


def greeting_lines(card: Scorecard, style: Style) -> Iterator[str]:
    names = [card.names[seat - 1] for seat in card.seats(card.hole)]
    yield f"Keeping score at {card.rules.name} for {listed(names)}."
    yield from _how_to_answer(card, style)
    yield "For a slip, type undo or fix. For a late arrival, type add. Type help for more."
    if card.lines:
        yield from report(card, style)


def help_lines(card: Scorecard, style: Style) -> Iterator[str]:
    yield from _how_to_answer(card, style)
    hidden = "" if card.needs_closer else "closer HOLE NAME"
    commands = {typed: about for typed, about in _COMMANDS.items() if typed != hidden}
    yield "You can also type:"
    yield from style.listing(commands)


def working_lines(card: Scorecard, entry: Entry, style: Style) -> Iterator[str]:
    """Show how a hand adds up, if it was typed as cards."""
    if isinstance(entry, int):
        return
    hand = score_hand(card.rules, entry)
    bonus = f"; bonus {hand.bonus}" if hand.bonus else ""
    columns = ", ".join(map(str, hand.columns))
    parts = f"Columns {columns}{bonus}" if card.rules.matched_column != "count" else "The cards"
    yield f"  {parts}: {counted(hand.score, 'point')}."
    yield from (f"  {text}." for text in suit_warnings(card.rules, entry, style))


def page_lines(path: str) -> list[str]:
    return ["The result is ready to open, print or send:", Verbatim(f"  {path}")]


def _how_to_answer(card: Scorecard, style: Style) -> Iterator[str]:
    rules, seats = card.rules, card.seats(card.hole)
    scores = " ".join(str((11 + 4 * index) % 16) for index in range(len(seats)))
    examples = {
        "14": "the points, or a sum such as 20+9-3",
        example_layout(rules): "the cards",
        f"{card.names[seats[-1] - 1]} 14": "anyone's hand, in any order",
        scores: "the whole hole",
    }
    yield "Enter the hands in any of these ways:"
    yield from style.listing(examples)
    if card.needs_closer or compares_hands(rules):
        yield "Give a hand's own points: bonuses and penalties are worked out for you."
    if rules.kamikaze_hand:
        yield f"A hand of {' '.join(rules.kamikaze_hand)} must be typed as cards."
