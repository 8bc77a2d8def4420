"""Who sits where, and with which cards: for a new game, or for one that is resumed."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeAlias

from golfcli import __version__
from golfcli.bots.registry import BUILTINS, builtin_named_by
from golfcli.bots.spec import BotSpec, parse_bot
from golfcli.game.deal import Deal, new_seed
from golfcli.game.errors import GolfError, Warn
from golfcli.game.game import GameState
from golfcli.game.rules import Rules
from golfcli.game.text import LONGEST_NAME, clean_name, listed
from golfcli.logs.models import Log, Player
from golfcli.logs.replay import restore_game

Who: TypeAlias = str | BotSpec
"""A person's name, empty if none was given, or a bot."""


class Setup(NamedTuple):
    game: GameState
    deal: Deal | None
    players: list[Player]
    bots: dict[int, BotSpec]
    """By seat."""
    meta: dict[str, Any]
    resumed_from: Log | None = None


def read_who(typed: str, warn: Warn) -> Who:
    """Read the value of a `--seat` option."""
    prefix, colon, bot = typed.strip().partition(":")
    if colon and prefix.lower() == "bot":
        return parse_bot(bot)
    name = clean_name(typed)
    if name.lower() in BUILTINS or (colon and prefix.lower() in ("py", "exec")):
        warn(f"{name} is seated as a person; for the bot, write --seat bot:{name}")
    return name


def new_game(rules: Rules, deal: Deal, seats: Sequence[Who], **meta: Any) -> Setup:
    game = GameState(rules, len(seats), deal.shuffle)
    return Setup(game, deal, players_in(seats), bots_in(seats), new_meta() | meta)


def players_in(seats: Sequence[Who]) -> list[Player]:
    labels = [who.label if isinstance(who, BotSpec) else None for who in seats]
    return [Player(name=name, bot=bot) for name, bot in zip(seat_names(seats), labels, strict=True)]


def bots_in(seats: Sequence[Who]) -> dict[int, BotSpec]:
    return {seat: who for seat, who in enumerate(seats, 1) if isinstance(who, BotSpec)}


def rematch(setup: Setup) -> Setup:
    """Return a game with new cards for the same players, under the same names."""
    names = [player.name for player in setup.players]
    seats = [setup.bots.get(seat, name) for seat, name in enumerate(names, 1)]
    new = new_game(setup.game.rules, Deal(new_seed()), seats)
    players = [Player(name=name, bot=it.bot) for name, it in zip(names, new.players, strict=True)]
    return new._replace(players=players)


def new_meta() -> dict[str, Any]:
    """Return the `meta` of a game that starts now."""
    started = datetime.now(UTC).isoformat(timespec="seconds")
    return {"program": f"golfcli {__version__}", "started": started}


def resumed_game(log: Log, named_again: Sequence[Who], warn: Warn) -> Setup:
    game = restore_game(log)
    bots = resumed_bots(log.players, named_again, warn)
    return Setup(game, log.single_deal, log.players, bots, log.meta, log)


def resumed_bots(
    players: Sequence[Player], named_again: Sequence[Who], warn: Warn
) -> dict[int, BotSpec]:
    """Return the bots by seat. A label is never run, so only built-in bots are seated from one."""
    labels = {seat: player.bot for seat, player in enumerate(players, 1) if player.bot}
    external = [seat for seat, label in labels.items() if not builtin_named_by(label)]
    given = [who for who in named_again if isinstance(who, BotSpec)]
    if len(given) == len(labels):
        given = [who for seat, who in zip(labels, given, strict=True) if seat in external]
    if len(given) != len(external):
        wanted = listed(f"seat {seat} ({labels[seat]})" for seat in external)
        raise GolfError(
            f"a bot is never started from a log; give one --seat bot:BOT, in order, for {wanted}"
            if external
            else "a resumed game keeps its players; leave out --seat"
        )
    bots = dict(zip(external, given, strict=True))
    for seat, label in labels.items():
        if seat not in bots:
            bots[seat] = bot_labelled(label, warn)
        elif bots[seat].label != label:
            warn(f"the log has {label} in seat {seat}, and will go on calling it that")
    return bots


def seat_arguments(bots: Mapping[int, BotSpec]) -> list[str]:
    """Return the `--seat` options that name again the bots that are not built in."""
    external = [bot for _, bot in sorted(bots.items()) if bot.kind != "builtin"]
    return [word for bot in external for word in ("--seat", f"bot:{bot.kind}:{bot.target}")]


def bot_labelled(label: str, warn: Warn) -> BotSpec:
    """Return the built-in bot with this label, and warn if its revision is a different one."""
    name = builtin_named_by(label)
    assert name is not None
    spec = parse_bot(name)
    if spec.label != label:
        warn(f"this golfcli has {spec.label}, which may play differently from {label}")
    return spec


def seat_names(seats: Sequence[Who]) -> list[str]:
    """Return a name for each seat. Players who share a name get their seat's number after it."""
    names = [
        who.name if isinstance(who, BotSpec) else who or f"Player {seat}"
        for seat, who in enumerate(seats, 1)
    ]
    return [
        numbered_name(name, seat) if names.count(name) > 1 else name
        for seat, name in enumerate(names, 1)
    ]


def numbered_name(name: str, seat: int) -> str:
    return f"{name[: LONGEST_NAME - 3]} {seat}"
