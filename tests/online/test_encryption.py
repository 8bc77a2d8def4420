"""The group operations, and the models that guard them."""

import json

import pytest
from nacl.bindings import crypto_core_ed25519_add
from pydantic import ValidationError

from golfcli.game.cards import PACK
from golfcli.game.deal import JointDeal
from golfcli.online.encryption import Secrets, add_keys, decrypt, unmasked
from golfcli.online.messages import FRAME, LARGEST_FRAME, MOST_CARDS, Post, Shuffled, encode

SEEDS = ("a" * 32, "b" * 32, "c" * 32)
ANN, BOB, CAT = MACHINES = [Secrets(seed) for seed in SEEDS]
CARDS = (*PACK[:10], "JK", "JK")
ORDER_TWO = "ec" + "ff" * 30 + "7f"


def shuffled():
    decks = [unmasked(CARDS)]
    for machine in MACHINES:
        decks.append(machine.shuffle(3, 1, decks[-1], add_keys(m.public_key for m in MACHINES)))
    return decks


def test_the_encrypted_shuffle_is_the_joint_shuffle():
    opened = [decrypt(card, [m.share(card) for m in MACHINES], CARDS) for card in shuffled()[-1]]
    assert opened == JointDeal(commitments=(), seeds=SEEDS).shuffle(3, 1, CARDS)


def test_no_card_opens_without_every_share():
    for card in shuffled()[-1]:
        assert decrypt(card, [ANN.share(card), BOB.share(card)], CARDS) is None


def test_no_point_can_be_followed_through_a_shuffle():
    points = [point for deck in shuffled()[1:] for card in deck for point in card]
    assert len(set(points)) == len(points)


def test_a_sealed_share_opens_only_for_its_reader():
    share = ANN.share(shuffled()[-1][0])
    sealed = ANN.seal(share, BOB.public_box_key)
    assert BOB.unseal(sealed, ANN.public_box_key) == share
    assert CAT.unseal(sealed, ANN.public_box_key) is None
    assert BOB.unseal(ANN.seal(ORDER_TWO, BOB.public_box_key), ANN.public_box_key) is None


@pytest.mark.parametrize(
    "point",
    [
        "01" + "00" * 31,  # the identity
        "02" + "00" * 31,  # not on the curve
        ORDER_TWO,
        crypto_core_ed25519_add(bytes.fromhex(ANN.public_key), bytes.fromhex(ORDER_TWO)).hex(),
    ],
)
def test_a_point_outside_the_group_is_refused(point):
    message = {"type": "share", "card": [1, 0, 0], "share": point}
    with pytest.raises(ValidationError, match="not a point of the group"):
        FRAME.validate_json(json.dumps({"type": "post", "machine": 1, "message": message}))


def test_the_largest_deck_fits_in_a_frame():
    cards = [(ANN.public_key, ANN.public_key)] * MOST_CARDS
    message = Shuffled.model_construct(hole=999, round=10**9, cards=cards)
    assert len(encode(Post(machine=9, message=message))) <= LARGEST_FRAME
