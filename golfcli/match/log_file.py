"""A match's log file, written a deal at a time so that a run can stop anywhere and go on.

In a gzipped file each deal is a gzip member of its own, with no time in it. So the bytes never
depend on who packed a deal, or when.
"""

import gzip
import os
import sys
import tempfile
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import IO, Literal, NamedTuple, TypeAlias

from golfcli.files.json_stream import GAME_LIMIT
from golfcli.files.reading import UnreadableError, reason
from golfcli.files.writing import cannot_write
from golfcli.game.errors import GolfError

Packing: TypeAlias = Literal["plain", "gzip"]

_START_OF_A_GAME = b'{"format":"golf-log",'
_READ_SIZE = 16 * 1024
_NOT_AS_WRITTEN = "--resume needs the log just as golfcli match wrote it; start again with --force"


def packing_of(path: str) -> Packing:
    return "gzip" if path.lower().endswith(".gz") else "plain"


def packed(lines: Sequence[str], packing: Packing) -> bytes:
    plain = "".join(lines).encode()
    return gzip.compress(plain, compresslevel=6, mtime=0) if packing == "gzip" else plain


class LogWriter:
    """Appends to a file after its first `keep` bytes. Until a deal comes, it changes nothing."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.keep = 0
        self._stream: IO[bytes] | None = None

    def write(self, stored: bytes) -> None:
        try:
            self._stream = self._stream or self._open()
            self._stream.write(stored)
            self._stream.flush()
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def close(self) -> None:
        if self._stream:
            with suppress(OSError):  # a failure to flush has been reported by `write`
                self._stream.close()

    def _open(self) -> IO[bytes]:
        stream = open(self.path, "ab")  # noqa: SIM115
        if os.path.isfile(self.path):
            if not _locked(stream):
                stream.close()
                raise GolfError(f"{self.path}: another match is writing it; choose another name")
            stream.truncate(self.keep)
        return stream


@contextmanager
def whole_log(path: str) -> Iterator[Callable[[Sequence[str]], None]]:
    """Gives a function that takes each deal's lines. The file is touched only if all goes well."""
    with tempfile.TemporaryFile() as draft, closing(LogWriter(path)) as writer:

        def keep(lines: Sequence[str]) -> None:
            draft.write(packed(lines, packing_of(path)))

        yield keep
        draft.seek(0)
        while stored := draft.read(_READ_SIZE):
            writer.write(stored)


def _locked(stream: IO[bytes]) -> bool:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # some network file systems have no locks at all
            return not isinstance(error, BlockingIOError | PermissionError)
    return True


class StoredLine(NamedTuple):
    text: bytes
    end: int | None
    """Where the file can be cut to end with this line, if it can."""


def whole_lines(path: str) -> Generator[StoredLine, None, None]:
    """Each line of a log that an earlier run left, without the torn end that a kill may leave."""
    try:
        with open(path, "rb") as stream:
            yield from (_gzip_lines if packing_of(path) == "gzip" else _plain_lines)(stream)
    except (ValueError, zlib.error):
        raise not_as_written(path) from None
    except OSError as error:
        raise UnreadableError(path, f"cannot read it: {reason(error)}; check the path") from None


def not_as_written(path: str) -> GolfError:
    return UnreadableError(path, _NOT_AS_WRITTEN)


def _plain_lines(stream: IO[bytes]) -> Iterator[StoredLine]:
    while (line := stream.readline(GAME_LIMIT)).endswith(b"\n"):
        yield StoredLine(line, stream.tell())
    _check_torn(line)


def _gzip_lines(stream: IO[bytes]) -> Iterator[StoredLine]:
    unread = b""
    while True:
        member, text = zlib.decompressobj(wbits=31), bytearray()
        while not member.eof:
            unread = unread or stream.read(_READ_SIZE)
            if not unread or len(text) >= GAME_LIMIT:
                return _check_torn(bytes(text))
            text += member.decompress(unread)
            unread = member.unused_data
        *earlier, last = bytes(text).splitlines(keepends=True)
        yield from (StoredLine(line, None) for line in earlier)
        yield StoredLine(last, stream.tell() - len(unread))


def _check_torn(end: bytes) -> None:
    """What is about to be cut off must be the start of one of our games, and nothing else."""
    start = end[: len(_START_OF_A_GAME)]
    if len(end) >= GAME_LIMIT or not _START_OF_A_GAME.startswith(start):
        raise ValueError
