"""`golfcli host` starts or resumes an online game, and invites its guests."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from golfcli.bots.opening import open_bot
from golfcli.bots.spec import BotSpec
from golfcli.cli import options
from golfcli.cli.bot_options import chosen_timeouts, echo_err, process_options
from golfcli.cli.exits import complain
from golfcli.cli.online_options import OnlineOptions, play_online, require_online_extra
from golfcli.cli.table_options import (
    every_snap_option,
    fill_seats,
    memory_aid_option,
    refuse_options,
    remembered_name,
    seat_options,
    table_options,
    table_rules,
    was_typed,
)
from golfcli.game.rules import MOST_PLAYERS
from golfcli.game.text import counted

if TYPE_CHECKING:
    from golfcli.online.messages import Table
    from golfcli.online.setup import Place
    from golfcli.play.setup import Who

_SETTING_UP = ("rules_name", "changes", "holes", "players", "against", "guests", "allow_hints")


@dataclass(frozen=True)
class HostOptions(OnlineOptions):
    saved: str | None
    rules_name: str | None
    changes: tuple[str, ...]
    holes: int | None
    players: int | None
    seats: tuple[str, ...]
    against: str | None
    guests: int | None
    listen: str | None
    relay: str | None
    internet: bool
    transit: str | None
    allow_hints: bool
    trace: bool
    start_timeout: float | None
    move_timeout: float | None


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
@options.rules_options()
@options.holes_option
@seat_options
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
@memory_aid_option
@every_snap_option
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
    from golfcli.play.setup import read_who, resumed_bots

    given = HostOptions(**chosen)
    if given.saved is not None and not given.resume:
        raise click.UsageError("To go on with a saved game, add --resume before its file.")
    place = _place(given)
    seats = [read_who(typed, complain) for typed in given.seats]

    with ExitStack() as stack:
        if given.resume:
            refuse_options(_SETTING_UP, "A resumed game")
            journal = setup.saved_journal("host", given.saved, stack, complain)
            table = journal.header.table
            assert table is not None
            specs = resumed_bots(table.players, seats, complain)
        else:
            table, specs = _new_table(seats, given)
            journal = setup.new_host_journal(table, stack)
        if was_typed("memory_aid") and not table.hints:
            raise click.UsageError("--memory-aid needs a game that starts with --allow-hints.")
        save = setup.open_save(journal, given.log, stack, force=given.force)
        timeouts = chosen_timeouts(given.start_timeout, given.move_timeout)
        rules, trace = table.rules.to_rules(), echo_err if given.trace else None
        bots = {
            seat: stack.enter_context(open_bot(spec, rules, timeouts, trace))
            for seat, spec in specs.items()
        }
        setup.open_server(journal.header, place, click.echo)
        play_online(journal, save, given, stack, specs, bots)


def _place(given: HostOptions) -> "Place":
    from golfcli.online import invitation
    from golfcli.online.setup import Place

    if (given.listen is not None) + (given.relay is not None) + given.internet > 1:
        raise click.UsageError("Give only one of --listen, --relay and --internet.")
    transit = None if given.transit is None else invitation.clean_transit(given.transit)
    if given.internet:
        return Place(None, invitation.PUBLIC_SERVER, transit or invitation.PUBLIC_TRANSIT)
    relay = None if given.relay is None else invitation.clean_server_url(given.relay)
    return Place(given.listen, relay, transit)


def _new_table(seats: list["Who"], given: HostOptions) -> tuple["Table", dict[int, BotSpec]]:
    from golfcli.online.setup import new_table

    rules = table_rules(given.rules_name, given.changes, given.holes)
    seats, guests = seats or [remembered_name()], given.guests or 1
    if len(seats) + guests > (size := given.players or MOST_PLAYERS):
        raise click.UsageError(
            f"A table of {size} has no room for {counted(len(seats), 'seat')} here "
            f"and {counted(guests, 'guest')}."
        )
    everyone = fill_seats([*seats, *[""] * guests], given.players, given.against)
    guest_seats = range(len(seats) + 1, len(seats) + guests + 1)
    table = new_table(rules, everyone, guest_seats, hints=given.allow_hints)
    return table, {seat: who for seat, who in enumerate(everyone, 1) if isinstance(who, BotSpec)}
