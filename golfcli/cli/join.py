"""`golfcli join` takes a seat in an online game."""

from contextlib import ExitStack
from typing import Any

import click

from golfcli.cli import options
from golfcli.cli.online_options import play_online, require_online_extra
from golfcli.cli.table_options import every_snap_option, memory_aid_option, table_options
from golfcli.game.text import clean_name


@click.command("join")
@click.argument("invitation")
@click.option(
    "--name",
    metavar="NAME",
    callback=options.cleaned_by(clean_name),
    help="Your name at the table.  [default: Player and your seat]",
)
@memory_aid_option
@every_snap_option
@table_options
def command(invitation: str, name: str | None, **given: Any) -> None:
    """Join a friend's game from another machine.

    INVITATION is the word that their golfcli host printed. Every move is saved, and joining again
    with the same invitation goes on with the game.

    \b
    Example:
      golfcli join golf-ycuacbipua-482131-k7qm2xw9fhtd --name Bob
    """
    require_online_extra()
    from golfcli.online.invitation import Invitation
    from golfcli.online.setup import guest_journal, open_save

    invited = Invitation.parse(invitation)
    with ExitStack() as stack:
        journal = guest_journal(invited, name, stack)
        save = open_save(journal, given["log"], stack, force=given["force"])
        play_online(journal, save, given, f"golfcli join {invited}")
