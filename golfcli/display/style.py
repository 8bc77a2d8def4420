"""The ways of showing things: `Style` for the eye, and `Speech` for a screen reader.

`style_for` chooses one. Callers say what to show, and never ask which they have.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, TextIO

from golfcli.display.layout import (
    WIDTH,
    Scores,
    Verbatim,
    hanging,
    lined_up,
    padded,
    score_table,
    shortened,
    width_of,
    wrapped,
)
from golfcli.game.cards import UNSEEN, Card, card_name, rank_of, suit_of
from golfcli.game.rules import Rules
from golfcli.game.text import printable

_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_NEEDED_FOR_SYMBOLS = "♠♥♦♣┌─┐│└┘░"
_INKS = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "1;33", "blue": "34"}

_NARROWEST, _WIDEST = 40, 120
_NUMBER = re.compile(r"(?<![\w.-])([-+]?)(\d+)(?:\.(\d+))?\b(?!\.\d)")
_SIGN = re.compile(r"(?<![^\s(\[])([-+])(?=\d)")
_SIGN_WORDS = {"-": "minus ", "+": "plus ", "": ""}
_CARD_CODE = r"(?:10|[2-9AJQK])[SHDC]|JK|\?\?|-"
_NOT_CARDS = {UNSEEN: "an unknown card", "-": "an empty slot"}

_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((1_000_000, "million"), (1000, "thousand"), (100, "hundred"))


@dataclass(frozen=True)
class Style:
    symbols: bool = False
    colour: bool = False
    width: int = WIDTH

    pace: ClassVar[float] = 0.6
    """The usual wait before a bot's turn is shown, in seconds."""

    def card(self, card: Card) -> str:
        """Return a card as a sentence names it: `[QH]` or `[Q♥]`."""
        return f"[{self.face(card)}]"

    def face(self, card: Card) -> str:
        """Return what is printed on a card: `QH` or `Q♥`."""
        suit = suit_of(card)
        text = rank_of(card) + _SYMBOLS[suit] if suit and self.symbols else card
        return self.ink(text, "red" if suit in ("H", "D") else "bold")

    def code(self, card: Card) -> str:
        """Return a card as people type it."""
        return card

    def number(self, number: int) -> str:
        return str(number)

    def words(self, text: str) -> str:
        """Return our own prose, which has numbers in it and no player's name."""
        return text

    def finding(self, message: str, names: Sequence[str]) -> str:
        """Return a message from an audit, which has card codes and these names in it."""
        return message

    def name(self, name: str, room: int) -> str:
        return shortened(name, room)

    def key(self, word: str, letter: str) -> str:
        """Return a word to type, with the letter that stands for it."""
        return f"{self.ink(word, 'yellow')} ({letter})"

    def time(self, when: datetime) -> str:
        """Return the date and time that a line starts with."""
        return f"{when:%Y-%m-%d %H:%M} "

    def ink(self, text: str, ink: str) -> str:
        return f"\x1b[{_INKS[ink]}m{text}\x1b[0m" if self.colour else text

    def heading(self, title: str) -> str:
        rule = "─" if self.symbols else "-"
        return self.ink(f"{rule * 2} {title} ".ljust(self.width - 1, rule), "bold")

    def moves(self, first: int, last: int, told: str) -> str:
        """Return a sentence beside the numbers of the moves that it tells."""
        return f"{f'{first}-{last}' if last > first else first:>7}  {told}"

    def bullet(self, text: str) -> list[str]:
        return hanging("- ", text, self.width)

    def labelled(self, label: str, text: str, margin: int) -> list[str]:
        """Return the text beside a margin of this width, which holds the label."""
        return hanging(padded(label, margin), text, self.width)

    def listing(self, meanings: Mapping[str, str], indent: str = "  ") -> Iterator[str]:
        """Yield terms and their meanings, in two columns unless those would be cramped."""
        margin = len(indent) + max(map(width_of, meanings)) + 2
        cramped = margin > self.width * 2 // 5
        for term, meaning in meanings.items():
            if cramped:
                yield f"{indent}{term}: {meaning}"
            else:
                yield from self.labelled(indent + term, meaning, margin)

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
        """Yield rows that each hold a name and then figures, under their headings."""
        sides = ">" * len(headings[1:])
        room = self.width - len(lined_up([row[1:] for row in (headings, *rows)], sides)[0]) - 4
        cells = [(shortened(str(name), max(room, len(headings[0]))), *rest) for name, *rest in rows]
        return (f"  {line}" for line in lined_up([headings, *cells], f"<{sides}"))

    def scores(self, names: Sequence[str], by_hole: Scores, totals: Sequence[int]) -> list[str]:
        """Return a scorecard. A score of `None` is for a hole that the player did not play."""
        return score_table(names, by_hole, totals, self.width)

    def rules(self, rules: Rules, *, whole_sheet: bool = False) -> list[str]:
        from golfcli.rulesets.sheet import full_sheet_lines, sheet_lines

        return (full_sheet_lines if whole_sheet else sheet_lines)(rules, self.width)

    def picture(self, drawn: Iterable[str], alt: Iterable[str] = ()) -> list[str]:
        """Return lines that only the eye can take in. `alt` says the same in sentences.

        Only one of them is read, so pass generators if they are costly to make.
        """
        return list(drawn)

    def fit(self, lines: Iterable[str]) -> Iterator[str]:
        """Make lines ready to print."""
        for line in lines:
            yield from [printable(line)] if isinstance(line, Verbatim) else self._fitted(line)

    def _fitted(self, line: str) -> list[str]:
        return wrapped(line, self.width)


class Speech(Style):
    """Whole words and sentences. No line is wrapped, since a screen reader pauses at each end."""

    pace = 0  # a screen reader sets its own

    def card(self, card: Card) -> str:
        return "the " + self.words(card_name(card))

    code = card

    def number(self, number: int) -> str:
        return number_words(number)

    def words(self, text: str) -> str:
        return _NUMBER.sub(_spell_number, text)

    def finding(self, message: str, names: Sequence[str]) -> str:
        def in_words(found: re.Match[str]) -> str:
            code = found[0]
            return code if code in names else _NOT_CARDS.get(code) or self.card(code)

        choices = [*map(re.escape, sorted(names, key=len, reverse=True)), _CARD_CODE]
        return re.sub(rf"(?<!\S)(?:{'|'.join(choices)})(?![\w-])", in_words, message)

    def name(self, name: str, room: int) -> str:
        return name

    def key(self, word: str, letter: str) -> str:
        return word

    def time(self, when: datetime) -> str:
        return f"{when.day} {when:%B %Y at %H:%M},"

    def heading(self, title: str) -> str:
        return f"{title}."

    def moves(self, first: int, last: int, told: str) -> str:
        return f"Move {first}. {told}"

    def bullet(self, text: str) -> list[str]:
        return [text]

    def labelled(self, label: str, text: str, margin: int) -> list[str]:
        return [f"{label.strip()}: {text.removesuffix('.')}."]

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
        for name, *figures in rows:
            said = ", ".join(map("{} {}".format, headings[1:], figures)).lower()
            yield f"{headings[0]} {name}: {self.words(said)}.".lstrip()

    def scores(self, names: Sequence[str], by_hole: Scores, totals: Sequence[int]) -> list[str]:
        lines = []
        for name, total, *own in zip(names, totals, *by_hole, strict=True):
            holes = ", ".join("no score" if score is None else self.number(score) for score in own)
            lines.append(f"{name}: {holes + '; ' if holes else ''}total {self.number(total)}.")
        return lines

    def rules(self, rules: Rules, *, whole_sheet: bool = False) -> list[str]:
        from golfcli.rulesets.sheet import spoken_rules, spoken_sheet_lines

        return list(map(self.words, (spoken_sheet_lines if whole_sheet else spoken_rules)(rules)))

    def picture(self, drawn: Iterable[str], alt: Iterable[str] = ()) -> list[str]:
        return list(alt)

    def _fitted(self, line: str) -> list[str]:
        return [_SIGN.sub(lambda sign: _SIGN_WORDS[sign[1]], line)]


PLAIN = Style()
SPOKEN = Speech(width=sys.maxsize)


def style_for(stream: TextIO | None, *, spoken: bool = False) -> Style:
    """Return the best style that this stream can show. A pipe gets plain ASCII."""
    if spoken:
        return SPOKEN
    if stream is None or not stream.isatty():
        return PLAIN
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
    return Style(symbols=_can_show_symbols(stream), colour=colour, width=width)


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
