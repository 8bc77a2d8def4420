"""A receipt is a hash of the whole game, by which a player can tell later that nothing changed."""

from hashlib import sha256

import rfc8785

from golfcli.logs.models import Log


def receipt(log: Log) -> str:
    """SHA-256 of the log without `meta`, in the canonical JSON of RFC 8785."""
    stored = log.to_json()
    stored.pop("meta", None)
    return sha256(rfc8785.dumps(stored)).hexdigest()
