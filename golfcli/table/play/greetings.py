"""What is said when a sitting starts, stops and ends."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from golfcli.game.text import listed
from golfcli.record.models import Log
from golfcli.record.receipt import receipt
from golfcli.table.daily import share_line
from golfcli.table.play.remarks import Remarks
from golfcli.table.play.screen import Screen, has_private_cards
from golfcli.table.play.setup import Setup
from golfcli.table.sheet.wording import summary


def welcome(setup: Setup, screen: Screen, remarks: Remarks) -> Iterator[str]:
    game, style = setup.game, screen.console.style
    resumed = any(hole.events for hole in game.holes)
    title = f"Daily Golf, {remarks.daily}" if remarks.daily else f"Golf, {game.rules.name}"
    names = listed(map(screen.narrator.who, range(1, game.players + 1)))
    yield style.ink(f"{title}: {names}.", "bold") + (" Resumed." if resumed else "")
    if remarks.attempt > 1:
        yield f"This is attempt {remarks.attempt} at these cards, and is marked as that."
    if setup.deal:
        yield f"Commitment: {setup.deal.commitment}"
        yield f"Cut: {setup.deal.cut or '(none)'}"
    if len(setup.bots) == game.players:
        return
    yield ""
    if not resumed:
        yield from map(style.words, summary(game.rules))
    if has_private_cards(game.rules) and not remarks.memory_aid:
        yield "A face-down card is shown only once. Type memory to keep seeing them."
    if screen.shared and not screen.console.can_erase:
        yield "Private cards cannot be hidden here, so look away on the others' turns."
    yield "Type help at any time, hint for advice, or quit: every move is saved."


def how_to_resume(setup: Setup, path: Path) -> Iterator[str]:
    strangers = [bot for _, bot in sorted(setup.bots.items()) if bot.kind != "builtin"]
    seats = [word for bot in strangers for word in ("--seat", f"bot:{bot.kind}:{bot.target}")]
    yield "The game is saved. To go on:"
    yield "  " + shlex.join(["golfcli", "play", "--resume", str(path), *seats])


def farewell(log: Log, remarks: Remarks, path: Path) -> Iterator[str]:
    if log.deal:
        yield f"Seed: {log.deal.seed}"
    yield f"Receipt: {receipt(log)}"
    yield f"Log: {path}"
    if log.people:
        yield "Next, try golfcli review last, or golfcli challenge last."
    if remarks.daily and log.people and log.people[0] in log.winners:
        yield from ("", "To share:", share_line(log, remarks))
