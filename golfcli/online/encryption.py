"""Encrypts cards so that they can be shuffled unseen, and opened only with every machine's help.

This is ElGamal on the Ed25519 group. With G the base point and K the sum of the machines' public
keys, the card M is stored as (rG, M + rK). A machine's decryption share is its private key times
rG, and subtracting every share from the second half leaves M. Points are written in hex.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from hashlib import sha512
from typing import TypeAlias

from nacl import bindings as sodium
from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey
from nacl.signing import SigningKey, VerifyKey

from golfcli.game.cards import Card
from golfcli.game.deal import Deal

Point: TypeAlias = str
EncryptedCard: TypeAlias = tuple[Point, Point]

_IDENTITY = "01" + "00" * 31


class Secrets:
    """All that a machine derives from its seed. The same seed always gives the same results."""

    def __init__(self, seed: str) -> None:
        self._deal = Deal(seed)
        self._key = _scalar(self._derive("key"))
        self._box_key = PrivateKey(self._derive("box")[:32])
        self.commitment = self._deal.commitment
        self.public_key = _times_base(self._key)
        self.public_box_key = bytes(self._box_key.public_key).hex()

    def shuffle(
        self, hole: int, round_: int, deck: Sequence[EncryptedCard], joint_key: Point
    ) -> list[EncryptedCard]:
        """Put the deck in this machine's order, and mask each card so that none can be followed."""
        shuffled = []
        for position, index in enumerate(self._deal.order(hole, round_, len(deck))):
            mask = _scalar(self._derive("mask", hole, round_, position))
            first, second = deck[index]
            shuffled.append((_add(first, _times_base(mask)), _add(second, _times(mask, joint_key))))
        return shuffled

    def share(self, card: EncryptedCard) -> Point:
        """Return this machine's decryption share for a card."""
        return _times(self._key, card[0])

    def seal(self, share: Point, box_key: str) -> str:
        """Encrypt a share so that only the machine with this public box key can read it."""
        nonce = self._derive("nonce", share, box_key)[: Box.NONCE_SIZE]
        return self._box(box_key).encrypt(bytes.fromhex(share), nonce).hex()

    def unseal(self, sealed: str, box_key: str) -> Point | None:
        """Return the share that another machine sealed for this one, or `None` if it is invalid."""
        try:
            share = self._box(box_key).decrypt(bytes.fromhex(sealed)).hex()
        except CryptoError:
            return None
        return share if is_in_group(share) else None

    def _box(self, box_key: str) -> Box:
        return Box(self._box_key, PublicKey(bytes.fromhex(box_key)))

    def _derive(self, *label: object) -> bytes:
        return _hash("golf-joint-1", self._deal.seed, *label)


def sign(secret: str, data: bytes) -> tuple[str, str]:
    """Return the public key that goes with a secret, and its signature of the data."""
    key = SigningKey(_hash("golf-identity-1", secret)[:32])
    return bytes(key.verify_key).hex(), key.sign(data).signature.hex()


def is_signed(key: str, signature: str, data: bytes) -> bool:
    try:
        VerifyKey(bytes.fromhex(key)).verify(data, bytes.fromhex(signature))
    except CryptoError:
        return False
    return True


def is_in_group(point: Point) -> bool:
    """Return whether 32 bytes are a point of the prime-order group, other than the identity."""
    return sodium.crypto_core_ed25519_is_valid_point(bytes.fromhex(point))


def is_box_key(key: str) -> bool:
    """Return whether a share can be sealed for this key. libsodium refuses weak ones."""
    try:
        Box(PrivateKey.generate(), PublicKey(bytes.fromhex(key)))
    except CryptoError:
        return False
    return True


def add_keys(public_keys: Iterable[Point]) -> Point:
    return reduce(_add, public_keys)


def unmasked(cards: Iterable[Card]) -> list[EncryptedCard]:
    """Return known cards in the form that the first machine shuffles."""
    return [(_IDENTITY, _point_of(card)) for card in cards]


def decrypt(card: EncryptedCard, shares: Iterable[Point], among: Iterable[Card]) -> Card | None:
    """Return which of these cards the shares open, or `None` if it is none of them."""
    point = reduce(_subtract, shares, card[1])
    return next((known for known in among if _point_of(known) == point), None)


@cache
def _point_of(card: Card) -> Point:
    return _times_base(_scalar(_hash("golf-card-1", card)))


def _hash(*lines: object) -> bytes:
    return sha512("\n".join(map(str, lines)).encode()).digest()


def _scalar(hashed: bytes) -> bytes:
    return sodium.crypto_core_ed25519_scalar_reduce(hashed)


def _times_base(scalar: bytes) -> Point:
    return sodium.crypto_scalarmult_ed25519_base_noclamp(scalar).hex()


def _times(scalar: bytes, point: Point) -> Point:
    return sodium.crypto_scalarmult_ed25519_noclamp(scalar, bytes.fromhex(point)).hex()


def _add(left: Point, right: Point) -> Point:
    return sodium.crypto_core_ed25519_add(bytes.fromhex(left), bytes.fromhex(right)).hex()


def _subtract(left: Point, right: Point) -> Point:
    return sodium.crypto_core_ed25519_sub(bytes.fromhex(left), bytes.fromhex(right)).hex()
