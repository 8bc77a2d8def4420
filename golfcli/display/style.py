"""How cards and numbers are written: plainly, with symbols and colour, or as whole words."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

from golfcli.display.layout import WIDTH, Verbatim, wrapped
from golfcli.game.cards import Card, card_name, rank_of, suit_of
from golfcli.game.text import printable

_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_NEEDED_FOR_SYMBOLS = "♠♥♦♣┌─┐│└┘░"
_INKS = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "1;33", "blue": "34"}

_NARROWEST, _WIDEST = 40, 120
_NUMBER = re.compile(r"(?<![\w.-])([-+]?)(\d+)(?:\.(\d+))?\b(?!\.\d)")
_SIGN = re.compile(r"(?<![^\s(\[])([-+])(?=\d)")
_SIGN_WORDS = {"-": "minus ", "+": "plus ", "": ""}

_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((1_000_000, "million"), (1000, "thousand"), (100, "hundred"))


class Style(NamedTuple):
    symbols: bool = False
    colour: bool = False
    spoken: bool = False
    width: int = WIDTH

    def card(self, card: Card) -> str:
        """Return a card as a sentence names it: `[QH]`, `[Q♥]` or `the queen of hearts`."""
        if self.spoken:
            return "the " + self.words(card_name(card))
        return f"[{self.face(card)}]"

    def face(self, card: Card) -> str:
        """Return what is printed on a card: `QH` or `Q♥`."""
        suit = suit_of(card)
        text = rank_of(card) + _SYMBOLS[suit] if suit and self.symbols else card
        return self.ink(text, "red" if suit in ("H", "D") else "bold")

    def number(self, number: int) -> str:
        return number_words(number) if self.spoken else str(number)

    def words(self, text: str) -> str:
        """Return our own prose with its numbers spelt out, if it is to be spoken."""
        return _NUMBER.sub(_spell_number, text) if self.spoken else text

    def fit(self, lines: Iterable[str]) -> Iterator[str]:
        """Make lines ready to print: wrapped to the width, or with their signs said aloud.

        Spoken lines are not wrapped, because a screen reader pauses at the end of each.
        """
        for line in lines:
            if isinstance(line, Verbatim):
                yield printable(line)
            elif self.spoken:
                yield _SIGN.sub(lambda sign: _SIGN_WORDS[sign[1]], line)
            else:
                yield from wrapped(line, self.width)

    def ink(self, text: str, ink: str) -> str:
        return f"\x1b[{_INKS[ink]}m{text}\x1b[0m" if self.colour else text


PLAIN = Style()
COLOURED = Style(symbols=True, colour=True)
SPOKEN = Style(spoken=True)


def style_for(stream: TextIO, *, spoken: bool = False) -> Style:
    """Return the best style that this stream can show. A pipe gets plain ASCII."""
    if spoken:
        return SPOKEN
    if not stream.isatty():
        return PLAIN
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
    return Style(symbols=_can_show_symbols(stream), colour=colour, width=width)


def unwrapped_in_a_pipe(stream: TextIO, *, spoken: bool = False) -> Style:
    """Return the stream's style, but leave a pipe's lines whole, for scripts that search them."""
    style = style_for(stream, spoken=spoken)
    return style if stream.isatty() else style._replace(width=sys.maxsize)


def number_words(number: int) -> str:
    """Spell a number out, as in `minus two`, because a screen reader may skip a minus sign."""
    if number < 0:
        return "minus " + number_words(-number)
    for size, name in _SCALES:
        if number >= size:
            rest = f" {number_words(number % size)}" if number % size else ""
            return f"{number_words(number // size)} {name}{rest}"
    if number < len(_UNITS):
        return _UNITS[number]
    return _TENS[number // 10 - 2] + (f"-{_UNITS[number % 10]}" if number % 10 else "")


def _spell_number(found: re.Match[str]) -> str:
    sign, whole, fraction = found.groups()
    decimals = "".join(f" {_UNITS[int(digit)]}" for digit in fraction or "")
    return _SIGN_WORDS[sign] + number_words(int(whole)) + (f" point{decimals}" if fraction else "")


def _can_show_symbols(stream: TextIO) -> bool:
    # Python writes UTF-8 even in the C locale, whose terminal may well not show it.
    if (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX"):
        return False
    try:
        _NEEDED_FOR_SYMBOLS.encode(stream.encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True
