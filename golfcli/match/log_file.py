"""A match's log file, written a deal at a time so that a run can stop anywhere and continue.

In a gzipped file each deal is a gzip member of its own, with no time or system in its header. So
the bytes do not depend on which worker packed a deal, or when.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Literal, NamedTuple, TypeAlias

from golfcli.files.json_stream import GAME_LIMIT
from golfcli.files.reading import UnreadableError, reason
from golfcli.files.writing import cannot_write, is_device, locked
from golfcli.game.errors import GolfError

Packing: TypeAlias = Literal["plain", "gzip"]

# The magic number, deflate, no flags, no time, no extra flags, and the system "unknown".
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_READ_SIZE = 16 * 1024


def packing_of(path: str) -> Packing:
    return "gzip" if path.lower().endswith(".gz") else "plain"


def packed(lines: Sequence[str], packing: Packing) -> bytes:
    plain = "".join(lines).encode()
    if packing == "plain":
        return plain
    return _GZIP_HEADER + gzip.compress(plain, compresslevel=6, mtime=0)[len(_GZIP_HEADER) :]


class LogWriter:
    """Writes deals to a log. The file is not touched until the first one comes."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.resume_at: int | None = None
        """The size to cut the file to before adding to it. With `None` the file is replaced."""
        self._target = Path(os.path.realpath(path))
        self._old_file: Path | None = None
        self._stream: IO[bytes] | None = None

    def write(self, stored: bytes) -> None:
        try:
            self._stream = self._stream or self._open()
            self._stream.write(stored)
            self._stream.flush()
        except OSError as error:
            self.close(abandon=True)
            raise cannot_write(self.path, error) from None

    def close(self, *, abandon: bool = False) -> None:
        """Stop writing. With `abandon`, the file that was being replaced is put back."""
        if self._stream:
            with suppress(OSError):  # `write` has reported any failure to flush
                self._stream.close()
        old_file, self._old_file = self._old_file, None
        if old_file and abandon:
            old_file.replace(self._target)
        elif old_file:
            old_file.unlink(missing_ok=True)

    def _open(self) -> IO[bytes]:
        if os.path.isfile(self.path):
            if self.resume_at is None:  # the old file is kept until the end, in case the disk fills
                aside = self._target.with_name(f".{self._target.name[:100]}.replaced")
                self._old_file = self._target.replace(aside)
            else:
                os.truncate(self.path, self.resume_at)
        return open(self.path, "ab")


@contextmanager
def log_writer(path: str) -> Iterator[LogWriter]:
    """Lock a log against other runs, and yield its writer."""
    with nullcontext() if is_device(path) else locked(path), closing(LogWriter(path)) as writer:
        yield writer


@contextmanager
def whole_log(path: str) -> Iterator[Callable[[Sequence[str]], None]]:
    """Yield a function that takes each deal's lines. The file is written only if all goes well."""
    with tempfile.TemporaryFile() as draft, log_writer(path) as writer:

        def keep(lines: Sequence[str]) -> None:
            try:
                draft.write(packed(lines, packing_of(path)))
                draft.flush()
            except OSError as error:
                with suppress(OSError):
                    draft.close()
                raise cannot_write(path, error) from None

        yield keep
        draft.seek(0)
        try:
            while stored := draft.read(_READ_SIZE):
                writer.write(stored)
        except BaseException:
            writer.close(abandon=True)
            raise


class StoredLine(NamedTuple):
    text: bytes
    end: int | None = None
    """The size at which the file would end with this line, if it can be cut there."""
    torn: bool = False
    """Whether it belongs to the unfinished last write that a kill may leave."""


def stored_lines(path: str) -> Generator[StoredLine, None, None]:
    """Yield each line of a log that an earlier run left."""
    try:
        with open(path, "rb") as stream:
            yield from (_gzip_lines if packing_of(path) == "gzip" else _plain_lines)(stream)
    except (ValueError, zlib.error):
        raise not_as_written(path) from None
    except OSError as error:
        raise UnreadableError(path, f"cannot read it: {reason(error)}; check the path") from None


def not_as_written(path: str) -> GolfError:
    return UnreadableError(
        path,
        "--resume needs this match's log, just as golfcli match wrote it; check the file and the "
        "--seed, or replace it with --force instead of --resume",
    )


def _plain_lines(stream: IO[bytes]) -> Iterator[StoredLine]:
    while line := stream.readline(GAME_LIMIT):
        if len(line) >= GAME_LIMIT:
            raise ValueError
        yield StoredLine(line, stream.tell(), torn=not line.endswith(b"\n"))


def _gzip_lines(stream: IO[bytes]) -> Iterator[StoredLine]:
    unread = b""
    while unread := unread or stream.read(_READ_SIZE):
        if not _GZIP_HEADER.startswith(unread[: len(_GZIP_HEADER) - 1]):  # any system will do
            raise ValueError
        member, text = zlib.decompressobj(wbits=31), bytearray()
        while not member.eof and (unread := unread or stream.read(_READ_SIZE)):
            text += member.decompress(unread)
            unread = member.unused_data
            if len(text) >= GAME_LIMIT:
                raise ValueError
        lines = bytes(text).splitlines(keepends=True)
        if not member.eof:
            yield from (StoredLine(line, torn=True) for line in lines or [b""])
            return
        *earlier, last = lines
        yield from map(StoredLine, earlier)
        yield StoredLine(last, stream.tell() - len(unread))
