"""What `host` and `join` share: the check for their libraries, and running the game."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from golfcli.bots.base import Bot
from golfcli.bots.spec import BotSpec
from golfcli.cli.exits import complain
from golfcli.cli.table_options import chosen_pace
from golfcli.game.errors import GolfError

if TYPE_CHECKING:
    from golfcli.online.journal import Journal
    from golfcli.online.setup import Save

_LIBRARIES = ("wormhole", "wormhole_mailbox_server", "nacl", "ifaddr")


def require_online_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise GolfError(
            "playing online needs the extra golfcli[online]; "
            'in a clone of golfcli, run: pip install ".[online]"'
        )


def play_online(
    journal: "Journal",
    save: "Save",
    given: Mapping[str, Any],
    resume_command: str,
    bot_specs: dict[int, BotSpec] | None = None,
    bots: Mapping[int, Bot] | None = None,
) -> None:
    from golfcli.display.console import Console
    from golfcli.files.writing import SaveFile
    from golfcli.online.game import OnlineGame
    from golfcli.online.session import LocalSetup
    from golfcli.play.history.save_index import index_game
    from golfcli.play.session import TableOptions

    local = LocalSetup(
        Console(spoken=given["spoken"]),
        SaveFile(save.path, complain),
        TableOptions(every_snap=given["every_snap"], pace=chosen_pace()),
        save.meta | ({"memory_aid": True} if given["memory_aid"] else {}),
        bot_specs or {},
        bots or {},
        resume_command,
    )
    journal.write()
    OnlineGame(journal, local).run()
    index_game(save.path)
