"""Reading text as people really save it, and writing it so that nothing is ever lost."""

import codecs
import glob
import gzip
import io
import os
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias

from golfcli.game.errors import GolfError

AnyPath: TypeAlias = str | os.PathLike[str]

STDIN = "-"
SMALL_FILE_LIMIT = 64 * 1024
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


def write_atomically(path: AnyPath, text: str, *, private: bool = False) -> None:
    """Replace a file in one step, or raise `GolfError` and leave it as it was."""
    target = Path(os.path.realpath(path))
    draft = None
    try:
        if is_device(path):
            Path(path).write_text(text, encoding="utf-8")
            return
        handle, draft = tempfile.mkstemp(".draft", _draft_prefix(target), target.parent)
        with open(handle, "w", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(handle)
        if not private:
            os.chmod(draft, 0o666 & ~_umask())
        os.replace(draft, target)
        draft = None
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        if draft is not None:
            with suppress(OSError):
                os.unlink(draft)


def remove_drafts(target: Path) -> None:
    """Clear away what a kill in the middle of `write_atomically` left behind."""
    with suppress(OSError):
        for draft in target.parent.glob(f"{glob.escape(_draft_prefix(target))}{'?' * 8}.draft"):
            draft.unlink()


def is_device(path: AnyPath) -> bool:
    """A device or a pipe, such as /dev/null, must be written to and not replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def refuse_to_overwrite(path: AnyPath) -> None:
    if os.path.isfile(path):
        raise GolfError(f"{path} already exists; choose another name, or add --force to replace it")


def cannot_write(path: AnyPath, error: OSError) -> GolfError:
    return GolfError(
        f"{path}: cannot write it: {reason(error)}; free some space or choose another path"
    )


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:50]}."


def _umask() -> int:
    mask = os.umask(0o077)
    os.umask(mask)
    return mask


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
