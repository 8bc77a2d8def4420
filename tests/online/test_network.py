"""Awkward meetings, between networks that are joined in memory."""

import pytest
from twisted.internet.defer import DeferredQueue
from wormhole_mailbox_server.server_tap import CHANNEL_EXPIRATION_TIME

from golfcli.game.deal import new_seed
from golfcli.online import network, server
from golfcli.online.dealer import join_message
from golfcli.online.encryption import Secrets
from golfcli.online.journal import Header, Journal
from golfcli.online.messages import (
    LARGEST_FRAME,
    MOST_CARDS,
    Done,
    Moved,
    Post,
    Shuffled,
    Signal,
    encode,
)
from golfcli.online.network import Network, NoRematchError
from golfcli.online.transcript import Transcript


class End:
    """One end of a connection."""

    token = b"token"

    def __init__(self, wire):
        self.wire, self.arrived = wire, DeferredQueue()

    def send(self, data):
        self.wire.append((self.other, data))

    async def receive(self, seconds):
        return await self.arrived.get()

    def close(self):
        self.send(None)


class Peer:
    def __init__(self, folder, machine, game=1):
        secrets = {"seed": new_seed(), "secret": str(machine)}
        header = Header.model_construct(machine=machine, game=game, **secrets)
        self.transcript = Transcript(Journal(folder / str(machine), header, []))
        self.transcript.send(join_message(header.seed, None))
        self.machine, self.events = machine, []
        self.network = Network(self.transcript, lambda event, *_: self.events.append(event))

    def hold(self, other):
        for post in other.transcript.posts[other.machine]:
            self.transcript.add(post)

    @property
    def error(self):
        """What the game's thread would raise."""
        return self.transcript._error


@pytest.fixture
def wire():
    return []


def deliver(wire):
    while wire:
        end, data = wire.pop(0)
        end.arrived.put(data)


def connect(wire, host, guest, meanwhile=lambda: None):
    ends = End(wire), End(wire)
    for end, other, peer, machine in zip(
        ends, ends[::-1], (host, guest), (guest.machine, 0), strict=True
    ):
        end.other = other
        peer.network._spawn(peer.network._serve(network._Link(end, machine)))
    meanwhile()
    deliver(wire)
    return ends


def test_going_on_to_a_rematch_shows_that_a_machine_has_finished(tmp_path, wire):
    host, guest = Peer(tmp_path, 0), Peer(tmp_path, 1, game=2)
    host.transcript.send(Done())
    connect(wire, host, guest)
    assert host.transcript.first(1, Done)
    assert "again" in host.events
    assert not guest.transcript.posts[0]


def test_a_rematch_that_begins_in_the_middle_of_a_greeting(tmp_path, wire):
    host, guest, rematch = Peer(tmp_path, 0), Peer(tmp_path, 1, 2), Peer(tmp_path, 0, 2).transcript
    connect(wire, host, guest, lambda: host.network._change_to(rematch))
    assert (rematch.in_step, guest.transcript.in_step) == ({1}, {0})
    assert guest.transcript.posts[:2] == rematch.posts[:2] != [[], []]


@pytest.mark.parametrize("game", [2, 3])
def test_a_journal_from_the_middle_of_an_earlier_game_is_out_of_date(tmp_path, wire, game):
    host, guest = Peer(tmp_path, 0, game), Peer(tmp_path, 1)
    connect(wire, host, guest)
    assert host.events[-1] == "differs"
    assert guest.error.trouble == "differs"


def test_a_third_machine_that_holds_another_move_is_not_played_on(tmp_path, wire):
    """The host and Cat have both gone back, and Cat now plays otherwise."""
    host, bob, cat = (Peer(tmp_path, machine) for machine in range(3))
    for peer in (host, bob):
        peer.hold(cat)
    bob.transcript.add(Post(machine=2, number=1, message=Moved(move="draw")))
    connect(wire, host, bob)
    cat.transcript.send(Moved(move="take"))
    connect(wire, host, cat)
    assert "differs" in host.events
    assert bob.error.trouble == "differs"


@pytest.mark.parametrize("finished", [False, True])
def test_leaving_for_good_counts_only_between_games(tmp_path, wire, finished):
    host, guest = Peer(tmp_path, 0), Peer(tmp_path, 1)
    if finished:
        host.transcript.send(Done())
    connect(wire, host, guest)[1].send(encode(Signal(type="end")))
    deliver(wire)
    assert ("left" in host.events) != finished
    assert isinstance(host.error, NoRematchError) == finished


def test_rubbish_from_someone_who_has_not_proved_who_they_are_stops_nothing(tmp_path, wire):
    host, end = Peer(tmp_path, 0), End(wire)
    end.other = End(wire)
    host.network._spawn(host.network._serve(network._Link(end, 1)))
    end.arrived.put(b"rubbish")
    assert wire[-1] == (end.other, None)
    assert host.transcript.stopped_by is None


def test_the_largest_deck_fits_in_a_frame():
    point = Secrets("any").public_key
    deck = Shuffled.model_construct(hole=100, round=100, cards=[(point, point)] * MOST_CARDS)
    assert len(encode(Post(machine=9, number=10**9, message=deck, seal=point))) < LARGEST_FRAME


def test_the_timers_suit_each_other():
    assert 3 * network.PING_SECONDS < network.SILENCE_SECONDS
    assert min(CHANNEL_EXPIRATION_TIME, server._PRUNING_SECONDS) > network.LONGEST_PATIENCE
