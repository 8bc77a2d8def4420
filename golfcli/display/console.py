"""Prints and reads lines, at a terminal or through a pipe."""

import os
import select
import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

from golfcli.display.layout import Verbatim
from golfcli.display.style import Style, style_for
from golfcli.files.reading import typed_lines
from golfcli.files.shell import shell_command
from golfcli.game.text import printable

_ERASE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
QUITTING = ("quit", "q", "exit")


class QuitError(EOFError):
    """A person typed `quit`. It is handled like the end of their input."""


def is_at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def command_to_copy(*words: object) -> Verbatim:
    """Return a golfcli command as a line of its own, ready to paste."""
    return Verbatim("  " + shell_command(["golfcli", *words]))


class Console:
    def __init__(self, *, spoken: bool = False) -> None:
        self._spoken = spoken
        self.at_terminal = is_at_terminal()
        self.can_erase = self.at_terminal and not spoken and os.environ.get("TERM") != "dumb"
        self._piped = typed_lines()
        self.typed_ahead: deque[str] = deque()
        """Lines that came before their question. A move among them needs confirming."""
        self.rings_at_next_prompt = False
        self._keys = ""
        """The start of a line, on Windows, which gives keys one at a time."""
        self._open_prompt: str | None = None
        if self.at_terminal:
            with suppress(ImportError):
                import readline  # noqa: F401 (importing it gives `input` its line editing)

    @property
    def style(self) -> Style:
        """The style to write in. It follows the window as that is resized."""
        return style_for(sys.stdout, spoken=self._spoken)

    def say(self, *lines: str) -> None:
        self.say_all(lines)

    def say_all(self, lines: Iterable[str]) -> None:
        """Print lines, wrapped to the terminal or fit to be spoken."""
        for line in self.style.fit(lines):
            print(end=f"{line}\n", flush=True)  # in one write, since another thread may print too

    def ask(self, prompt: str = "> ") -> str:
        """Return the next line typed, or raise `EOFError` if there are no more."""
        if self.rings_at_next_prompt and self.at_terminal:
            print(end="\a", flush=True)
        self.rings_at_next_prompt, self._keys = False, ""
        self._open_prompt = prompt
        try:
            return self._edited_line(prompt) if self.at_terminal else self._plain_line(prompt)
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        finally:
            self._open_prompt = None

    def answer(self) -> str:
        """Return the next line without its outer spaces. Raise `QuitError` if it is `quit`."""
        if (typed := self.ask().strip()).lower() in QUITTING:
            raise QuitError
        return typed

    def interrupt(self, *lines: str) -> None:
        """Print news from another thread. A prompt that is waiting is shown again below it."""
        prompt = self._open_prompt
        if prompt is None:
            self.say_all(lines)
            return
        self.say("", *lines)
        readline = sys.modules.get("readline") if self.at_terminal else None
        typed_so_far = readline.get_line_buffer() if readline else ""
        # Until a key is pressed, some line editors still hold the line before.
        print(end=prompt + ("" if typed_so_far.endswith("\n") else typed_so_far), flush=True)

    def lines_typed(self) -> list[str]:
        """Return the lines typed at the terminal that no question has read, without waiting.

        Ctrl-D raises `QuitError`. A pipe's lines are left for their questions.
        """
        typed = self._keys_typed() if self.at_terminal and sys.stdin.isatty() else ""
        return [line.strip() for line in typed.splitlines() if line.strip()]

    def erase(self) -> None:
        if self.can_erase:
            print(end=_ERASE_SCREEN_AND_SCROLLBACK, flush=True)

    def _keys_typed(self) -> str:
        if sys.platform == "win32":  # there `select` takes only sockets
            import msvcrt

            while msvcrt.kbhit():
                key = msvcrt.getwche()
                self._keys = self._keys[:-1] if key == "\b" else self._keys + key
                if key == "\r":
                    print()
            whole, _, self._keys = self._keys.rpartition("\r")
            return whole
        typed = b""
        while select.select([sys.stdin], [], [], 0)[0]:
            if not (more := os.read(sys.stdin.fileno(), 4096)):
                raise QuitError
            typed += more
        return typed.decode(sys.stdin.encoding, "replace")

    def _edited_line(self, prompt: str) -> str:
        encoding = sys.stdout.encoding
        try:
            return input(prompt.encode(encoding, "replace").decode(encoding))
        except UnicodeDecodeError:
            return "\ufffd"

    def _plain_line(self, prompt: str) -> str:
        print(end=prompt, flush=True)
        line = next(self._piped, None)
        if line is None:
            raise EOFError
        print(printable(line[:200]))  # so that a transcript reads as the screen would have
        return line
