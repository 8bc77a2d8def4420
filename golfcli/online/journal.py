"""The private file from which a machine takes up an online game again.

Its first line holds the machine's secrets and how to reach the others. Each later line is one
message of the game. Since a machine's messages follow from its seed, its moves and the others'
messages, going through the journal again leads to the very same position.
"""

import os
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator

from golfcli.files.field_types import Digest, Name, StrictModel
from golfcli.files.problems import first_problem
from golfcli.files.reading import text_chunks
from golfcli.files.writing import cannot_write, write_atomically
from golfcli.game.deal import digest
from golfcli.game.errors import GolfError
from golfcli.logs.saves import SaveFolder
from golfcli.online.invitation import PUBLIC_SERVER, PUBLIC_TRANSIT, Invitation, server_name
from golfcli.online.messages import (
    HOST,
    Count,
    Machine,
    Post,
    Relay,
    Route,
    SealedShare,
    SeedText,
    Share,
    Table,
    encode,
)

JOURNALS = SaveFolder("journal", "golfcli host")


class Header(StrictModel):
    """A journal's first line. Only the host has `table`, with the guests' names still to come."""

    format: Literal["golf-journal"] = "golf-journal"
    version: Literal[1, 2] = 2
    machine: Machine
    seed: SeedText
    secret: str = ""
    """Proves to the others who this machine is. Unlike the seed, it is never revealed."""
    identities: dict[Machine, Digest] = Field(default_factory=dict)
    name: Name | None = None
    log: str | None = None
    invitations: list[str] = Field(default_factory=list)
    listen: str | None = None
    transit: Relay | None = None
    table: Table | None = None
    game: Count = 1
    wins: dict[Name, Count] = Field(default_factory=dict)
    """Each player's wins in the games before this one."""
    ended: bool = False
    """Whether the game is over, and the journal is kept only for the others or as evidence."""

    @model_validator(mode="after")
    def _checked_and_up_to_date(self) -> Self:
        try:
            servers = [Invitation.parse(text).server for text in self.invitations]
        except GolfError:
            raise ValueError("an invitation has been changed") from None
        if self.machine == HOST and self.table is None:
            raise ValueError("the host's table is missing")
        if self.version == 1:
            self.version, self.secret = 2, digest(f"secret {self.seed}")
            self.transit = PUBLIC_TRANSIT if PUBLIC_SERVER in servers else None
        return self

    def route(self) -> Route:
        """Return how the host's guests may connect. Its own server is also its transit relay."""
        if self.listen is None:
            return Route(relay=self.transit, direct=True)
        own = server_name(Invitation.parse(self.invitations[0]).server)
        return Route(relay=f"tcp:{own}", direct=False)


class Journal:
    def __init__(self, path: Path, header: Header, posts: list[Post]) -> None:
        self.path, self.header, self.posts = path, header, posts
        self._needs_sync = False

    @classmethod
    def read(cls, path: Path) -> "Journal":
        text = "".join(text_chunks(path)).rstrip("\0").encode(errors="replace")
        lines = [(number, line) for number, line in enumerate(text.split(b"\n"), 1) if line.strip()]
        (number, line), *rest = lines or [(1, b"")]
        journal = None
        try:
            journal = cls(path, Header.model_validate_json(line), [])
            for number, line in rest:  # noqa: B007 (the error names it)
                journal.posts.append(Post.model_validate_json(line))
        except ValidationError as error:
            # A kill can leave half a line at the end. It was never sent, or will be sent again.
            if journal is None or number != lines[-1][0] or "EOF while" not in str(error):
                problem = first_problem(error, from_golfcli=True)
                fix = "delete it and the lines after it" if journal else "restore it from a copy"
                raise GolfError(f"{path}: line {number} is damaged ({problem}); {fix}") from None
        return journal

    def write(self) -> None:
        """Write the whole journal, readable only by its owner."""
        text = "".join(f"{encode(line).decode()}\n" for line in (self.header, *self.posts))
        write_atomically(self.path, text, private=True)

    def append(self, post: Post) -> None:
        """Add a message. One of this machine's own first forces all choices so far onto the disk.

        Otherwise a power cut could lose a move that this machine had answered with a share or its
        seed, and a cheat who had seen those cards could send another move in its place.
        """
        self._needs_sync |= not isinstance(post.message, Share | SealedShare)  # no choice in those
        try:
            with open(self.path, "ab") as file:
                file.write(encode(post) + b"\n")
                if self._needs_sync and post.machine == self.header.machine:
                    file.flush()
                    os.fsync(file.fileno())
                    self._needs_sync = False
        except OSError as error:
            raise cannot_write(self.path, error) from None
        self.posts.append(post)
