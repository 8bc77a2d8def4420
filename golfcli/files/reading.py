"""Reads text as people really save it."""

import codecs
import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, TypeAlias

from golfcli.game.errors import GolfError

AnyPath: TypeAlias = str | os.PathLike[str]

STDIN = "-"
SMALL_FILE_LIMIT = 64 * 1024
_LOG_ENDINGS = (".json", ".jsonl", ".json.gz", ".jsonl.gz")
_CHUNK = 256 * 1024
_NOT_TEXT = "this is not UTF-8 or UTF-16 text; save it as UTF-8"


class UnreadableError(GolfError):
    """A file, or one game in it, that cannot be read. The message starts with where."""

    def __init__(self, source: AnyPath, problem: str) -> None:
        super().__init__(f"{source_name(source)}: {problem}")
        self.source, self.problem = source, problem

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source, self.problem)


def source_name(path: AnyPath) -> str:
    return "standard input" if path == STDIN else os.fspath(path)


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


def text_chunks(path: AnyPath) -> Iterator[str]:
    """A file's text, piece by piece: gzipped or not, in UTF-8 or UTF-16, with or without a mark.

    Bytes that are not UTF-8 come through as surrogates, so that one bad line spoils no other.
    """
    try:
        with _open_binary(path) as stream:
            chunk = stream.read(4)
            encoding = _encoding(chunk)
            errors = "surrogateescape" if encoding == "utf-8-sig" else "strict"
            decoder = codecs.getincrementaldecoder(encoding)(errors)
            while chunk:
                yield decoder.decode(chunk)
                chunk = stream.read1(_CHUNK)
            yield decoder.decode(b"", final=True)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UnreadableError(
            path, "the gzip data is damaged or cut short; copy it again"
        ) from None
    except UnicodeError:
        raise UnreadableError(path, _NOT_TEXT) from None
    except OSError as error:
        raise UnreadableError(path, f"cannot read it: {reason(error)}; check the path") from None


def typed_lines() -> Iterator[str]:
    """Standard input's lines, each as soon as it is whole, for a conversation."""
    if sys.stdin is None:
        return
    with _open_binary(STDIN) as stream:
        text = io.TextIOWrapper(stream, _encoding(stream.peek(4)[:4]), errors="replace")
        try:
            while line := text.readline(SMALL_FILE_LIMIT):
                yield line.rstrip("\n")
        except UnicodeError:
            raise UnreadableError(STDIN, _NOT_TEXT) from None
        finally:
            with suppress(ValueError):
                text.detach()  # or it would close standard input


def undecodable_line(text: str) -> int | None:
    """The line of the first byte that `text_chunks` could not decode."""
    try:
        if not text.isascii():
            text.encode()
    except UnicodeEncodeError as error:
        return text.count("\n", 0, error.start) + 1
    return None


def read_small_text(path: AnyPath) -> str:
    """The whole of a rules, match or seed file."""
    text, size = "", 0
    for chunk in text_chunks(path):
        text += chunk
        size += len(chunk.encode(errors="surrogateescape"))
        if size > SMALL_FILE_LIMIT:
            raise UnreadableError(path, "it is over the limit of 64 KiB; is it the right file?")
    if line := undecodable_line(text):
        raise UnreadableError(path, f"line {line} is not UTF-8 text; save the file as UTF-8")
    return text


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def _open_binary(path: AnyPath) -> Iterator[io.BufferedReader | gzip.GzipFile]:
    with ExitStack() as stack:
        raw: IO[bytes]
        if path != STDIN:
            raw = stack.enter_context(open(path, "rb"))
        elif sys.stdin is None:
            raise UnreadableError(path, "it is closed; name a file instead")
        else:
            raw = sys.stdin.buffer
        if isinstance(raw, io.BufferedReader):
            stream = raw
        else:
            stream = io.BufferedReader(io.BytesIO(raw.read()))
        gzipped = stream.peek(2)[:2] in (b"\x1f", b"\x1f\x8b")
        yield stack.enter_context(gzip.GzipFile(fileobj=stream)) if gzipped else stream


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = [byte == 0 for byte in head]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else "utf-8-sig"
