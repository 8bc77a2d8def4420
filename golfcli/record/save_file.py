"""A file that is saved over and over, and goes on trying if the disk fills up."""

from collections.abc import Callable
from pathlib import Path

from golfcli.game.errors import GolfError
from golfcli.record.files import is_device, write_atomically


class SaveFile:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self._warn = warn
        self._text: str | None = None
        self._private = False
        self._written: str | None = None
        self._failing = False

    def save(self, text: str, *, private: bool = False) -> None:
        """The first save must work. After that a failure is told once, and the work goes on."""
        self._text, self._private = text, private
        if is_device(self.path):  # it would get every version, one after another
            return
        try:
            self.flush()
        except GolfError as error:
            if self._written is None:
                raise
            if not self._failing:
                self._warn(f"{error}\nthe last good save is whole, and each step tries again")
            self._failing = True
        else:
            if self._failing:
                self._warn(f"{self.path} is saved again")
            self._failing = False

    def flush(self) -> None:
        """Raise `GolfError` unless the file holds the latest text."""
        if self._text is not None and self._text != self._written:
            write_atomically(self.path, self._text, private=self._private)
            self._written = self._text
