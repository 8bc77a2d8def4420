"""Reads players' names as they are typed."""

import unicodedata
from collections.abc import Sequence

from golfcli.game.errors import GolfError
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import Rules
from golfcli.game.text import clean_name, listed, nearest, quoted
from golfcli.scorecard.scorecard import NOBODY


def read_names(rules: Rules, typed: Sequence[str]) -> tuple[str, ...]:
    """Read a table's names: one in each string, or all in one with commas or spaces between."""
    joined = " ".join(typed)
    if len(typed) == 1 or any(name.endswith(",") for name in typed):
        typed = [name for name in joined.split("," if "," in joined else None) if name.strip()]
    names = tuple(map(clean_name, typed))
    check_table(rules, len(names))
    check_distinct(names)
    return names


def check_distinct(names: Sequence[str]) -> None:
    for index, name in enumerate(names):
        if seat_called(names[:index], name):
            raise GolfError(f"two players are called {quoted(name)}; give each a different name")


def seat_called(names: Sequence[str], typed: str) -> int | None:
    """Return the seat of the player with exactly this name, in any letter case."""
    folded = [_folded(name) for name in names]
    return folded.index(_folded(typed)) + 1 if _folded(typed) in folded else None


def seats_starting(names: Sequence[str], typed: str) -> list[int]:
    """Return the seats of the players whose names start with these letters."""
    return [seat for seat, name in enumerate(names, 1) if _folded(name).startswith(_folded(typed))]


def nearest_name(names: Sequence[str], typed: str) -> str | None:
    """Return the name that a mistyped one most resembles."""
    by_folded = {_folded(name): name for name in names}
    return by_folded.get(nearest(_folded(typed), by_folded) or "")


def read_seat(names: Sequence[str], typed: str) -> int:
    """Return the seat that is meant by a name, its first letters or its number."""
    if seat := seat_called(names, typed):
        return seat
    numbered = [seat for seat in range(1, len(names) + 1) if _folded(typed) == str(seat)]
    seats = sorted({*seats_starting(names, typed), *numbered})
    if not seats and (meant := nearest_name(names, typed)):
        raise GolfError(f"nobody is called {quoted(typed)}; did you mean {meant}?")
    if len(seats) != 1:
        choice = listed([names[seat - 1] for seat in seats] or names, "or")
        raise GolfError(f"{quoted(typed)} does not name one player; type {choice}")
    return seats[0]


def read_closer(names: Sequence[str], typed: str) -> int:
    if _folded(typed) in ("nobody", "none", "no one", "-") and not seat_called(names, typed):
        return NOBODY
    return read_seat(names, typed)


def leading_name(names: Sequence[str], words: Sequence[str]) -> tuple[int, int] | None:
    """Return the seat whose whole name the words start with, and how many words it takes."""
    longest = max(len(name.split()) for name in names)
    for count in range(min(longest, len(words)), 0, -1):
        start = " ".join(words[:count])
        if seat := seat_called(names, start) or seat_called(names, start.rstrip(",:")):
            return seat, count
    return None


def split_player(names: Sequence[str], typed: str) -> tuple[int, str]:
    """Return the seat that the text starts by naming, and the rest of the text."""
    words = typed.split()
    seat, count = leading_name(names, words[:-1]) or (read_seat(names, words[0].rstrip(",:")), 1)
    return seat, " ".join(words[count:])


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
