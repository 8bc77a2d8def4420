"""What the commands that play a game share: their options, and running a session."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from golfcli.bots.base import DEFAULT_TIMEOUTS, Timeouts
from golfcli.bots.opening import open_bot
from golfcli.bots.spec import parse_bot
from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.cli.options import Decorated
from golfcli.game.rules import Rules
from golfcli.game.text import listed

if TYPE_CHECKING:
    from golfcli.display.console import Console
    from golfcli.game.rules import Rules
    from golfcli.play.session import TableOptions
    from golfcli.play.setup import Setup, Who


_PACE = "golfcli.pace"


def _keep_pace(context: click.Context, _param: click.Parameter, seconds: str | None) -> None:
    if seconds is not None:
        from golfcli.play.settings import check_pace

        context.meta[_PACE] = check_pace(seconds)


pace_option = click.option(
    "--pace",
    metavar="SECONDS",
    expose_value=False,
    callback=_keep_pace,
    help="On a terminal, wait this long before each bot's turn; 0 for no wait.  [default: 0.6]",
)


def chosen_pace() -> float | None:
    """Return the `--pace` of the command that is running, if it was given one."""
    pace: float | None = click.get_current_context().meta.get(_PACE)
    return pace


memory_aid_option = click.option(
    "--memory-aid", is_flag=True, help="Keep showing face-down cards that you have seen."
)
every_snap_option = click.option(
    "--every-snap",
    is_flag=True,
    help="Ask whether to snap even if you have seen no card of that rank.",
)


def seat_options(command: Decorated) -> Decorated:
    """Add `--players`, `--seat` and `--against`, whose values `fill_seats` reads."""
    players = click.option(
        "--players", type=options.PLAYERS, metavar="N", help="How many play, 2 to 10.  [default: 2]"
    )
    seat = click.option(
        "--seat",
        "seats",
        metavar="WHO",
        multiple=True,
        help="The next seat: a person's name, or bot:BOT. Repeatable.  [default: you, in seat 1]",
    )
    against = click.option(
        "--against", metavar="BOT", help="The bot in the other seats.  [default: basic]"
    )
    return players(seat(against(command)))


def was_typed(name: str) -> bool:
    """Return whether this parameter was on the command line, and not taken from the settings."""
    source = click.get_current_context().get_parameter_source(name)
    return source is ParameterSource.COMMANDLINE


def remembered_name(*, ask: bool = True) -> str:
    """Return the person's name, or an empty one. A terminal is asked for it the first time."""
    context = click.get_current_context()
    name: str | None = (context.default_map or {}).get("usual_name", "")
    if name is None and ask:
        from golfcli.display.console import Console
        from golfcli.play.greetings import ask_for_name

        try:
            return ask_for_name(Console(spoken=context.params["spoken"]), complain)
        except EOFError:
            context.exit()
    return name or ""


def table_rules(rules_name: str | None, changes: Sequence[str], holes: int | None) -> Rules:
    """Return the rules of a new game. The `holes` setting never cuts short a race to a target."""
    rules = options.chosen_rules(rules_name, ())
    usual = (click.get_current_context().default_map or {}).get("usual_holes")
    if usual and not rules.target:
        changes = [f"holes={usual}", *changes]
    return options.changed_rules(rules, changes, holes)


def fill_seats(seats: Sequence["Who"], players: int | None, against: str | None) -> list["Who"]:
    """Return everyone at the table: these seats, and then as many bots as the options ask for."""
    seats = seats or [remembered_name()]
    players = players or max(len(seats) + was_typed("against"), 2)
    if len(seats) > players:
        raise click.UsageError(f"There are {len(seats)} of --seat for --players {players}.")
    return [*seats, *[parse_bot(against or "basic")] * (players - len(seats))]


def refuse_options(names: tuple[str, ...], what: str) -> None:
    """Raise a usage error if any of these options was given, since `what` settles them."""
    params = click.get_current_context().command.params
    used = [p.opts[0] for p in params if p.name in names and was_typed(p.name)]
    if used:
        raise click.UsageError(f"{what} settles that already; leave out {listed(used)}.")


def table_options(command: Decorated) -> Decorated:
    """Add `--log`, `--force`, `--spoken` and `--pace`."""
    log_option = click.option(
        "--log",
        type=options.OUTPUT_FILE,
        metavar="FILE",
        help="Save the game here.  [default: a new file in your data folder]",
    )
    return log_option(options.force_option(options.spoken_option(pace_option(command))))


def run_session(
    setup: "Setup",
    path: Path,
    console: "Console",
    table: "TableOptions",
    timeouts: Timeouts = DEFAULT_TIMEOUTS,
    trace: Callable[[str], None] | None = None,
) -> None:
    """Start the bots and play the game at this keyboard, saving it to `path`."""
    from golfcli.files.writing import SaveFile
    from golfcli.play.history.save_index import index_game
    from golfcli.play.session import Session

    with ExitStack() as stack:
        bots = {
            seat: stack.enter_context(open_bot(spec, setup.game.rules, timeouts, trace))
            for seat, spec in setup.bots.items()
        }
        table = table._replace(pace=chosen_pace(), guide=_play_guided_hole)
        Session(setup, bots, console, SaveFile(path, complain), table).run()
    index_game(path)


def _play_guided_hole(console: "Console", rules: "Rules") -> None:
    # It loads the coach, so it is imported only when asked for.
    from golfcli.play.learning.guide import play_guided_hole

    play_guided_hole(console, rules, chosen_pace())
