"""What is said when a sitting starts, stops and ends."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from golfcli.game.text import listed
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Log
from golfcli.logs.receipt import receipt
from golfcli.play.daily import share_line
from golfcli.play.screen import Screen, has_private_cards
from golfcli.play.setup import Setup
from golfcli.rulesets.wording import summary


def welcome(setup: Setup, screen: Screen, meta: LogMeta) -> Iterator[str]:
    game, style = setup.game, screen.console.style
    resumed = any(hole.events for hole in game.holes)
    title = f"Daily Golf, {meta.daily}" if meta.daily else f"Golf, {game.rules.name}"
    names = listed(map(screen.narrator.who, range(1, game.players + 1)))
    yield style.ink(f"{title}: {names}.", "bold") + (" Resumed." if resumed else "")
    if meta.attempt > 1:
        yield f"This is attempt {meta.attempt} at these cards, and is marked as that."
    if setup.deal:
        yield f"Commitment: {setup.deal.commitment}"
        yield f"Cut: {setup.deal.cut or '(none)'}"
    if len(setup.bots) == game.players:
        return
    yield ""
    if not resumed:
        yield from map(style.words, summary(game.rules))
    if has_private_cards(game.rules) and not meta.memory_aid:
        yield "A face-down card is shown only once. Type memory to keep seeing them."
    if screen.shared and not screen.console.can_erase:
        yield "Private cards cannot be hidden here, so look away on the others' turns."
    yield "Type help at any time, hint for advice, or quit: every move is saved."


def how_to_resume(setup: Setup, path: Path) -> Iterator[str]:
    strangers = [bot for _, bot in sorted(setup.bots.items()) if bot.kind != "builtin"]
    seats = [word for bot in strangers for word in ("--seat", f"bot:{bot.kind}:{bot.target}")]
    yield "The game is saved. To go on:"
    yield "  " + shlex.join(["golfcli", "play", "--resume", str(path), *seats])


def farewell(log: Log, meta: LogMeta, path: Path) -> Iterator[str]:
    if log.deal:
        yield f"Seed: {log.deal.seed}"
    yield f"Receipt: {receipt(log)}"
    yield f"Log: {path}"
    if log.people:
        yield "Next, try golfcli review last, or golfcli challenge last."
    if meta.daily and log.people and log.people[0] in log.winners:
        yield from ("", "To share:", share_line(log, meta))
