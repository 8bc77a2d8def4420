"""What is said when a session starts, stops and ends."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from golfcli.bots.spec import BotSpec
from golfcli.display.layout import Verbatim
from golfcli.display.style import Style
from golfcli.files.shell import shell_command
from golfcli.game.text import listed
from golfcli.logs.models import Log
from golfcli.logs.receipt import receipt
from golfcli.logs.saves import GAMES
from golfcli.play.same_cards.challenge import can_be_a_challenge, target_lines
from golfcli.play.same_cards.ending import closing_lines
from golfcli.play.screen import Screen, has_private_cards
from golfcli.play.setup import Setup
from golfcli.rulesets.wording import summary


def welcome(
    setup: Setup, screen: Screen, *, aids: bool = True, guide: bool = False
) -> Iterator[str]:
    game, style, meta = setup.game, screen.console.style, screen.meta
    resumed = any(hole.events for hole in game.holes)
    title = f"Daily Golf, {meta.daily}" if meta.daily else f"Golf, {game.rules.name}"
    names = listed(map(screen.narrator.who, range(1, game.players + 1)))
    yield style.ink(f"{title}: {names}.", "bold") + (" Resumed." if resumed else "")
    if meta.attempt > 1:
        yield f"This is attempt {meta.attempt} at these cards, and is marked as that."
    yield from target_lines(setup.players, setup.meta, style)
    if setup.deal:
        yield Verbatim(f"Commitment: {setup.deal.commitment}")
        yield Verbatim(f"Cut: {setup.deal.cut or '(none)'}")
    if not screen.people:
        return
    yield ""
    if not resumed:
        yield from map(style.words, summary(game.rules))
    if has_private_cards(game.rules) and not meta.memory_aid:
        offer = " Type memory to keep seeing them." if aids else ""
        yield f"A face-down card is shown only once.{offer}"
    if screen.shared and not screen.console.can_erase:
        yield "Private cards cannot be hidden here, so look away on the others' turns."
    hint = " hint for advice," if aids else ""
    yield f"Type help at any time,{hint} or quit: every move is saved."
    if guide and not resumed and screen.console.at_terminal and len(GAMES.stats()) <= 1:
        yield style.ink("New to Golf? Type guide for a short guided hole.", "green")


def how_to_resume(setup: Setup, path: Path) -> Iterator[str]:
    seats = seat_arguments(setup.bots)
    yield "The game is saved. To go on:"
    yield Verbatim("  " + shell_command(["golfcli", "play", "--resume", path, *seats]))


def seat_arguments(bots: Mapping[int, BotSpec]) -> list[str]:
    """Return the `--seat` options that name again the bots that are not built in."""
    external = [bot for _, bot in sorted(bots.items()) if bot.kind != "builtin"]
    return [word for bot in external for word in ("--seat", f"bot:{bot.kind}:{bot.target}")]


def farewell(log: Log, path: Path, style: Style) -> Iterator[str]:
    if log.single_deal:
        yield Verbatim(f"Seed: {log.single_deal.seed}")
    yield Verbatim(f"Receipt: {receipt(log)}")
    yield Verbatim(f"Log: {path}")
    if log.people:
        challenge = ", or golfcli challenge last" if can_be_a_challenge(log) else ""
        yield f"Next, try golfcli review last{challenge}."
    yield from closing_lines(log, style)
