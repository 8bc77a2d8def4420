"""Reads text as people really save it."""

import codecs
import gzip
import io
import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, TypeAlias

from golfcli.game.errors import GolfError

AnyPath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = AnyPath | IO[str] | IO[bytes]

STDIN = "-"
SMALL_FILE_LIMIT = 64 * 1024
_LOG_ENDINGS = (".json", ".jsonl", ".json.gz", ".jsonl.gz")
_CHUNK = 256 * 1024
_NOT_TEXT = "this is not UTF-8 or UTF-16 text; save it as UTF-8"


class UnreadableError(GolfError):
    """A file, or one game in it, that cannot be read. The message starts with where."""

    def __init__(self, source: Source, problem: str) -> None:
        self.source, self.problem = source_name(source), problem
        super().__init__(f"{self.source}: {problem}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source, self.problem)


def source_name(source: Source) -> str:
    """Return what a message calls a path or an open file."""
    if isinstance(source, str | bytes | os.PathLike):
        return "standard input" if source == STDIN else os.fsdecode(source)
    name = getattr(source, "name", None)
    return name if name and isinstance(name, str) else "the file"


def logs_in_folder(top: AnyPath) -> Iterator[str]:
    """Yield the log files anywhere below a folder, in name order.

    Hidden names are skipped. So are pipes and devices, since opening one can block for ever.
    """
    unlistable: list[OSError] = []
    for folder, subfolders, names in os.walk(top, onerror=unlistable.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(names):
            path = os.path.join(folder, name)
            is_log = name.lower().endswith(_LOG_ENDINGS) and not name.startswith(".")
            if is_log and (os.path.isfile(path) or not os.path.exists(path)):
                yield path  # a broken link is reported when it is read
    yield from (error.filename for error in unlistable)  # reading one will say what is wrong


def text_chunks(source: Source) -> Iterator[str]:
    """Yield the text of a path or an open file in pieces, with every line end as a newline.

    It may be gzipped, and in UTF-8 or UTF-16. Bytes that are not UTF-8 come through as
    surrogates, so that one bad line does not spoil the others.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        yield from map(newlines.decode, _decoded(source))
        yield newlines.decode("", final=True)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UnreadableError(
            source, "the gzip data is damaged or cut short; copy it again"
        ) from None
    except UnicodeError:
        raise UnreadableError(source, _NOT_TEXT) from None
    except ValueError as error:  # a file that is closed or only for writing, or a NUL in a path
        raise UnreadableError(source, f"cannot read it: {error}") from None
    except OSError as error:
        raise UnreadableError(source, f"cannot read it: {reason(error)}; check the path") from None


def _decoded(source: Any) -> Iterator[str]:
    if not isinstance(source, str | bytes | os.PathLike):
        if not hasattr(source, "read"):
            raise GolfError(f"give a path or an open file, not {type(source).__name__}")
        if isinstance(source.read(0), str):
            yield from iter(lambda: source.read(_CHUNK), "")
            return
    with _open_binary(source) as stream:
        chunk = stream.read(4)
        encoding = json.detect_encoding(chunk)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
        decoder = codecs.getincrementaldecoder(encoding)(errors)
        while chunk:
            yield decoder.decode(chunk)
            chunk = stream.read1(_CHUNK)
        yield decoder.decode(b"", final=True)


def typed_lines() -> Iterator[str]:
    """Yield each line of standard input as soon as it is complete."""
    if sys.stdin is None:
        return
    with _open_binary(STDIN) as stream:
        encoding = json.detect_encoding(stream.peek(4)[:4])
        text = io.TextIOWrapper(stream, encoding, errors="replace")
        try:
            while line := text.readline(SMALL_FILE_LIMIT):
                yield line.rstrip("\n")
        except UnicodeError:
            raise UnreadableError(STDIN, _NOT_TEXT) from None
        finally:
            with suppress(ValueError):
                text.detach()  # or it would close standard input


def check_decoded(source: Source, text: str, first_line: int = 1) -> None:
    """Raise `UnreadableError` at the first byte that `text_chunks` could not decode."""
    try:
        if not text.isascii():
            text.encode()
    except UnicodeEncodeError as error:
        line = first_line + text.count("\n", 0, error.start)
        problem = f"line {line} is not UTF-8 text; save the file as UTF-8"
        raise UnreadableError(source, problem) from None


def read_small_text(path: AnyPath, limit: int = SMALL_FILE_LIMIT) -> str:
    """Return the whole text of a file, or refuse it as soon as it passes `limit` bytes."""
    text, size = "", 0
    for chunk in text_chunks(path):
        text += chunk
        size += len(chunk.encode(errors="surrogateescape"))
        if size > limit:
            problem = f"it is over the limit of {limit // 1024:,} KiB; is it the right file?"
            raise UnreadableError(path, problem)
    check_decoded(path, text)
    return text


def reason(error: OSError) -> str:
    """Return the system's words for an error, such as `permission denied`."""
    return (error.strerror or str(error)).lower()


@contextmanager
def _open_binary(source: Source) -> Iterator[io.BufferedReader | gzip.GzipFile]:
    """Open a source for its unpacked bytes. A file that was already open is left open."""
    with ExitStack() as stack:
        raw: Any = source
        if source == STDIN:
            if sys.stdin is None:
                raise UnreadableError(source, "it is closed; name a file instead")
            raw = sys.stdin.buffer
        elif isinstance(source, str | bytes | os.PathLike):
            raw = stack.enter_context(open(source, "rb"))
        stream = raw
        if not isinstance(raw, io.BufferedReader):
            stream = io.BufferedReader(raw)
            stack.callback(lambda: stream.closed or stream.detach())
        gzipped = stream.peek(2)[:2] in (b"\x1f", b"\x1f\x8b")
        yield stack.enter_context(gzip.GzipFile(fileobj=stream)) if gzipped else stream
