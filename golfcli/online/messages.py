"""The models of everything that machines send each other.

Machines are numbered from 0, the host. A *message* is part of the game: every machine gets it and
keeps it. A *frame* is what travels over one connection, and may carry a message.
"""

from ipaddress import IPv4Address
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, StringConstraints, TypeAdapter, model_validator

from golfcli.bots.base import Reason
from golfcli.files.field_types import Digest, Items, Label, Name, StrictModel, passing
from golfcli.game.errors import RulesError
from golfcli.game.moves import Kind
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import FEWEST_PLAYERS, MOST_PLAYERS
from golfcli.logs.models import Player
from golfcli.online.encryption import is_box_key, is_in_group
from golfcli.rulesets.model import LoggedRules

PROTOCOL_VERSION = 2
HOST = 0
MOST_CARDS = 5000
LARGEST_FRAME = 1024 * 1024  # room for a shuffle of MOST_CARDS
LONGEST_REMARK = 200


Point = Annotated[Digest, passing(is_in_group, "it is not a point of the group")]
Machine = Annotated[int, Field(ge=HOST, lt=MOST_PLAYERS)]
Count = Annotated[int, Field(ge=0, le=10**9)]
SeedText = Annotated[str, StringConstraints(pattern="^[0-9a-f]{32}$")]
Relay = Annotated[str, StringConstraints(pattern=r"^tcp:[\[\]A-Za-z0-9_.:-]+$", max_length=300)]
_Address = Annotated[str, AfterValidator(lambda text: str(IPv4Address(text)))]
_ONE_EACH = Field(min_length=MOST_PLAYERS, max_length=MOST_PLAYERS)

Trouble: TypeAlias = Literal[
    "nobody", "unreachable", "refused", "wrong code", "older", "newer", "no route",
    "stranger", "taken", "differs", "behind",
]  # fmt: skip
News: TypeAlias = Literal[
    "welcome", "joined", "left", "dropped", "returned", "stopped", "caught up", "again", "said"
]
Event: TypeAlias = Trouble | News
"""What the network reports. `notices.py` has the words for each."""


class MeetingError(Exception):
    """Two machines could not meet, or could not go on together. It blames nobody."""

    def __init__(self, trouble: Trouble, detail: str = "") -> None:
        super().__init__(trouble)
        self.trouble, self.detail = trouble, detail


class Join(StrictModel):
    """Every machine's first message. It fixes the seed and the keys without showing them."""

    type: Literal["join"] = "join"
    name: Name | None
    commitment: Digest
    keys_hash: Digest


class Table(StrictModel):
    """The host's terms. `machines` says which machine plays each seat."""

    type: Literal["table"] = "table"
    rules: LoggedRules
    players: Annotated[Items[Player], Field(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)]
    machines: Annotated[Items[Machine], Field(max_length=MOST_PLAYERS)]
    hints: bool

    @property
    def machine_count(self) -> int:
        return max(self.machines) + 1

    def people_at(self, machine: int) -> list[str]:
        seats = zip(self.machines, self.players, strict=True)
        return [player.name for at, player in seats if at == machine and player.bot is None]

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        try:
            rules = self.rules.to_rules()
            check_table(rules, len(self.players))
        except RulesError as error:
            raise ValueError(f"the rules cannot be played: {error}") from None
        if len(rules.deck(len(self.players))) > MOST_CARDS:
            raise ValueError(f"the deck has over {MOST_CARDS} cards")
        if len(self.machines) != len(self.players):
            raise ValueError("each seat needs one machine")
        seats = zip(self.machines, self.players, strict=True)
        guests = [(machine, player.bot) for machine, player in seats if machine != HOST]
        if not guests or guests != [(machine, None) for machine in range(1, len(guests) + 1)]:
            raise ValueError("each guest needs one seat, as a person")
        return self


class Keys(StrictModel):
    """A machine's public keys, sent once it has the table and everyone's `Join`."""

    type: Literal["keys"] = "keys"
    key: Point
    box_key: Annotated[Digest, passing(is_box_key, "it is not a usable key")]


class Shuffled(StrictModel):
    """The deck after one machine's turn at shuffling it."""

    type: Literal["shuffled"] = "shuffled"
    hole: Count
    round: Count
    cards: Annotated[Items[tuple[Point, Point]], Field(max_length=MOST_CARDS)]


class Share(StrictModel):
    """A decryption share for a card that everyone may see."""

    type: Literal["share"] = "share"
    card: tuple[Count, Count, Count]
    """The hole, the round and the position in that shuffle."""
    share: Point


class SealedShare(StrictModel):
    """A decryption share for a private card, which only the machine `to` can read."""

    type: Literal["sealed"] = "sealed"
    card: tuple[Count, Count, Count]
    to: Machine
    sealed: Annotated[str, StringConstraints(pattern="^[0-9a-f]{144}$")]


class Moved(StrictModel):
    """The move of the seat whose turn it is."""

    type: Literal["moved"] = "moved"
    move: Kind
    slot: Count | None = None
    owner: Count | None = None


class Forfeited(StrictModel):
    """Sent by the host in place of a move, when one of its bots has failed."""

    type: Literal["forfeited"] = "forfeited"
    reason: Reason


class Seed(StrictModel):
    """A machine's seed, revealed after the last hole."""

    type: Literal["seed"] = "seed"
    seed: SeedText


class Done(StrictModel):
    """The game has passed this machine's final check."""

    type: Literal["done"] = "done"


class Stop(StrictModel):
    """Ends the game for good after a fault. The seed lets the others find out who caused it."""

    type: Literal["stop"] = "stop"
    seed: SeedText


Message: TypeAlias = (
    Join | Table | Keys | Shuffled | Share | SealedShare | Moved | Forfeited | Seed | Done | Stop
)


class Post(StrictModel):
    """One of a machine's messages. The host passes each guest's on to the other guests."""

    type: Literal["post"] = "post"
    machine: Machine
    number: Count = 0
    message: Annotated[Message, Field(discriminator="type")]
    seal: Digest | None = None
    """Only the sender can make it, so a machine can trust its own message when it is given back."""


class Route(StrictModel):
    """How to reach a machine. It is all that golfcli sends through the mailbox."""

    relay: Relay | None
    direct: bool
    addresses: Annotated[Items[tuple[_Address, Count]], Field(max_length=100)] = Field(default=[])


class Hello(StrictModel):
    """Each side's first frame, which it sends again at the start of each rematch."""

    type: Literal["hello"] = "hello"
    machine: Machine
    identity: Digest
    proof: Annotated[str, StringConstraints(pattern="^[0-9a-f]{128}$")]
    game: Count
    commitment: Digest
    have: Annotated[Items[Count], _ONE_EACH]
    """How many messages the sender holds from each machine. `hashes` has a hash of those."""
    hashes: Annotated[Items[Digest], _ONE_EACH]


class Said(StrictModel):
    """A line from one person to the others. It is no part of the game, and is not kept."""

    type: Literal["said"] = "said"
    machine: Machine
    text: Annotated[Label, Field(max_length=LONGEST_REMARK)]


class Presence(StrictModel):
    """The host's news that another guest has dropped or come back."""

    type: Literal["presence"] = "presence"
    machine: Machine
    connected: bool


class Signal(StrictModel):
    """`ping`: still here. `in step`: you have all that I have. `bye`: leaving for now. `end`: no
    rematch. `taken`: I know another machine as you. `differs`: our journals do not agree."""

    type: Literal["ping", "in step", "bye", "end", "taken", "differs"]


Frame: TypeAlias = Post | Hello | Said | Presence | Signal

FRAME: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])


def encode(frame: StrictModel) -> bytes:
    return frame.model_dump_json().encode()
