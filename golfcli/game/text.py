"""Checks the text of names, seeds and cuts, and has small helpers for writing messages."""

import re
import unicodedata
from collections.abc import Iterable

from golfcli.game.errors import GolfError

LONGEST_NAME = 64

# Controls, line separators, direction overrides and surrogates: each can disguise a line of output.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2212\u2013\u2014\u2010\u2011\ufe63\uff0d", "-"))


def unsafe_character(text: str) -> str | None:
    """Return the first character that a log may not hold, as a code point such as `U+001B`."""
    found = _UNSAFE.search(text)
    return f"U+{ord(found[0]):04X}" if found else None


def printable(text: str) -> str:
    """Make text safe for a terminal by writing each unsafe character as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(text: str, longest: int = 40) -> str:
    """Return a user's text for an error message: safe, short and in quotes."""
    return "'" + printable(text if len(text) <= longest else text[:longest] + "...") + "'"


def plain_minus(text: str) -> str:
    """Undo what word processors do to a minus sign."""
    return text.translate(_MINUS_SIGNS)


def clean_text(typed: str, what: str, *, longest: int, shortest: int = 1) -> str:
    """Return typed text as it is stored and hashed: in form NFC, without outer spaces."""
    text = unicodedata.normalize("NFC", typed).strip(" ")
    if character := unsafe_character(text):
        raise GolfError(f"the {what} holds the unprintable character {character}; remove it")
    if not shortest <= len(text) <= longest:
        raise GolfError(f"the {what} has {len(text)} characters; give {shortest} to {longest}")
    return text


def clean_name(typed: str) -> str:
    return clean_text(typed.strip(), "name", longest=LONGEST_NAME)


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as `a`, `a and b` or `a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def as_sentence(message: str) -> str:
    """Give an error message a capital letter and, unless it ends in a question, a full stop."""
    return message[:1].upper() + message[1:] + ("" if message.endswith("?") else ".")


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as `1 hole` or `9 holes`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def nearest(word: str, known: Iterable[str], *, cutoff: float = 0.6) -> str | None:
    """Return the known word that a mistyped one most resembles."""
    from difflib import get_close_matches

    matches = get_close_matches(word[:100], list(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def suggestion(word: str, known: Iterable[str], otherwise: str) -> str:
    """Ask whether the nearest known word was meant or, if none is near, give this advice."""
    guess = nearest(word, known)
    return f"did you mean '{guess}'?" if guess else otherwise
