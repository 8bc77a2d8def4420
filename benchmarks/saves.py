"""Times `history` and the start of `daily` with many saved games: `python saves.py [GAMES]`.

Each time is the CPU seconds of a whole process, and is also given as a multiple of the same
command's time with no saves at all.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from golfcli.bots.game_loop import play_game
from golfcli.bots.registry import builtin_bot
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.rules import SIX_CARD
from golfcli.logs.models import Player
from golfcli.logs.writer import build_log, log_text

DIFFERENT_GAMES = 30


def save_games(folder: Path, count: int) -> None:
    players = [Player(name="Ann", bot=None), Player(name="basic", bot="basic@1")]
    texts = []
    for number in range(DIFFERENT_GAMES):
        deal = Deal(f"saves {number}")
        game = GameState(SIX_CARD, 2, deal.shuffle)
        play_game(game, deal, [builtin_bot("basic"), builtin_bot("basic")])
        texts.append(log_text(build_log(game, players, deal)))
    folder.mkdir(exist_ok=True)
    for number in range(count):
        (folder / f"{number}.json").write_text(texts[number % len(texts)], encoding="utf-8")


def cpu_seconds(command: str, home: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "golfcli", command],
        env=os.environ | {"GOLFCLI_HOME": home},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        # An installed golfcli has its bytecode, so compile it before anything is timed.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = os.path.join(home, "bytecode")
        for command in ("daily", "history"):
            cpu_seconds(command, os.path.join(home, "warm-up"))
        empty = {command: cpu_seconds(command, home) for command in ("history", "daily")}
        save_games(Path(home, "games"), count)
        for index in ("no index", "an index"):
            for command in ("daily", "history"):  # the last builds the index
                seconds = cpu_seconds(command, home)
                ratio = seconds / empty[command]
                print(f"{command}, {count} saves, {index}: {seconds:.2f} s, {ratio:.1f} times")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3000)
