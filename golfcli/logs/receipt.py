"""A receipt is a hash of the whole game, by which a player can tell later that nothing changed."""

from hashlib import sha256

import rfc8785

from golfcli.game.errors import GolfError
from golfcli.logs.models import Log


def receipt(log: Log) -> str:
    """Return the SHA-256 of the log without `meta`, in the canonical JSON of RFC 8785.

    >>> from golfcli import Game
    >>> receipt(Game(seed="1").log()) == receipt(Game(seed="2").log())
    False
    """
    if not isinstance(log, Log):
        raise GolfError(f"receipt takes a Log, not {type(log).__name__}; get one from read_log")
    stored = log.to_json()
    stored.pop("meta", None)
    return sha256(rfc8785.dumps(stored)).hexdigest()
