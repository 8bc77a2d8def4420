"""Prepares the journal and the save for `host` and `join`, for a new game or a resumed one."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

from golfcli.files.writing import cannot_write
from golfcli.game.deal import digest, new_seed
from golfcli.game.errors import GolfError, Warn
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import Rules
from golfcli.game.text import listed
from golfcli.logs.models import LoggedJointDeal
from golfcli.logs.reader import read_log
from golfcli.logs.saves import GAMES
from golfcli.online.invitation import Address, Invitation, own_addresses
from golfcli.online.journal import JOURNALS, Header, Journal
from golfcli.online.messages import HOST, MOST_CARDS, Table
from golfcli.online.server import start_server
from golfcli.online.wormholes import in_network_thread
from golfcli.play.setup import Who, new_meta, players_in
from golfcli.rulesets.model import LoggedRules


class Save(NamedTuple):
    """Where a game's log is saved, and the `meta` to go on with."""

    path: Path
    meta: dict[str, Any]


class Place(NamedTuple):
    """Where the host was asked to meet its guests."""

    listen: str | None
    relay: str | None
    transit: str | None


def new_table(rules: Rules, seats: Sequence[Who], guests: range, *, hints: bool) -> Table:
    """Return the host's terms. `guests` has the numbers of the guests' seats."""
    check_table(rules, len(seats))
    if (cards := len(rules.deck(len(seats)))) > MOST_CARDS:
        raise GolfError(f"the deck has {cards} cards; online it may have {MOST_CARDS} at most")
    machines = [
        guests.index(seat) + 1 if seat in guests else HOST for seat in range(1, len(seats) + 1)
    ]
    settings = LoggedRules.model_validate(rules.to_json())
    return Table(rules=settings, players=players_in(seats), machines=machines, hints=hints)


def new_host_journal(table: Table, stack: ExitStack) -> Journal:
    """Return the journal of a new game, which always has a new seed."""
    header = Header(machine=HOST, seed=new_seed(), secret=token_hex(), table=table)
    return Journal(_locked(f"host-{digest(header.seed)[:16]}.jsonl", stack), header, [])


def guest_journal(invitation: Invitation, stack: ExitStack) -> Journal:
    """Return the journal of the game begun with this invitation, or else a new one."""
    # The name stays the same if the host changes its address.
    path = _locked(f"guest-{digest(invitation.wormhole_code(0))[:16]}.jsonl", stack)
    header = Header(machine=invitation.machine, seed=new_seed(), secret=token_hex())
    journal = Journal.read(path) if path.exists() else Journal(path, header, [])
    journal.header.invitations = [str(invitation)]
    return journal


def saved_journal(role: str, saved: str | None, stack: ExitStack, warn: Warn) -> Journal:
    """Return the `host` or `guest` journal of this save, or of the latest unfinished game."""
    for path, header in _headers(role, warn):
        if not header.ended if saved is None else _saves_to(saved, header):
            journal = Journal.read(_locked(path.name, stack))
            journal.header.log = os.path.realpath(saved) if saved else header.log
            return journal
    verb, other = ("host", "join") if role == "host" else ("join", "host")
    raise GolfError(
        f"there is no unfinished game that you {verb}ed; start one with golfcli {verb}"
        if saved is None
        else f"{saved} is not an unfinished game that you {verb}ed on this machine; "
        f"if you {other}ed it, go on with golfcli {other} --resume"
    )


def open_save(journal: Journal, log: str | None, stack: ExitStack, *, force: bool) -> Save:
    """Lock the file for the game's log. Without `force`, it replaces only this same game."""
    header = journal.header
    meta = _meta_if_ours(header.log, header) if header.log else None
    log = log or header.log
    ours = log is not None and _meta_if_ours(log, header) is not None
    path = stack.enter_context(GAMES.new(log, force=force or ours))
    header.log = os.path.realpath(path)
    return Save(path, meta or new_meta())


def open_server(header: Header, place: Place, say: Callable[[str], None]) -> None:
    """Start the host's own server unless it uses a relay, and fill in the invitations.

    With neither `listen` nor `relay`, a resumed game is hosted where it was before.
    """
    assert header.table is not None
    listen, server, transit = place
    earlier = [Invitation.parse(text) for text in header.invitations]
    if earlier and server is None and listen is None:
        listen, transit = header.listen, transit or header.transit
        server = earlier[0].server if listen is None else None
    header.listen, header.transit = None, transit
    if server is None:
        if transit:
            raise GolfError("your own server needs no --transit; leave it out, or give --relay")
        address = in_network_thread(partial(start_server, Address.parse(listen or "")))
        header.listen, server = str(address), address.url
        say(f"Listening on {address}.")
        if listen is None and (others := own_addresses()[1:]):
            say(f"If guests cannot reach that, give --listen with {listed(others, 'or')}.")
    guests = range(1, header.table.machine_count)
    invitations = earlier or [Invitation.new(server, guest) for guest in guests]
    header.invitations = [str(invitation._replace(server=server)) for invitation in invitations]


def _headers(role: str, warn: Warn) -> Iterator[tuple[Path, Header]]:
    """Yield this role's journals, the latest first."""
    for path in map(Path, JOURNALS.stats()):
        if path.name.startswith(f"{role}-") and path.suffix == ".jsonl":
            try:
                yield path, Journal.read(path).header
            except GolfError as error:
                warn(str(error))


def _locked(name: str, stack: ExitStack) -> Path:
    """Return the path of a journal, and keep every other golfcli away from it."""
    try:
        JOURNALS.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(JOURNALS.folder, error) from None
    return stack.enter_context(JOURNALS.new(JOURNALS.folder / name, force=True))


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
