"""Short games in which a person, Ann, plays like one of the bots."""

from dataclasses import replace

from golfcli.game.rules import SIX_CARD
from tests.support import bot_log, saved


def anns_game(path, like="random", seed="1", started="", name="Ann", rules=SIX_CARD, holes=1):
    stored = bot_log(replace(rules, holes=holes), (like, "basic"), seed).to_json()
    stored["players"][0] = {"name": name, "bot": None}
    stored["meta"] = {"started": started}
    path.parent.mkdir(parents=True, exist_ok=True)
    return saved(path, stored)
