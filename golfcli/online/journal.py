"""The private file from which a machine takes up an online game again.

Its first line holds the machine's seed and how to reach the others. Each later line is one message
of the game. Since a machine's messages follow from its seed, its moves and the others' messages,
going through the journal again leads to the very same position.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from golfcli.files.field_types import StrictModel
from golfcli.files.problems import first_problem
from golfcli.files.writing import cannot_write, write_atomically
from golfcli.game.deal import digest
from golfcli.game.errors import GolfError
from golfcli.logs.saves import SaveFolder
from golfcli.online.invitation import Invitation
from golfcli.online.messages import Machine, Post, SealedShare, SeedText, Share, Table, encode

JOURNALS = SaveFolder("journal", "golfcli host")


class Header(StrictModel):
    """A journal's first line. Only the host has `table`, with the guests' names still to come."""

    format: Literal["golf-journal"] = "golf-journal"
    version: Literal[1] = 1
    machine: Machine
    seed: SeedText
    name: str | None = None
    log: str | None = None
    invitations: list[str] = Field(default_factory=list)
    listen: str | None = None
    table: Table | None = None


class Journal:
    def __init__(self, path: Path, header: Header, posts: list[Post]) -> None:
        self.path, self.header, self.posts = path, header, posts
        self._needs_sync = False

    @classmethod
    def read(cls, path: Path) -> "Journal":
        # A kill can leave half a line at the end. It was never sent, or will be sent again.
        *lines, _ = path.read_bytes().split(b"\n")
        try:
            header = Header.model_validate_json(lines[0] if lines else b"")
            return cls(path, header, [Post.model_validate_json(line) for line in lines[1:]])
        except ValidationError as error:
            raise GolfError(
                f"{path}: this journal cannot be read ({first_problem(error, from_golfcli=True)}); "
                "start a new game"
            ) from None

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

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)


def host_journal_path(commitment: str) -> Path:
    return JOURNALS.folder / f"host-{commitment[:16]}.jsonl"


def guest_journal_path(invitation: Invitation) -> Path:
    """Return the path for an invitation, which stays the same if the host changes its address."""
    return JOURNALS.folder / f"guest-{digest(invitation.wormhole_code(0))[:16]}.jsonl"


def hosted_games() -> Iterator[tuple[Path, Header]]:
    """Yield the journal of each unfinished game that this machine hosts, the latest first."""
    for path in map(Path, JOURNALS.stats()):
        if path.name.startswith("host-"):
            with suppress(OSError, ValidationError), open(path, "rb") as file:
                yield path, Header.model_validate_json(file.readline())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep every other golfcli away from a journal."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path.parent, error) from None
    with JOURNALS.new(path, force=True):
        yield
