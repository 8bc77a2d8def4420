"""`golfcli join` takes a seat in an online game."""

from contextlib import ExitStack
from typing import Any

import click

from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.cli.table_options import (
    GameOptions,
    private_card_options,
    require_online_extra,
    table_options,
)
from golfcli.game.text import clean_name


@click.command("join")
@click.argument("words", metavar="[INVITATION | FILE]", type=options.LOG_PATH, nargs=-1)
@click.option("--resume", is_flag=True, help="Go on with FILE, or the latest game that you joined.")
@click.option(
    "--name",
    metavar="NAME",
    callback=options.cleaned_by(clean_name),
    help="Your name at the table.  [default: the name in your settings]",
)
@private_card_options
@table_options
def command(words: tuple[str, ...], name: str | None, **others: Any) -> None:
    """Join a friend's game from another machine.

    INVITATION is the word that their golfcli host printed. Every move is saved, and --resume or
    the same invitation goes on with the game.

    \b
    Examples:
      golfcli join golf-ycuacbipua-482131-k7qm2xw9fhtd --name Bob
      golfcli join --resume
    """
    require_online_extra()
    from golfcli.online import setup
    from golfcli.online.evening import Evening
    from golfcli.online.invitation import Invitation
    from golfcli.online.session import LocalSetup

    given, typed = GameOptions(**others), " ".join(words)  # a chat may have wrapped it
    if not (typed or given.resume):
        raise click.UsageError("Give the invitation that the host sent you, or --resume.")
    with ExitStack() as stack:
        if given.resume:
            journal = setup.saved_journal("guest", typed or None, stack, complain)
        else:
            journal = setup.guest_journal(Invitation.parse(typed), stack)
        if not journal.path.exists():
            journal.header.name = name or given.remembered_name() or None
        save = setup.open_save(journal, given.log, stack, force=given.force)
        local = LocalSetup(given.console, complain, given.table, {}, {})
        Evening(journal, save, local, stack).run()
