"""What `play` and `daily` share: their options, and running a sitting."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from golfcli.bots.base import DEFAULT_TIMEOUTS, Timeouts
from golfcli.bots.spec import open_bot
from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.cli.options import Decorated

if TYPE_CHECKING:
    from golfcli.play.setup import Setup


def table_options(command: Decorated) -> Decorated:
    log_option = click.option(
        "--log",
        type=options.OUTPUT_FILE,
        metavar="FILE",
        help="Save the game here.  [default: a new file in your data folder]",
    )
    return log_option(options.force_option(options.spoken_option(command)))


def sit_down(
    setup: "Setup",
    path: Path,
    *,
    spoken: bool,
    every_snap: bool = False,
    timeouts: Timeouts = DEFAULT_TIMEOUTS,
    trace: Callable[[str], None] | None = None,
) -> None:
    from golfcli.display.console import Console
    from golfcli.files.writing import SaveFile
    from golfcli.play.session import Session

    with ExitStack() as stack:
        bots = {
            seat: stack.enter_context(open_bot(spec, setup.game.rules, timeouts, trace))
            for seat, spec in setup.bots.items()
        }
        file = SaveFile(path, complain)
        Session(setup, bots, Console(spoken=spoken), file, every_snap=every_snap).run()
