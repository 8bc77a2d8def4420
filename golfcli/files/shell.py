"""Writes a command so that the user can paste it into this system's shell."""

import re
import shlex
import sys
from collections.abc import Iterable


def shell_command(words: Iterable[object]) -> str:
    texts = [str(word) for word in words]
    if sys.platform == "win32":
        return " ".join(map(_windows_word, texts))
    return shlex.join(texts)


def _windows_word(word: str) -> str:
    """Put a word in double quotes if it needs them, since cmd.exe knows no single quotes."""
    if re.fullmatch(r"[\w+=:./\\-][\w@+=:./\\-]*", word):
        return word
    # A backslash is special only before a quote. A doubled quote keeps cmd.exe inside the quotes.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
