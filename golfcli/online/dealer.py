"""One machine's part in shuffling and opening the cards, and its final check of the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from golfcli.game.cards import UNSEEN, Card
from golfcli.game.deal import digest
from golfcli.online.encryption import EncryptedCard, Secrets, add_keys, decrypt, unmasked
from golfcli.online.messages import Join, Keys, SealedShare, Seed, Share, Shuffled, Stop, Table
from golfcli.online.transcript import UNSHOWN_CARD, FaultError, Transcript

CardId: TypeAlias = tuple[int, int, int]
"""A hole, a round (0 for the deal) and a position in that shuffle."""


class _Shuffle(NamedTuple):
    decks: list[list[EncryptedCard]]
    """The deck before the first machine's turn, and after each machine's."""
    unopened: Counter[Card]


def join_message(seed: str, name: str | None) -> Join:
    secrets = Secrets(seed)
    return Join(name=name, commitment=secrets.commitment, keys_hash=_hash(_keys_of(secrets)))


class Dealer:
    """Provides the engine's `shuffle` and `reveal`, which every machine calls in step.

    A copy of the real hole would call them too, so try moves only on `view.sample`.
    """

    def __init__(self, transcript: Transcript, table: Table, joins: Sequence[Join]) -> None:
        """Exchange keys. `joins` has every machine's first message."""
        self._transcript, self._table, self._joins = transcript, table, joins
        self._me = transcript.me
        self._others = [machine for machine in range(len(joins)) if machine != self._me]
        self._secrets = Secrets(transcript.header.seed)
        self._shuffles: dict[tuple[int, int], _Shuffle] = {}
        self._known: dict[CardId, Card] = {}
        self._shown: set[tuple[CardId, int | None]] = set()
        self._keys = self._exchange_keys()
        self._joint_key = add_keys(keys.key for keys in self._keys.values())

    def shuffle(self, hole: int, round_: int, cards: Sequence[Card]) -> list[Card]:
        """Shuffle the cards with the other machines, and return them all as unseen."""
        decks = [unmasked(cards)]
        self._shuffles[hole, round_] = _Shuffle(decks, Counter(cards))
        for machine in range(len(self._joins)):
            decks.append(self._shuffled_by(machine, hole, round_, decks[-1]))
        return [UNSEEN] * len(cards)

    def reveal(self, hole: int, round_: int, position: int, seat: int | None) -> Card:
        """Open a card for a seat, or for everyone. Return it if this machine may know it."""
        card = (hole, round_, position)
        viewer = None if seat is None else self._table.machines[seat - 1]
        if self._shown.isdisjoint([(card, viewer), (card, None)]):
            if viewer is None:
                self._open_for_all(card)
            else:
                self._open_for(viewer, card)
            self._shown.add((card, viewer))
        return self._known.get(card, UNSEEN)

    def exchange_seeds(self) -> list[str]:
        """Reveal this machine's seed, check the others' messages, and return all the seeds."""
        seeds = {self._me: self._transcript.header.seed}
        self._transcript.send(Seed(seed=seeds[self._me]))
        seeds |= {other: self._transcript.receive(other, Seed).seed for other in self._others}
        if fault := next(self.faults(), None):
            raise fault
        return [seeds[machine] for machine in sorted(seeds)]

    def faults(self) -> Iterator[FaultError]:
        """Yield the first false message of each machine that has revealed its seed."""
        first = self._transcript.first
        for machine in self._others:
            revealed = first(machine, Seed) or first(machine, Stop)
            if revealed and (lie := next(self._lies(machine, Secrets(revealed.seed)), None)):
                yield FaultError(machine, lie)

    def _exchange_keys(self) -> dict[int, Keys]:
        mine = self._joins[self._me]
        for other in self._others:
            theirs = self._joins[other]
            if theirs.commitment == mine.commitment or theirs.keys_hash == mine.keys_hash:
                raise FaultError(other, "copied this machine's commitment")
        keys = {self._me: _keys_of(self._secrets)}
        self._transcript.send(keys[self._me])
        for other in self._others:
            keys[other] = self._transcript.receive(other, Keys)
            if _hash(keys[other]) != self._joins[other].keys_hash:
                raise FaultError(other, "sent a key that does not match its hash")
        return keys

    def _shuffled_by(
        self, machine: int, hole: int, round_: int, deck: list[EncryptedCard]
    ) -> list[EncryptedCard]:
        if machine == self._me:
            cards = self._secrets.shuffle(hole, round_, deck, self._joint_key)
            self._transcript.send(Shuffled(hole=hole, round=round_, cards=cards))
            return cards
        sent = self._transcript.receive(machine, Shuffled)
        if (sent.hole, sent.round, len(sent.cards)) != (hole, round_, len(deck)):
            raise FaultError(machine, f"sent the wrong deck in hole {hole}")
        return sent.cards

    def _open_for_all(self, card: CardId) -> None:
        self._transcript.send(Share(card=card, share=self._secrets.share(self._encrypted(card))))
        shares = []
        for other in self._others:
            sent = self._transcript.receive(other, Share)
            if sent.card != card:
                raise FaultError(other, UNSHOWN_CARD)
            shares.append(sent.share)
        self._decrypt(card, shares)

    def _open_for(self, viewer: int, card: CardId) -> None:
        # Shares are sealed. Otherwise, once two machines had each looked at a card, a third
        # would have heard every share of it.
        if viewer != self._me:
            self._transcript.send(self._sealed_share(self._secrets, card, viewer))
        shares = []
        for other in (machine for machine in self._others if machine != viewer):
            sent = self._transcript.receive(other, SealedShare)
            if (sent.card, sent.to) != (card, viewer):
                raise FaultError(other, UNSHOWN_CARD)
            if viewer == self._me:
                share = self._secrets.unseal(sent.sealed, self._keys[other].box_key)
                if share is None:
                    raise FaultError(other, f"sent a false decryption share in hole {card[0]}")
                shares.append(share)
        if viewer == self._me:
            self._decrypt(card, shares)

    def _decrypt(self, card: CardId, others_shares: list[str]) -> None:
        encrypted, unopened = self._encrypted(card), self._shuffles[card[:2]].unopened
        possible = [self._known[card]] if card in self._known else +unopened
        found = decrypt(encrypted, [self._secrets.share(encrypted), *others_shares], possible)
        if found is None:
            raise FaultError(None, f"a card in hole {card[0]} did not open as a card of the deck")
        if card not in self._known:
            unopened[found] -= 1
            self._known[card] = found

    def _encrypted(self, card: CardId) -> EncryptedCard:
        return self._shuffles[card[:2]].decks[-1][card[2]]

    def _sealed_share(self, secrets: Secrets, card: CardId, viewer: int) -> SealedShare:
        sealed = secrets.seal(secrets.share(self._encrypted(card)), self._keys[viewer].box_key)
        return SealedShare(card=card, to=viewer, sealed=sealed)

    def _lies(self, machine: int, secrets: Secrets) -> Iterator[str]:
        """Compare a machine's messages with those that its seed should have produced."""
        if secrets.commitment != self._joins[machine].commitment:
            yield "revealed a seed that does not match its commitment"
        if _keys_of(secrets) != self._keys[machine]:
            yield "used a key that does not come from its seed"
        for (hole, round_), (decks, _) in self._shuffles.items():
            if machine + 1 < len(decks):
                honest = secrets.shuffle(hole, round_, decks[machine], self._joint_key)
                if decks[machine + 1] != honest:
                    yield f"stacked the shuffle in hole {hole}"
        for sent in [post.message for post in self._transcript.posts[machine]]:
            if isinstance(sent, Share | SealedShare) and self._is_false(sent, secrets):
                yield f"sent a false decryption share in hole {sent.card[0]}"

    def _is_false(self, sent: Share | SealedShare, secrets: Secrets) -> bool:
        shuffle = self._shuffles.get(sent.card[:2])
        if shuffle is None or len(shuffle.decks) <= len(self._joins):
            return False  # the game was stopped before this machine had that deck
        if sent.card[2] >= len(shuffle.decks[-1]):
            return True
        if isinstance(sent, Share):
            return sent.share != secrets.share(self._encrypted(sent.card))
        return sent.to not in self._keys or sent != self._sealed_share(secrets, sent.card, sent.to)


def _keys_of(secrets: Secrets) -> Keys:
    return Keys(key=secrets.public_key, box_key=secrets.public_box_key)


def _hash(keys: Keys) -> str:
    return digest(f"{keys.key}\n{keys.box_key}")
