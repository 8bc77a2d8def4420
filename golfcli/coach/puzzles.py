"""Turns a player's mistakes into puzzles, and remembers which are learnt and which were missed."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator

from golfcli.coach.many_games import Performance, worst_mistakes
from golfcli.coach.review import Decision, judge
from golfcli.files.field_types import Name, StrictModel
from golfcli.files.problems import first_problem
from golfcli.files.reading import text_chunks
from golfcli.files.strict_json import parse_json
from golfcli.files.writing import cannot_write, write_atomically
from golfcli.game.deal import digest
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.rule_checks import check_rules
from golfcli.logs.saves import home
from golfcli.rulesets.model import LoggedRules

OWED_AFTER_A_MISS = 2
"""How many times a missed puzzle must be solved, on different runs, before it is learnt."""


class Puzzle(StrictModel):
    """A position in which a player went wrong. It is whole, so it outlives the game's log."""

    player: Name
    rules: LoggedRules
    position: str
    played: Annotated[str, Field(pattern=r"^[a-z]+( [0-9]+){0,2}$")]
    """The move made in the game."""
    owed: Annotated[int, Field(ge=1)] = 1
    """How many more times it must be solved."""

    @classmethod
    def of(cls, mistake: Decision, player: str) -> Self:
        rules, move = LoggedRules.model_validate(mistake.view.rules.to_json()), mistake.move
        return cls(player=player, rules=rules, position=mistake.position, played=str(move))

    @property
    def key(self) -> str:
        return digest(f"{self.player}\n{self.rules.to_rules().name}\n{self.position}")[:16]

    def view(self) -> View:
        return View.parse(self.position, self.rules.to_rules())

    def kind(self) -> str | None:
        """Return the kind of mistake that was made in the game."""
        view = self.view()
        played = (move for move in view.legal if str(move) == self.played)
        return next((judge(view, move).kind for move in played), None)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        try:
            check_rules(self.rules.to_rules())
            if not self.view().legal:
                raise GolfError("the position has no move to make")
        except GolfError as error:
            raise ValueError(str(error)) from None
        return self


class Record(StrictModel):
    """What practice has shown so far. It is saved after every answer."""

    format: Literal["golf-practice"]
    version: Annotated[int, Field(ge=1, le=1)]
    missed: list[Puzzle]
    """The puzzles that will come back, the one that has waited longest first."""
    learnt: list[str]
    """The keys of the puzzles that will not."""

    @classmethod
    def load(cls) -> Self:
        path = record_path()
        if not path.exists():
            return cls(format="golf-practice", version=1, missed=[], learnt=[])
        text = "".join(text_chunks(path))
        try:
            return cls.model_validate(parse_json(text))
        except ValidationError as error:
            problem = str(first_problem(error, from_golfcli=True))
        except GolfError as error:
            problem = str(error)
        raise GolfError(f"{path}: {problem}\nor delete the file to start practice afresh")

    def find_new(
        self, reviews: Iterator[list[Performance]], count: int, habit: str | None = None
    ) -> tuple[list[Puzzle], bool]:
        """Return up to `count` untried puzzles, and whether the player was in any game reviewed.

        Reviews are slow, so no more are taken than are needed. Each gives its worst mistakes first.
        """
        tried = {*self.learnt, *(puzzle.key for puzzle in self.missed)}
        found: dict[str, Puzzle] = {}
        has_played = False
        while len(found) < count and (performances := next(reviews, None)) is not None:
            has_played |= bool(performances)
            for game, mistake in worst_mistakes(performances):
                puzzle = Puzzle.of(mistake, game.name)
                if puzzle.key not in tried and habit in (None, mistake.kind):
                    found.setdefault(puzzle.key, puzzle)
        return list(found.values())[:count], has_played

    def note(self, puzzle: Puzzle, *, solved: bool) -> int:
        """Save an answer, and return how many more times the puzzle must be solved."""
        owed, key = puzzle.owed - 1 if solved else OWED_AFTER_A_MISS, puzzle.key
        self.missed = [other for other in self.missed if other.key != key]
        if owed:
            self.missed.append(puzzle.model_copy(update={"owed": owed}))
        else:
            self.learnt.append(key)
        try:
            home().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(record_path(), error) from None
        write_atomically(record_path(), json.dumps(self.model_dump(exclude_unset=True)) + "\n")
        return owed


def record_path() -> Path:
    return home() / "practice.json"
