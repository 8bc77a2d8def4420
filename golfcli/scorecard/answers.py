"""What the scorekeeper is told: names, hands and who closed."""

import re
import unicodedata
from collections.abc import Sequence

from golfcli.game.errors import GolfError
from golfcli.game.playable import check_table
from golfcli.game.rules import TOTALS, Rules
from golfcli.game.text import clean_name, listed, plain_minus, quoted
from golfcli.scorecard.layout import read_layout
from golfcli.scorecard.scorecard import NOBODY, Entry


def read_names(rules: Rules, typed: Sequence[str]) -> tuple[str, ...]:
    """One name in each string, or all in one with commas or spaces between them."""
    joined = " ".join(typed)
    if len(typed) == 1 or any(name.endswith(",") for name in typed):
        typed = [name for name in joined.split("," if "," in joined else None) if name.strip()]
    names = tuple(map(clean_name, typed))
    check_table(rules, len(names))
    for seat, name in enumerate(names):
        if _folded(name) in map(_folded, names[:seat]):
            raise GolfError(f"two players are called {quoted(name)}; give each a different name")
    return names


def read_entry(rules: Rules, typed: str) -> Entry:
    """A lone number is a score; anything else is a layout."""
    text = plain_minus(unicodedata.normalize("NFKC", typed)).strip(" \t,")
    if not re.fullmatch(r"[-+]?[0-9]+", text):
        return read_layout(rules, typed)
    if len(text) > len(str(TOTALS[0])) or not TOTALS[0] <= int(text) <= TOTALS[1]:
        raise GolfError(f"{quoted(text)} is too large for a score; type it again")
    return int(text)


def read_seat(names: Sequence[str], typed: str) -> int:
    """The player meant by a name, its first letters or a seat's number."""
    if seat := seat_called(names, typed):
        return seat
    wanted = _folded(typed)
    seats = [
        seat
        for seat, name in enumerate(names, 1)
        if _folded(name).startswith(wanted) or wanted == str(seat)
    ]
    if len(seats) != 1:
        choice = listed([names[seat - 1] for seat in seats] or names, "or")
        raise GolfError(f"{quoted(typed)} does not name one player; type {choice}")
    return seats[0]


def read_closer(names: Sequence[str], typed: str) -> int:
    if _folded(typed) in ("nobody", "none", "no one", "-") and not seat_called(names, typed):
        return NOBODY
    return read_seat(names, typed)


def split_player(names: Sequence[str], typed: str) -> tuple[int, str]:
    """The seat that the text starts by naming, in one word or several, and the rest."""
    words = typed.split()
    longest = max(len(name.split()) for name in names)
    for count in range(min(longest, len(words) - 1), 1, -1):
        if seat := seat_called(names, " ".join(words[:count])):
            return seat, " ".join(words[count:])
    first = words[0] if seat_called(names, words[0]) else words[0].rstrip(",:")
    return read_seat(names, first), " ".join(words[1:])


def seat_called(names: Sequence[str], typed: str) -> int | None:
    """The seat of the player with just this name, in any letter case."""
    folded = [_folded(name) for name in names]
    return folded.index(_folded(typed)) + 1 if _folded(typed) in folded else None


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
