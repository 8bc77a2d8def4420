"""The folder where games are saved."""

import os
from pathlib import Path

from platformdirs import user_data_path

from golfcli.game.errors import GolfError


def home() -> Path:
    return Path(os.environ.get("GOLFCLI_HOME") or user_data_path("golfcli", appauthor=False))


def latest_game() -> Path:
    games = list((home() / "games").glob("*.json"))
    if not games:
        raise GolfError("there is no saved game yet; start one with golfcli play")
    return max(games, key=lambda path: path.stat().st_mtime_ns)
