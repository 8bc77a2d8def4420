"""Changes that make a golfcli cheat. Each is called in the cheater's process."""

import json

from golfcli.game.deal import Deal, new_seed
from golfcli.online import game, network, wormholes
from golfcli.online.encryption import Secrets
from golfcli.online.messages import LARGEST_FRAME, Moved, Post, Seed, Share, Signal, encode
from golfcli.online.transcript import Transcript

SOME_POINT = Secrets("any seed").public_key


def _change_first(kind, change):
    """Send `change(message)` in place of this machine's first message of a kind."""
    send, changed = Transcript.send, []

    def send_changed(self, message):
        if message.type == kind and not changed:
            changed.append(message)
            message = change(message)
        send(self, message)

    Transcript.send = send_changed


def _send_raw(*frames):
    """Put these bytes on the wire in place of this machine's first move."""
    send = wormholes.Channel.send

    def send_frames(self, data):
        for frame in frames if b'"moved"' in data else [data]:
            send(self, frame)

    wormholes.Channel.send = send_frames


def illegal_move():
    _change_first("moved", lambda _: Moved(move="swap", slot=99))


def stacked_shuffle():
    """Leave the cards in the order that they came in. The game itself goes on without a hitch."""
    shuffle, order = Secrets.shuffle, Deal.order

    def stack(self, *args):
        Deal.order = lambda deal, hole, round_, count: range(count)
        Secrets.shuffle = shuffle
        cards = shuffle(self, *args)
        Deal.order = order
        return cards

    Secrets.shuffle = stack


def deck_of_one_card():
    _change_first("shuffled", lambda it: it.model_copy(update={"cards": it.cards[:1] * 52}))


def short_deck():
    _change_first("shuffled", lambda it: it.model_copy(update={"cards": it.cards[1:]}))


def false_share():
    _change_first("share", lambda it: it.model_copy(update={"share": SOME_POINT}))


def false_sealed_share():
    seal = Secrets.seal
    Secrets.seal = lambda self, share, box_key: seal(self, SOME_POINT, box_key)


def other_seed():
    _change_first("seed", lambda _: Seed(seed=new_seed()))


def key_chosen_late():
    _change_first("keys", lambda it: it.model_copy(update={"key": SOME_POINT}))


def open_a_face_down_card():
    _change_first("share", lambda it: it.model_copy(update={"card": (1, 0, 0)}))


def open_a_card_in_place_of_a_move():
    _change_first("moved", lambda _: Share(card=(1, 0, 30), share=SOME_POINT))


def names_swapped():
    """Seat the guest under the host's name, so that a lost game would be logged as a win."""
    named = game._with_guests_names

    def swap(table, joins):
        table = named(table, joins)
        return table.model_copy(update={"players": table.players[::-1]})

    game._with_guests_names = swap


def not_json():
    _send_raw(b"\x1b[2J\xff")


def name_with_an_escape():
    join = {"type": "join", "name": "\x1b[2J", "commitment": "0" * 64, "keys_hash": "0" * 64}
    _send_raw(json.dumps({"type": "post", "machine": 1, "message": join}).encode())


def too_large():
    _send_raw(b" " * (LARGEST_FRAME + 1))


def too_fast():
    _send_raw(*[encode(Signal(type="ping"))] * (3 * network.MOST_SIGNALS_A_SECOND))


def in_the_name_of_the_host():
    _send_raw(encode(Post(machine=0, number=5, message=Moved(move="draw"))))
