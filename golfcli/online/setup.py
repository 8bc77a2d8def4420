"""Prepares the journal and the save for `host` and `join`, for a new game or a resumed one."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.bots.spec import BotSpec
from golfcli.game.deal import digest, new_seed
from golfcli.game.errors import GolfError
from golfcli.game.playable import check_table
from golfcli.game.rules import Rules
from golfcli.logs.models import LoggedJointDeal, Player
from golfcli.logs.reader import read_log
from golfcli.logs.saves import GAMES
from golfcli.online import journal as journals
from golfcli.online.invitation import Address, Invitation
from golfcli.online.journal import Header, Journal
from golfcli.online.messages import HOST, MOST_CARDS, Table
from golfcli.online.wormholes import in_network_thread, start_server
from golfcli.play.setup import Who, new_meta, seat_names
from golfcli.rulesets.model import LoggedRules


class Save(NamedTuple):
    """Where a game's log is saved, and the `meta` to go on with."""

    path: Path
    meta: dict[str, Any]


def new_table(rules: Rules, seats: Sequence[Who], guests: range, *, hints: bool) -> Table:
    """Return the host's terms. `guests` has the numbers of the guests' seats."""
    check_table(rules, len(seats))
    if (cards := len(rules.deck(len(seats)))) > MOST_CARDS:
        raise GolfError(f"the deck has {cards} cards; online it may have {MOST_CARDS} at most")
    players = [
        Player(name=name, bot=who.label if isinstance(who, BotSpec) else None)
        for name, who in zip(seat_names(seats), seats, strict=True)
    ]
    machines = [
        guests.index(seat) + 1 if seat in guests else HOST for seat in range(1, len(seats) + 1)
    ]
    settings = LoggedRules.model_validate(rules.to_json())
    return Table(rules=settings, players=players, machines=machines, hints=hints)


def new_host_journal(table: Table, stack: ExitStack) -> Journal:
    """Return the journal of a new game, which always has a new seed."""
    header = Header(machine=HOST, seed=new_seed(), table=table)
    path = journals.host_journal_path(digest(header.seed))
    stack.enter_context(journals.locked(path))
    return Journal(path, header, [])


def saved_host_journal(saved: str | None, stack: ExitStack) -> Journal:
    """Return the journal of the game in this save, or of the latest unfinished hosted game."""
    hosted = journals.hosted_games()
    path = next((at for at, header in hosted if saved is None or _saves_to(saved, header)), None)
    if path is None:
        raise GolfError(
            "there is no unfinished game that you host; start one with golfcli host"
            if saved is None
            else f"{saved} is not an unfinished game that you host on this machine; "
            "a guest goes on with the same golfcli join command as before"
        )
    stack.enter_context(journals.locked(path))
    journal = Journal.read(path)
    if saved is not None:
        journal.header.log = os.path.realpath(saved)
    return journal


def guest_journal(invitation: Invitation, name: str | None, stack: ExitStack) -> Journal:
    """Return the journal of the game begun with this invitation, or else a new one."""
    path = journals.guest_journal_path(invitation)
    stack.enter_context(journals.locked(path))
    if path.exists():
        journal = Journal.read(path)
    else:
        journal = Journal(path, Header(machine=invitation.machine, seed=new_seed(), name=name), [])
    journal.header.invitations = [str(invitation)]
    return journal


def open_save(journal: Journal, log: str | None, stack: ExitStack, *, force: bool) -> Save:
    """Lock the file for the game's log. Without `force`, it replaces only this same game."""
    header = journal.header
    meta = _meta_if_ours(header.log, header) if header.log else None
    log = log or header.log
    ours = log is not None and _meta_if_ours(log, header) is not None
    path = stack.enter_context(GAMES.new(log, force=force or ours))
    header.log = os.path.realpath(path)
    return Save(path, meta or new_meta())


def open_server(journal: Journal, listen: Address | None, relay: str | None) -> None:
    """Start the host's own mailbox server unless it uses a relay, and fill in the invitations.

    With neither `listen` nor `relay`, a resumed game is hosted where it was before.
    """
    header = journal.header
    assert header.table is not None
    earlier = [Invitation.parse(text) for text in header.invitations]
    if relay is None and listen is None and earlier and header.listen is None:
        relay = earlier[0].server
    if relay is None:
        address = listen or Address.parse(header.listen or "")
        address = in_network_thread(lambda: start_server(address))
        header.listen, server = str(address), address.url
    else:
        header.listen, server = None, relay
    guests = range(1, header.table.machine_count)
    invitations = earlier or [Invitation.new(server, guest) for guest in guests]
    header.invitations = [str(invitation._replace(server=server)) for invitation in invitations]


def _saves_to(path: str, header: Header) -> bool:
    if os.path.exists(path):
        return _meta_if_ours(path, header) is not None
    return header.log == os.path.realpath(path)  # there is no log until everyone has joined


def _meta_if_ours(path: str, header: Header) -> dict[str, Any] | None:
    """Return the `meta` of the log at this path, if it is a log of the journal's game."""
    with suppress(GolfError):
        log = read_log(path) if os.path.isfile(path) else None
        if log and isinstance(log.deal, LoggedJointDeal):
            shares = log.deal.shares[header.machine :]
            if shares and shares[0].commitment == digest(header.seed):
                return log.meta
    return None
