"""The scorekeeper's side of the conversation: what to ask next, and what each answer does."""

import re
from collections.abc import Iterator

from golfcli.display.narration import Narrator
from golfcli.display.score_table import score_table
from golfcli.game.errors import GolfError
from golfcli.game.scoring import score_hand
from golfcli.game.text import counted, listed
from golfcli.rulesets.sheet import sheet_lines
from golfcli.scorecard.answers import read_closer, read_entry, seat_called, split_player
from golfcli.scorecard.layout import example_layout
from golfcli.scorecard.scorecard import Entry, Scorecard
from golfcli.scorecard.working import suit_warnings

_COMMANDS = """\
  undo                   take back the last entry
  fix HOLE NAME HAND     correct a hand, such as: fix 1 {name} 12
  closer HOLE NAME       correct who closed a hole
  scorecard              show the scores so far
  rules                  show the rules
  quit                   stop; every entry is already saved"""


class Keeper:
    """Feed it lines with `hear` until it is `done`. It neither reads, prints nor saves."""

    def __init__(self, card: Scorecard) -> None:
        self.card = card
        self.done = False

    @property
    def prompt(self) -> str:
        if self.card.standings.over:
            return "Correct a slip (fix, undo), or quit> "
        if self._asking_for_closer:
            return f"Hole {self._hole}, who closed it> "
        return f"Hole {self._hole}, {self.card.names[self._seat - 1]}> "

    def greeting(self) -> Iterator[str]:
        yield f"Keeping score at {self.card.rules.name} for {listed(self.card.names)}."
        yield from self._how_to_answer()
        yield "Type help for how to correct a slip."
        if self.card.lines:
            yield from self._state()

    def hear(self, typed: str) -> list[str]:
        """The reply. Raises `GolfError`, and changes nothing, if the line makes no sense."""
        word, _, rest = " ".join(typed.split()).partition(" ")
        names_the_closer = self._asking_for_closer and seat_called(self.card.names, typed)
        match "name" if names_the_closer else word.lower():
            case "":
                return []
            case "quit" | "exit":
                self.done = True
                return []
            case "help" | "?":
                return [*self._how_to_answer(), *self._commands()]
            case "rules":
                return sheet_lines(self.card.rules)
            case "scorecard" | "scores":
                return list(self._state())
            case "undo":
                return self._undo()
            case "fix":
                return self._fix(rest)
            case "closer":
                return self._fix_closer(rest)
        return self._enter(typed.strip())

    @property
    def _hole(self) -> int:
        return self.card.standings.holes_played + 1

    @property
    def _seat(self) -> int:
        return len(self.card.line(self._hole).hands) + 1

    @property
    def _asking_for_closer(self) -> bool:
        return not self.card.standings.over and self._seat > len(self.card.names)

    def _enter(self, typed: str) -> list[str]:
        card, hole = self.card, self._hole
        if card.standings.over:
            raise GolfError("the game is over; type fix or undo to correct a slip, or quit")
        reply: list[str] = []
        if self._asking_for_closer:
            self.card = card.with_closer(hole, read_closer(card.names, typed))
        else:
            entry = read_entry(card.rules, typed)
            self.card = card.with_hand(hole, self._seat, entry)
            reply += self._working(entry)
        return [*reply, *self._state(hole)] if self._hole > hole else reply

    def _undo(self) -> list[str]:
        if not self.card.lines:
            raise GolfError("nothing has been entered yet")
        hole, line = len(self.card.lines), self.card.lines[-1]
        hand = f"{self.card.names[len(line.hands) - 1]}'s hand"
        self.card = self.card.without_last_entry()
        return [f"Took back {hand if line.closed_by is None else 'the closer'} in hole {hole}."]

    def _fix(self, rest: str) -> list[str]:
        hole, rest = self._split_hole(rest, f"fix HOLE NAME HAND, such as: fix 1 {self._anyone} 12")
        seat, typed = split_player(self.card.names, rest)
        if seat > len(self.card.line(hole).hands):
            raise GolfError(f"{self.card.names[seat - 1]} has no hand in hole {hole} yet")
        entry = read_entry(self.card.rules, typed)
        self.card = self.card.with_hand(hole, seat, entry)
        return [*self._working(entry), *self._state(hole)]

    def _fix_closer(self, rest: str) -> list[str]:
        if not self.card.needs_closer:
            raise GolfError("under these rules it makes no difference who closed a hole")
        hole, typed = self._split_hole(rest, f"closer HOLE NAME, such as: closer 1 {self._anyone}")
        if len(self.card.line(hole).hands) < len(self.card.names):
            raise GolfError(f"enter the rest of hole {hole}'s hands first")
        self.card = self.card.with_closer(hole, read_closer(self.card.names, typed))
        return list(self._state(hole))

    def _split_hole(self, typed: str, form: str) -> tuple[int, str]:
        found = re.fullmatch(r"(?:hole )?([0-9]{1,4})[,:]? (.+)", typed, re.IGNORECASE)
        if not found:
            raise GolfError(f"write {form}")
        hole = int(found[1])
        if not 1 <= hole <= len(self.card.lines):
            raise GolfError(f"nothing has been entered for hole {hole}")
        return hole, found[2]

    @property
    def _anyone(self) -> str:
        return self.card.names[0]

    def _commands(self) -> list[str]:
        lines = _COMMANDS.format(name=self._anyone).splitlines()
        return [line for line in lines if self.card.needs_closer or "closer HOLE" not in line]

    def _how_to_answer(self) -> Iterator[str]:
        rules = self.card.rules
        yield f"For each hand type its cards, such as {example_layout(rules)}, or just its points."
        if self.card.needs_closer or rules.scores_zero != "nobody":
            yield "Give a hand's own points: bonuses and penalties are worked out for you."
        if rules.kamikaze_hand:
            yield f"A hand of {' '.join(rules.kamikaze_hand)} must be typed as cards."

    def _working(self, entry: Entry) -> Iterator[str]:
        if isinstance(entry, int):
            return
        hand = score_hand(self.card.rules, entry)
        bonus = f"; bonus {hand.bonus}" if hand.bonus else ""
        columns = ", ".join(map(str, hand.columns))
        yield f"  Columns {columns}{bonus}: {counted(hand.score, 'point')}."
        yield from (f"  {warning}." for warning in suit_warnings(self.card.rules, entry))

    def _state(self, explained_hole: int = 0) -> Iterator[str]:
        card, results = self.card, list(self.card.results())
        standings, narrator = card.standings, Narrator(card.names)
        if 1 <= explained_hole <= len(results):
            for step in results[explained_hole - 1].adjustments:
                yield f"  {narrator.who(step.seat)} {narrator.adjustment(step)}."
        scores = [result.scores for result in results]
        yield from ("", *score_table(card.names, scores, standings.totals), "")
        if not standings.over:
            usual = card.rules.first_turn == "usual"
            starter = standings.next_first if usual else standings.carryover.last_closer
            who = card.names[starter - 1] if starter else "The highest opening"
            yield f"{who} starts hole {self._hole}."
            return
        if len(card.lines) > len(results):
            yield f"The game ended with hole {len(results)}, so later entries do not count."
        yield narrator.final_result(standings.winners(), standings.totals)
