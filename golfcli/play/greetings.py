"""What is said and asked when a session starts, stops and ends."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from golfcli.bots.spec import BotSpec
from golfcli.display.console import QUITTING, Console, QuitError
from golfcli.display.layout import Verbatim
from golfcli.display.style import Style
from golfcli.files.shell import shell_command
from golfcli.game.errors import GolfError
from golfcli.game.text import as_sentence, clean_name, counted, listed
from golfcli.logs.models import Log
from golfcli.logs.receipt import receipt
from golfcli.logs.saves import GAMES
from golfcli.play.history.save_index import saved_games
from golfcli.play.history.summaries import daily_date
from golfcli.play.same_cards import daily
from golfcli.play.same_cards.challenge import can_be_a_challenge, result_lines, target_lines
from golfcli.play.screen import Screen, has_private_cards
from golfcli.play.setup import Setup, Warn
from golfcli.rulesets.wording import summary


def ask_for_name(console: Console, warn: Warn) -> str:
    """Ask for the person's name and remember it, even if it is empty. They may quit instead."""
    from golfcli.play.settings import change_setting

    console.say("What is your name? It is kept for your next games. Press Enter to go without.")
    name = _typed_name(console)
    unnamed = sum(save.summary.is_unnamed for save in saved_games(warn)) if name else 0
    question = f"Count the {counted(unnamed, 'earlier game')} played with no name as yours?"
    claims = unnamed and agrees(console, question)
    try:
        for key in ("name", "claim") if claims else ("name",):
            change_setting(key, name)
    except GolfError as error:
        warn(f"{error}\nyou will be asked for your name again")
    console.say("To change it, type golfcli settings name NAME.", "")
    return name


def _typed_name(console: Console) -> str:
    while typed := console.ask().strip():
        if typed.lower() in QUITTING:
            raise QuitError
        try:
            if any(map(str.isalpha, typed)) and typed.lower() != "help":
                return clean_name(typed)
            console.say("The game has not started yet. Type your name first, such as Ann.")
        except GolfError as error:
            console.say(as_sentence(str(error)))
    return ""


def agrees(console: Console, question: str) -> bool:
    """Ask until the answer is yes or no. The end of input is no."""
    with suppress(EOFError):
        while True:
            yes, no = console.style.key("yes", "y"), console.style.key("no", "n")
            console.say(f"{question} Type {yes} or {no}.")
            if (typed := console.ask().strip().lower()) in ("y", "yes", "n", "no", *QUITTING):
                return typed in ("y", "yes")
    return False


def wants_another_game(setup: Setup, console: Console) -> bool:
    """Offer a rematch, if people have just finished a game at a terminal."""
    has_people = len(setup.bots) < len(setup.players)
    if not (console.at_terminal and has_people and setup.game.standings.over):
        return False
    console.say("")
    return agrees(console, "Play again, with new cards?")


def welcome(
    setup: Setup, screen: Screen, *, aids: bool = True, guide: bool = False, again: bool = False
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
    if again or not screen.people:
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


def farewell(log: Log, path: Path, style: Style, *, proof: bool) -> Iterator[str]:
    if proof and log.single_deal:
        yield Verbatim(f"Seed: {log.single_deal.seed}")
    if proof:
        yield Verbatim(f"Receipt: {receipt(log)}")
    yield Verbatim(f"Log: {path}")
    if log.people:
        challenge = ", or golfcli challenge last" if can_be_a_challenge(log) else ""
        yield f"Next, try golfcli review last{challenge}."
    if log.status == "finished":
        if results := list(result_lines(log, style)):
            yield from ("", *results)
        if daily_date(log):
            yield from daily.result_lines(log, style)
