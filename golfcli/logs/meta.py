"""What `play` and `daily` record in a log's `meta`: the start time, and any help that was used."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from golfcli.game.text import counted


@dataclass
class LogMeta:
    started: str = ""
    hints: int = 0
    memory_aid: bool = False
    daily: str = ""
    attempt: int = 0

    @classmethod
    def of(cls, meta: Mapping[str, Any]) -> "LogMeta":
        """Read a log's `meta`, ignoring values of the wrong type, since anyone may write it."""
        known = {field.name: field.type for field in fields(cls)}
        return cls(**{key: meta[key] for key in known if type(meta.get(key)) is known[key]})

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value}

    @property
    def advantages(self) -> list[str]:
        """The help and extra attempts that someone comparing scores should know about."""
        return [
            *([f"attempt {self.attempt}"] if self.attempt > 1 else []),
            *([counted(self.hints, "hint")] if self.hints else []),
            *(["memory aid"] if self.memory_aid else []),
        ]
