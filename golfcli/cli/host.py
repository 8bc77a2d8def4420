"""`golfcli host` starts or resumes an online game, and invites its guests."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from golfcli.bots.spec import BotSpec
from golfcli.cli import options
from golfcli.cli.bot_options import process_options
from golfcli.cli.exits import complain
from golfcli.cli.table_options import (
    GameOptions,
    new_game_options,
    private_card_options,
    refuse_new_game_options,
    require_online_extra,
    table_options,
    was_typed,
)
from golfcli.game.rules import MOST_PLAYERS
from golfcli.game.text import counted
from golfcli.play.setup import bots_in, resumed_bots

if TYPE_CHECKING:
    from golfcli.online.messages import Table
    from golfcli.online.setup import Place


@dataclass(kw_only=True)
class _Options(GameOptions):
    guests: int | None
    listen: str | None
    relay: str | None
    internet: bool
    transit: str | None
    allow_hints: bool


def _refuse_fixed_cards(
    _context: click.Context, _param: click.Parameter, given: str | None
) -> None:
    if given is not None:
        raise click.UsageError(
            "Each machine makes a new secret seed for an online game, so that nobody knows the "
            "cards; leave out --seed, --seed-file, --cut and --challenge."
        )


@click.command("host")
@click.argument("saved", metavar="[FILE]", type=options.LOG_PATH, required=False)
@click.option("--resume", is_flag=True, help="Go on with FILE, or the latest game that you host.")
@new_game_options
@click.option(
    "--guests",
    type=options.whole_number(1, MOST_PLAYERS - 1),
    metavar="N",
    help="How many to invite. They sit after the seats that you give.  [default: 1]",
)
@click.option(
    "--listen",
    metavar="ADDRESS:PORT",
    help="Where guests connect. Port 0 picks a free one.  [default: this machine's address]",
)
@click.option("--relay", metavar="URL", help="Meet at a mailbox server that someone else runs.")
@click.option(
    "--transit",
    metavar="HOST:PORT",
    help="With --relay or --internet, play through this transit relay if no direct way works.",
)
@click.option("--internet", is_flag=True, help="Use magic-wormhole's public mailbox and relay.")
@click.option("--allow-hints", is_flag=True, help="Let everyone use hints and the memory aid.")
@click.option(
    "--seed",
    "--seed-file",
    "--cut",
    "--challenge",
    hidden=True,
    expose_value=False,
    callback=_refuse_fixed_cards,
)
@private_card_options
@table_options
@process_options
def command(**chosen: Any) -> None:
    """Invite friends on other machines to a game.

    It prints a golfcli join command for each guest. All the machines shuffle together, so nobody
    holds the deck. Guests must be on your network or VPN, unless you give --relay or --internet.

    \b
    Examples:
      golfcli host --seat Ann
      golfcli host --seat Ann --seat bot:expert --guests 2 --rules cambio
      golfcli host --resume
    """
    require_online_extra()
    from golfcli.online import setup
    from golfcli.online.evening import Evening
    from golfcli.online.session import LocalSetup

    given = _Options(**chosen)
    place = _place(given)
    with ExitStack() as stack:
        if given.resume:
            refuse_new_game_options("A resumed game")
            journal = setup.saved_journal("host", given.saved, stack, complain)
            table = journal.header.table
            assert table is not None
            specs = resumed_bots(table.players, given.seated, complain)
        else:
            table, specs = _new_table(given)
            journal = setup.new_host_journal(table, stack)
        if was_typed("memory_aid") and not table.hints:
            raise click.UsageError("--memory-aid needs a game that starts with --allow-hints.")
        save = setup.open_save(journal, given.log, stack, force=given.force)
        bots = given.start_bots(specs, table.rules.to_rules(), stack)
        setup.open_server(journal.header, place, click.echo)
        local = LocalSetup(given.console, complain, given.table, specs, bots)
        Evening(journal, save, local, stack).run()


def _place(given: _Options) -> "Place":
    from golfcli.online import invitation
    from golfcli.online.setup import Place

    if (given.listen is not None) + (given.relay is not None) + given.internet > 1:
        raise click.UsageError("Give only one of --listen, --relay and --internet.")
    transit = None if given.transit is None else invitation.clean_transit(given.transit)
    if given.internet:
        return Place(None, invitation.PUBLIC_SERVER, transit or invitation.PUBLIC_TRANSIT)
    relay = None if given.relay is None else invitation.clean_server_url(given.relay)
    return Place(given.listen, relay, transit)


def _new_table(given: _Options) -> tuple["Table", dict[int, BotSpec]]:
    from golfcli.online.setup import new_table

    rules = given.rules()
    seats, guests = given.seated or [given.remembered_name()], given.guests or 1
    if len(seats) + guests > (size := given.players or MOST_PLAYERS):
        raise click.UsageError(
            f"A table of {size} has no room for {counted(len(seats), 'seat')} here "
            f"and {counted(guests, 'guest')}."
        )
    everyone = given.with_bots([*seats, *[""] * guests])
    guest_seats = range(len(seats) + 1, len(seats) + guests + 1)
    table = new_table(rules, everyone, guest_seats, hints=given.allow_hints)
    return table, bots_in(everyone)
