"""What `host` and `join` share: their options, the check for their libraries, and the game."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING

from golfcli.bots.base import Bot
from golfcli.bots.spec import BotSpec
from golfcli.cli.exits import complain
from golfcli.cli.table_options import chosen_pace
from golfcli.game.errors import GolfError

if TYPE_CHECKING:
    from golfcli.online.journal import Journal
    from golfcli.online.setup import Save

_LIBRARIES = ("wormhole", "wormhole_mailbox_server", "wormhole_transit_relay", "nacl")


@dataclass(frozen=True)
class OnlineOptions:
    resume: bool
    log: str | None
    force: bool
    spoken: bool
    memory_aid: bool
    every_snap: bool


def require_online_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise GolfError(
            "playing online needs the extra golfcli[online]; "
            'in a clone of golfcli, run: pip install ".[online]"'
        )


def play_online(
    journal: "Journal",
    save: "Save",
    given: OnlineOptions,
    stack: ExitStack,
    bot_specs: dict[int, BotSpec] | None = None,
    bots: Mapping[int, Bot] | None = None,
) -> None:
    from golfcli.display.console import Console
    from golfcli.online.evening import Evening
    from golfcli.online.session import LocalSetup
    from golfcli.play.session import TableOptions

    table = TableOptions(every_snap=given.every_snap, pace=chosen_pace())
    console = Console(spoken=given.spoken)
    local = LocalSetup(console, complain, table, given.memory_aid, bot_specs or {}, bots or {})
    Evening(journal, save, local, stack).run()
