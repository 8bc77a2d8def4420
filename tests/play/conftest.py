import pytest

from golfcli.display.console import Console


@pytest.fixture
def at_terminal(run, monkeypatch):
    """Runs golfcli in this process as if at a terminal, and returns its words on one line."""

    def sit(*args, typing=""):
        with monkeypatch.context() as patch:
            patch.setattr("golfcli.display.console.is_at_terminal", lambda: True)
            patch.setattr(Console, "_edited_line", Console._plain_line)
            return " ".join(run(*args, stdin=typing).stdout.split())

    return sit


@pytest.fixture
def game(tmp_path):
    return tmp_path / "game.json"
