"""What the commands that play a game share: their options, and running a session."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import click
from click.core import ParameterSource

from golfcli.bots.base import Bot
from golfcli.bots.opening import open_bot
from golfcli.bots.spec import BotSpec, parse_bot
from golfcli.cli import options
from golfcli.cli.bot_options import ProcessOptions
from golfcli.cli.exits import complain
from golfcli.display.console import Console
from golfcli.files.writing import SaveFile
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.text import listed
from golfcli.play.history.save_index import index_game
from golfcli.play.questions import ask_for_name
from golfcli.play.session import Session, TableOptions
from golfcli.play.settings import check_pace
from golfcli.play.setup import Setup, Who, read_who

_ONLINE_LIBRARIES = ("wormhole", "wormhole_mailbox_server", "wormhole_transit_relay", "nacl")
_SETTING_UP = (
    *("rules_name", "changes", "holes", "players", "against"),
    *("seed", "seed_file", "cut", "guests", "allow_hints"),
)

new_game_options = options.all_of(
    options.rules_options(),
    options.holes_option,
    click.option(
        "--players", type=options.PLAYERS, metavar="N", help="How many play, 2 to 10.  [default: 2]"
    ),
    click.option(
        "--seat",
        "seats",
        metavar="WHO",
        multiple=True,
        help="The next seat: a person's name, or bot:BOT. Repeatable.  [default: you, in seat 1]",
    ),
    click.option("--against", metavar="BOT", help="The bot in the other seats.  [default: basic]"),
)
private_card_options = options.all_of(
    click.option(
        "--memory-aid", is_flag=True, help="Keep showing face-down cards that you have seen."
    ),
    click.option(
        "--every-snap",
        is_flag=True,
        help="Ask whether to snap even if you have seen no card of that rank.",
    ),
)
table_options = options.all_of(
    options.output_option(
        "--log", "Save the game here.  [default: a new file in your data folder]"
    ),
    options.force_option,
    options.spoken_option,
    click.option(
        "--pace",
        metavar="SECONDS",
        callback=options.cleaned_by(check_pace),
        help="On a terminal, wait this long before each bot's turn; 0 for no wait.  [default: 0.6]",
    ),
)


@dataclass(kw_only=True)
class GameOptions(ProcessOptions):
    """The values of the options above. One that a command does not have keeps its default."""

    log: str | None
    force: bool
    spoken: bool
    pace: float | None
    resume: bool = False
    saved: str | None = None
    rules_name: str | None = None
    changes: tuple[str, ...] = ()
    holes: int | None = None
    players: int | None = None
    seats: tuple[str, ...] = ()
    against: str | None = None
    memory_aid: bool = False
    every_snap: bool = False

    def __post_init__(self) -> None:
        if self.saved is not None and not self.resume:
            raise click.UsageError("To go on with a saved game, add --resume before its file.")
        self.seated = [read_who(typed, complain) for typed in self.seats]
        self.console = Console(spoken=self.spoken)
        self._usual = click.get_current_context().default_map or {}
        self.table = TableOptions(self.every_snap, self.memory_aid, self.pace)

    def rules(self) -> Rules:
        """Return a new game's rules. The `holes` setting never cuts short a race to a target."""
        rules = options.chosen_rules(self.rules_name, ())
        usual = self._usual.get("usual_holes")
        first = [f"holes={usual}"] if usual and not rules.target else []
        return options.changed_rules(rules, [*first, *self.changes], self.holes)

    def remembered_name(self, *, ask: bool = True) -> str:
        """Return the person's name, or an empty one. A terminal is asked for it the first time."""
        name: str | None = self._usual.get("usual_name", "")
        if name is None and ask:
            try:
                return ask_for_name(self.console, complain)
            except EOFError:
                click.get_current_context().exit()
        return name or ""

    def with_bots(self, seats: Sequence[Who]) -> list[Who]:
        """Return everyone at the table: these seats, and then the bots that the options ask for."""
        players = self.players or max(len(seats) + was_typed("against"), 2)
        if len(seats) > players:
            raise click.UsageError(f"There are {len(seats)} of --seat for --players {players}.")
        return [*seats, *[parse_bot(self.against or "basic")] * (players - len(seats))]

    def start_bots(
        self, specs: Mapping[int, BotSpec], rules: Rules, stack: ExitStack
    ) -> dict[int, Bot]:
        return {
            seat: stack.enter_context(open_bot(spec, rules, self.timeouts, self.trace))
            for seat, spec in specs.items()
        }

    def play(self, setup: Setup, path: Path, table: TableOptions) -> None:
        """Start the bots and play the game at this keyboard, saving it to `path`."""
        with ExitStack() as stack:
            bots = self.start_bots(setup.bots, setup.game.rules, stack)
            table = table._replace(guide=self._play_guided_hole)
            Session(setup, bots, self.console, SaveFile(path, complain), table).run()
        index_game(path)

    def _play_guided_hole(self, console: Console, rules: Rules) -> None:
        # It loads the coach, so it is imported only when asked for.
        from golfcli.play.learning.guide import play_guided_hole

        play_guided_hole(console, rules, self.pace)


def was_typed(name: str) -> bool:
    """Return whether this parameter was on the command line, and not taken from the settings."""
    source = click.get_current_context().get_parameter_source(name)
    return source is ParameterSource.COMMANDLINE


def refuse_new_game_options(what: str, *others: str) -> None:
    """Raise a usage error if an option sets a game up, since `what` settles all that."""
    params = click.get_current_context().command.params
    used = [p.opts[0] for p in params if p.name in (*_SETTING_UP, *others) and was_typed(p.name)]
    if used:
        raise click.UsageError(f"{what} settles that already; leave out {listed(used)}.")


def require_online_extra() -> None:
    if not all(map(find_spec, _ONLINE_LIBRARIES)):
        raise GolfError(
            "playing online needs the extra golfcli[online]; "
            'in a clone of golfcli, run: pip install ".[online]"'
        )
