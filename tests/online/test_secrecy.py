"""What a machine could learn from all that it holds, just before the seeds are revealed."""

import json
import re
import shutil
from collections import defaultdict

from golfcli.game.cards import RANKS
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.logs.reader import read_log
from golfcli.online.encryption import Secrets, decrypt
from golfcli.online.journal import JOURNALS, Journal
from golfcli.online.messages import Keys, SealedShare, Share, Shuffled
from golfcli.play.people import People
from tests.online.machines import finished_log

# Every rank lets a player look at a rival's card, so several seats see one card in private.
POWERS = ", ".join(f"'{rank}': look-other" for rank in RANKS)
RULES = f"""
name: looking
rows: 2
columns: 2
opening: peek
swapped_in: down
after_discard: nothing
ending: knock
holes: 1
turn_limit: 3
powers: {{{POWERS}}}
"""


def look_and_keep_copies():
    """Play so as to see rivals' cards, and copy the save and the journal after every move."""

    def choose(self, view):
        for path in (*JOURNALS.stats(), "game.json"):
            shutil.copy(path, f"{view.move_number}.{str(path).rsplit('.')[-1]}")
        keeps_one = view.phase == "place" and view.move_number % 5 == 0
        wanted = "swap" if keeps_one else "discard"
        return next((move for move in view.legal if move.kind == wanted), view.legal[0])

    People.choose = choose


def cards_that_open(journal, pack):
    """Try on every card all the shares that the journal holds, in the clear or sealed."""
    secrets, messages = Secrets(journal.header.seed), [post.message for post in journal.posts]
    box_keys = [message.box_key for message in messages if isinstance(message, Keys)]
    shares = defaultdict(set)
    for message in messages:
        if isinstance(message, Share):
            shares[message.card[2]].add(message.share)
        elif isinstance(message, SealedShare):
            shares[message.card[2]].update(secrets.unseal(message.sealed, key) for key in box_keys)
    last_shuffle = max(
        (post for post in journal.posts if isinstance(post.message, Shuffled)),
        key=lambda post: post.machine,
    )
    return {
        decrypt(card, (shares[at] | {secrets.share(card)}) - {None}, pack)
        for at, card in enumerate(last_shuffle.message.cards)
    } - {None}


def seen_by(seat, log, moves):
    """Return the cards that a seat's views have shown it, on the real deck, after these moves."""
    deal = log.deal.to_deal()
    hole, seen = Hole(log.rules, 1, 1, (0,) * len(log.players), deal.shuffle), set()
    for logged in log.holes[0].moves[:moves]:
        hole.play(Move.from_json(logged))
        view = hole.view(seat)
        seen.update(*view.grids, view.discards, [view.held])
    return (seen | set(hole.view(seat).discards)) - {None, "??"}


def test_a_machine_can_name_exactly_the_cards_that_its_seat_has_seen(machines, tmp_path):
    (tmp_path / "rules.yaml").write_text(RULES)
    patches = dict.fromkeys(["Ann", "Bob", "Cat"], look_and_keep_copies)
    table = machines.table("--rules", tmp_path / "rules.yaml", guests=2, patches=patches)
    log = finished_log(*table)
    pack, seeds = log.holes[0].deck, [share.seed for share in log.deal.shares]
    looks = [(m["seat"], m["card"]) for m in log.holes[0].moves if m["move"] in ("look", "peek")]
    assert len(set(looks)) > len({card for _, card in looks})  # two seats saw one card

    for seat, machine in enumerate(table, 1):
        numbers = sorted(int(path.stem) for path in machine.folder.glob("[0-9]*.jsonl"))
        assert len(numbers) > 8
        for number in numbers[::-4]:
            journal, save = (machine.folder / f"{number}.{kind}" for kind in ("jsonl", "json"))
            seen = seen_by(seat, log, number - 1)
            assert cards_that_open(Journal.read(journal), pack) == seen
            text = journal.read_text() + json.dumps(read_log(save).to_json()["holes"])
            assert set(re.findall(r'"(\w+)"', text)) & set(pack) == seen
            held = journal.read_text() + save.read_text()
            assert [seed for seed in seeds if seed in held] == [seeds[seat - 1]]
