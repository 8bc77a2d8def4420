"""Splits a stream of text into JSON documents, whatever the file is called."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from golfcli.game.errors import GolfError

GAME_LIMIT = 64 * 1024 * 1024

_BLANKS = re.compile(r"[ \t\r\n\ufeff]*")  # files joined with `cat` keep their byte-order marks
_END_OF_LINE = re.compile(r"\n")
# Inside one document `}` is never followed by `{`, and no string holds a line end.
_END_OF_INDENTED_GAME = re.compile(r"\}(?=[ \t\r]*+\n[ \t\r\n\ufeff]*+\{)")
_LEAST_READ = 256 * 1024


class Document(NamedTuple):
    text: str
    line: int


def documents(chunks: Iterable[str]) -> Iterator[Document]:
    """Yield each game's text, whether it takes one line or is indented over many.

    Raises `GolfError` at a game over the size limit, since its end may be gigabytes away.
    """
    buffer = _Buffer(chunks)
    boundary = None
    while buffer.skip_blanks():
        boundary = boundary or _boundary_for(buffer.preview())
        line = buffer.line
        yield Document(buffer.take_through(boundary), line)


def _boundary_for(start: str) -> re.Pattern[str]:
    """Return the pattern that ends a game: a line end, if an early line holds a whole game."""
    lines = [line.strip() for line in start.split("\n", 20)[:20]]
    whole_game = any(line[:1] + line[-1:] == "{}" and '"golf-log"' in line for line in lines)
    return _END_OF_LINE if whole_game and lines[0] != "[" else _END_OF_INDENTED_GAME


class _Buffer:
    """The unread end of a stream, of which only about one game is held at a time."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = iter(chunks)
        self._text = ""
        self._position = 0
        self._failure: GolfError | None = None
        self.line = 1

    def preview(self) -> str:
        return self._text[self._position : self._position + _LEAST_READ]

    def skip_blanks(self) -> bool:
        """Move to the next document, and say whether there is one."""
        skipped = 0
        while True:
            blanks = _BLANKS.match(self._text, self._position)
            assert blanks is not None
            skipped += len(self._take(blanks.end()))
            self._check_size(skipped)
            if self._position < len(self._text):
                return True
            if not self._read_more():
                return False

    def take_through(self, boundary: re.Pattern[str]) -> str:
        while not (found := boundary.search(self._text, self._position)):
            self._check_size(len(self._text) - self._position)
            if not self._read_more():
                break
        end = found.end() if found else len(self._text)
        piece = self._text[self._position : end]
        self._check_size(len(piece if piece.isascii() else piece.encode(errors="replace")))
        return self._take(end)

    def _take(self, end: int) -> str:
        piece, self._position = self._text[self._position : end], end
        self.line += piece.count("\n")
        return piece

    def _read_more(self) -> bool:
        """Double the buffer, so that searching it again each time takes linear time overall."""
        held = self._text[self._position :]
        wanted = max(_LEAST_READ, min(len(held), GAME_LIMIT - len(held)))
        pieces, gained = [held], 0
        try:
            for chunk in self._chunks:
                pieces.append(chunk)
                gained += len(chunk)
                if gained > wanted:
                    break
        except GolfError as failure:  # the games that came in before the damage still count
            self._failure = failure
        if self._failure and not gained:
            raise self._failure
        self._text, self._position = "".join(pieces), 0
        return gained > 0

    def _check_size(self, size: int) -> None:
        if size > GAME_LIMIT:
            raise GolfError(
                f"line {self.line}: no game ends within the limit of 64 MiB; is it the right file?"
            )
