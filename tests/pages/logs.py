"""Logs for the page's tests, as plain JSON, and the page that the command writes from one."""

import json
from dataclasses import replace

from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from golfcli.logs.models import Player
from golfcli.logs.writer import build_log
from tests.support import bot_log, play

SEED = "the-secret-seed"


def game(preset, bots=("basic", "basic"), **settings):
    return bot_log(replace(PRESETS[preset], **settings), bots, SEED).to_json()


def unfinished(preset, moves=""):
    """A game that was left in its first hole, after these moves."""
    game = GameState(PRESETS[preset], 2, Deal(SEED).shuffle)
    hole = game.hole_in_play()
    if moves:
        play(hole, moves)
    players = [Player(name=f"Player {seat}", bot=None) for seat in (1, 2)]
    return build_log(game, players, Deal(SEED)).to_json()


def write_page(run, folder, log, *options, code=0):
    source, page = folder / "game.json", folder / "game.html"
    source.write_text(json.dumps(log), encoding="utf-8")
    run("replay", source, "--html", page, "--force", *options, code=code)
    return page
