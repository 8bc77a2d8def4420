"""Works out what a line of scores can mean: points, a sum, cards, or several players' hands."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, NoReturn

from golfcli.game.cards import read_card
from golfcli.game.errors import GolfError
from golfcli.game.rules import TOTALS
from golfcli.game.text import counted, listed, plain_minus, quoted
from golfcli.scorecard.layout import example_layout, possible_layouts, spaced_layout
from golfcli.scorecard.names import leading_name, nearest_name, read_seat, seats_starting
from golfcli.scorecard.scorecard import Entry, Scorecard

_NUMBER = re.compile(r"[-+]?[0-9]+")
_SUM = re.compile(r"[-+]?[0-9]+(?: ?[-+] ?-?[0-9]+)*")
_TERM = re.compile(r"([-+]*)([0-9]+)")
_MOST_WORDS = 300
_CARD_LETTERS = set("AJQKTX")
_VERBS = ("got", "gets", "has", "had", "scored", "scores")


class Reading(NamedTuple):
    """One meaning of a line."""

    kind: Literal["points", "sum", "cards", "hole", "name"]
    hands: dict[int, Entry]
    """By seat."""
    is_plain: bool = False
    """Whether the hand is just a number or spaced cards. A pipe need not confirm that meaning."""


def read_line(card: Scorecard, typed: str) -> list[Reading]:
    """Return every meaning that a line has for the current hole, or raise `GolfError`."""
    readings: list[Reading] = []
    problem = None
    if waiting := card.waiting(card.hole):
        readings += _whole_hole(card, typed)
        # Commas separate scores. Only a full grid that does not fit the hole can be cards instead.
        if (listed_scores := _listed_scores(typed)) and readings:
            return readings
        if 0 < len(listed_scores) < card.rules.slots:
            _refuse(card, typed, None)
        try:
            readings += read_hand(card, waiting[0], typed)
        except GolfError as error:
            problem = error
    if not readings:
        return _named(card, typed) or _refuse(card, typed, problem)
    if leading_name(card.names, typed.split()[:-1]):  # a name may look like a card or a number
        with suppress(GolfError):
            readings += [Reading("name", found.hands) for found in _named(card, typed)]
    return [
        reading
        for reading in readings
        if reading.is_plain or not any(o.is_plain and o.hands == reading.hands for o in readings)
    ]


def read_hand(card: Scorecard, seat: int, typed: str) -> list[Reading]:
    """Return every meaning that the text has as one player's hand, or raise `GolfError`."""
    text = _plain(typed)
    is_number = bool(_NUMBER.fullmatch(text))
    readings = []
    problem = None
    try:
        if (points := read_points(text)) is not None:
            readings.append(Reading("points" if is_number else "sum", {seat: points}, is_number))
    except GolfError as error:
        problem = error
    try:
        layouts = possible_layouts(card.rules, typed)
    except GolfError as error:
        layouts, problem = [], problem or error
    spaced = spaced_layout(card.rules, typed)
    for layout in layouts:
        if not (is_number and layout == spaced):  # a lone number is a score, not a last card
            readings.append(Reading("cards", {seat: layout}, layout == spaced))
    if problem and not readings:
        if word := next(filter(_is_word, text.split()), None):
            raise GolfError(
                f"{quoted(word)} is not a score or a card; type the points, such as 14, "
                f"or the cards, such as {example_layout(card.rules)}"
            )
        raise problem
    return readings


def read_points(typed: str) -> int | None:
    """Return the value of a number or a sum such as `20+9-3`, or `None` for any other text."""
    text = _plain(typed)
    if not _SUM.fullmatch(text):
        return None
    terms = _TERM.findall(text.replace(" ", ""))
    if all(len(digits) <= len(str(TOTALS[0])) for _, digits in terms):
        points = sum(-int(n) if signs.count("-") % 2 else int(n) for signs, n in terms)
        if TOTALS[0] <= points <= TOTALS[1]:
            return points
    raise GolfError(f"{quoted(text)} is too large for a score; type it again")


def _plain(typed: str) -> str:
    text = " ".join(plain_minus(unicodedata.normalize("NFKC", typed)).lower().split())
    text = text.removesuffix(" points").removesuffix(" point")
    return text.replace("minus ", "-").replace("plus ", "+").strip(" ,")


def _is_word(text: str) -> bool:
    """Return whether this is a word, and not a card or a run of cards such as `AKQ` or `KSQH`."""
    letters = set(text.upper())
    is_cards = letters <= _CARD_LETTERS | set("SHDC") and text[:1].upper() in _CARD_LETTERS
    return text.isalpha() and len(text) > 1 and not is_cards and not read_card(text)


def _scores(typed: str) -> list[int]:
    """Return the scores in a line that has nothing else, with commas or else spaces between."""
    return _listed_scores(typed) or _as_scores(_plain(typed).replace(",", " ").split())


def _listed_scores(typed: str) -> list[int]:
    """Return the scores in a line that has nothing else, with commas or semicolons between."""
    return _as_scores(re.split("[,;、]", _plain(typed)))


def _as_scores(parts: list[str]) -> list[int]:
    with suppress(GolfError):
        scores = [score for part in parts if (score := read_points(part)) is not None]
        if len(scores) == len(parts) > 1:
            return scores
    return []


def _whole_hole(card: Scorecard, typed: str) -> list[Reading]:
    """Read a score for each hand that is still to come, or for everyone."""
    scores = _scores(typed)
    for seats in (card.waiting(card.hole), card.seats(card.hole)):
        if len(scores) == len(seats):
            return [Reading("hole", dict(zip(seats, scores, strict=True)))]
    return []


def _named(card: Scorecard, typed: str) -> list[Reading]:
    """Read `Dad 14`, `14 Dad` or `Dad 14, Mum 9`. A line that names nobody has no readings."""
    words = typed.split()
    if not leading_name(card.names, words):
        words = re.sub(r"(?<=[^\W\d])[:=] ?|(?<=[^\W\d]{3})(?=-?\d)", " ", typed).split()
    parts = _split_at_names(card.names, words) if len(words) <= _MOST_WORDS else []
    hands: dict[int, Entry] = {}
    for seat, hand in parts:
        name = card.names[seat - 1]
        if seat not in card.seats(card.hole):
            raise GolfError(f"{name} is not playing hole {card.hole}")
        if not hand:
            raise GolfError(f"give the score with the name, such as: {name} 14")
        readings = read_hand(card, seat, hand)
        if len(parts) == 1:
            return readings
        if len(readings) > 1 or seat in hands:
            raise GolfError(f"that could mean two things for {name}; give each hand its own line")
        hands |= readings[0].hands
    return [Reading("name", hands)] if hands else []


def _split_at_names(names: Sequence[str], words: list[str]) -> list[tuple[int, str]]:
    """Return each seat that is named, with the text of its hand."""
    seats: list[int] = []
    between: list[list[str]] = [[]]
    while words:
        word = words[0].rstrip(",:")
        # The extra words in "Dad got 14 and Mum 9". Elsewhere, "and" may be short for Andy.
        is_verb = seats and not between[0] and not between[-1] and word.lower() in _VERBS
        if is_verb or (word.lower() == "and" and between[-1] and leading_name(names, words[1:])):
            words = words[1:]
            continue
        # Inside a hand, K is a king even if someone is called K or Kim.
        is_card = read_card(word) is not None or not any(map(str.isalpha, word))
        found = None if is_card and (seats or between[0]) else leading_name(names, words)
        if not found and not is_card and seats_starting(names, word):
            found = read_seat(names, word), 1
        if not found and is_card and not seats and not between[0] and len(words) == 2:
            starting = seats_starting(names, word) if word.isalpha() else []
            found = (starting[0], 1) if len(starting) == 1 else None
        if found:
            seats.append(found[0])
            between.append([])
        else:
            between[-1].append(words[0])
        words = words[found[1] if found else 1 :]
    if between[0] and between[-1]:
        return []
    hands = between[:-1] if between[0] else between[1:]
    return [(seat, " ".join(hand).strip(",;")) for seat, hand in zip(seats, hands, strict=True)]


def _refuse(card: Scorecard, typed: str, problem: GolfError | None) -> NoReturn:
    """Raise the error that best explains a line with no meaning."""
    waiting = [card.names[seat - 1] for seat in card.waiting(card.hole)]
    first, *rest = typed.split()
    for word in (word.rstrip(",:") for word in typed.split()[:_MOST_WORDS] if rest):
        is_unknown = _is_word(word) and not seats_starting(card.names, word)
        if is_unknown and word.lower() != "and" and (meant := nearest_name(card.names, word)):
            hint = f"did you mean {meant}? If they are new, type add NAME"
            raise GolfError(f"nobody is called {quoted(word)}; {hint}")
    is_word = first.isalpha() and len(first) > 1 and not set(first.upper()) <= _CARD_LETTERS
    if is_word and not read_card(first):
        if rest and _SUM.fullmatch(_plain(" ".join(rest))):
            raise GolfError(f"nobody is called {quoted(first)}; if they are new, type add NAME")
        raise GolfError(f"{quoted(first)} is not a player or a command; type help for the list")
    if waiting and (scores := _scores(typed)):
        needed = f"{counted(len(waiting), 'score')}, for {listed(waiting)}"
        near_a_grid = problem and len(scores) >= card.rules.slots - 1
        as_cards = f". As cards, {problem}" if near_a_grid else ""
        raise GolfError(f"that is {len(scores)} scores, but the hole needs {needed}{as_cards}")
    raise problem or GolfError(f"{quoted(typed)} does not name one player")
