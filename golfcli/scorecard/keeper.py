"""Decides what the scorekeeper asks next, and what each typed line does to the card."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from golfcli.display.style import PLAIN, Style
from golfcli.game.errors import GolfError, Warn
from golfcli.game.rules import TOTALS
from golfcli.game.text import as_sentence, clean_name, clean_text, listed, quoted
from golfcli.scorecard.doubts import doubts
from golfcli.scorecard.entries import Reading, read_hand, read_line, read_points
from golfcli.scorecard.names import (
    check_distinct,
    leading_name,
    read_closer,
    read_seat,
    seat_called,
    seats_starting,
    split_player,
)
from golfcli.scorecard.replies import help_lines, page_lines, working_lines
from golfcli.scorecard.report import entry_text, hands_text, report
from golfcli.scorecard.scorecard import MOST_NAMES, NOBODY, Entry, Scorecard, Visit

Reply: TypeAlias = list[str]
Action: TypeAlias = Callable[[], Reply]

_SHOWING: dict[str, Callable[[Scorecard, Style], Iterable[str]]] = {
    **dict.fromkeys(("help", "?"), help_lines),
    **dict.fromkeys(("scorecard", "scores", "totals"), report),
    "rules": lambda card, style: style.rules(card.rules),
}
"""The commands that change nothing, so that a question stays open."""
_MOST_STEPS_KEPT = 200


class Question(NamedTuple):
    """Something that must be answered before the card can change."""

    prompt: str
    answers: Mapping[str, Action]
    unanswered: Action | None = None
    """What happens if a pipe goes on without answering. By default nothing is entered."""
    number: Callable[[int], Reply] | None = None
    """What a number does, if a number is an answer."""

    def action(self, typed: str) -> Action | None:
        """Return what this answer, or its first letters, asks for."""
        if self.number and (points := read_points(typed)) is not None:
            return partial(self.number, points)
        found = [act for word, act in self.answers.items() if word.startswith(typed.lower())]
        return found[0] if len(found) == 1 else None


class Step(NamedTuple):
    """Something that `undo` can take back."""

    before: Scorecard
    description: str


@dataclass
class Keeper:
    """Takes typed lines through `hear` until it is `done`. It neither reads, prints nor saves."""

    card: Scorecard
    _write_page: Callable[[Scorecard, str], str]
    """Writes the result as a page, to the file named or to a new one, and returns the path."""
    _warn: Warn
    """Is told of each piped line that is dropped, since a script cannot see the replies."""
    at_terminal: bool
    style: Style = PLAIN
    done: bool = False
    rematch: Scorecard | None = None
    _question: Question | None = None
    _steps: deque[Step] = field(default_factory=lambda: deque(maxlen=_MOST_STEPS_KEPT))
    _line: str = ""
    """The latest line that was not the answer to a question."""

    @property
    def prompt(self) -> str:
        card = self.card
        if self._question:
            return f"{self._question.prompt}> "
        if card.over:
            return "Game over> "
        if self._asking_for_closer:
            return f"Hole {card.hole}, who closed it> "
        name = self._name(card.waiting(card.hole)[0])
        shown = self.style.name(name, self.style.width // 2)
        return f"Hole {card.hole}, {shown}> "

    def hear(self, typed: str) -> Reply:
        """Act on a line and return the reply. A line that makes no sense changes nothing."""
        typed = typed.strip()
        reply: Reply = []
        try:
            if not typed:
                return []
            if self._question and typed.lower() not in _SHOWING:
                if action := self._question.action(typed):
                    self._question = None
                    return action()
                if self.at_terminal and typed.lower() == "undo":
                    return self.drop_question()
                reply += self.drop_question()
            if not self._question:
                self._line = typed
            return reply + self._run(typed)
        except GolfError as error:
            self._dropped(str(error))
            return [*reply, as_sentence(str(error))]

    def drop_question(self) -> Reply:
        """Go on without an answer. A script cannot see questions, so its plain entries stand."""
        reply: Reply = []
        while question := self._question:
            self._question = None
            if question.unanswered and not self.at_terminal:
                reply += question.unanswered()
            else:
                self._dropped(f"the next line did not answer the question: {question.prompt}")
                reply.append("That was not answered, so nothing has changed.")
        return reply

    def _dropped(self, why: str) -> None:
        if not self.at_terminal:
            self._warn(f"hole {self.card.hole}: dropped the line {quoted(self._line, 200)}: {why}")

    def _run(self, typed: str) -> Reply:
        """Carry out a command, or else enter the line as hands or as the closer."""
        word, _, rest = " ".join(typed.split()).partition(" ")
        if self._asking_for_closer and seat_called(self.card.names, typed):
            return self._enter(typed)  # even if the closer's name is a command, such as Fix
        match word.lower():
            case "quit" | "exit":
                self.done = True
                return []
            case shown if shown in _SHOWING:
                return list(_SHOWING[shown](self.card, self.style))
            case "undo":
                return self._undo()
            case "fix":
                return self._fix(rest)
            case "closer":
                return self._fix_closer(rest)
        commands: dict[str, Callable[[str], Reply]] = {
            "add": self._add,
            "start": self._fix_start,
            "remove": self._remove,
            "rename": self._rename,
            "page": self._page,
            "rematch": self._ask_for_rematch,
        }
        if word.lower() in commands and not self._is_about_a_player(typed):
            return commands[word.lower()](rest)
        return self._enter(typed)

    def _is_about_a_player(self, typed: str) -> bool:
        """Return whether a line that starts like a command is for someone called, say, Page."""
        words = typed.split()
        if self._asking_for_closer and len(words) == 1:
            return len(seats_starting(self.card.names, typed)) == 1
        return not self.card.over and leading_name(self.card.names, words[:-1]) is not None

    @property
    def _asking_for_closer(self) -> bool:
        return not self.card.over and not self.card.waiting(self.card.hole)

    def _name(self, seat: int) -> str:
        return self.card.names[seat - 1]

    def _change(self, card: Scorecard, description: str) -> None:
        card.check_tables()
        self._steps.append(Step(self.card, description))
        self.card = card

    def _confirm(self, prompt: str, action: Action, *, assumed: bool = False) -> None:
        answers = {"yes": action, "no": lambda: ["Nothing has changed."]}
        self._question = Question(f"{prompt} (yes or no)", answers, action if assumed else None)

    def _undo(self) -> Reply:
        if self._steps:
            self.card, description = self._steps.pop()
            return [f"Took back {description}."]
        card, hole = self.card, len(self.card.lines)
        if not hole:
            raise GolfError("nothing has been entered yet")
        if card.line(hole).closed_by is not None:
            self.card = card.with_closer(hole, None)
            return [f"Took back the closer in hole {hole}."]
        seat = max(seat for seat in card.seats(hole) if card.hand(hole, seat) is not None)
        self.card = card.with_hand(hole, seat, None)
        return [f"Took back {self._name(seat)}'s hand in hole {hole}."]

    # Entering and correcting hands

    def _enter(self, typed: str) -> Reply:
        card = self.card
        if card.over:
            raise GolfError("the game is over; type page, rematch, fix, undo or quit")
        if self._asking_for_closer:
            try:
                closer = read_closer(card.names, typed)
            except GolfError:
                if not leading_name(card.names, typed.split()[:-1]):
                    raise
            else:
                return self._set_closer(card.hole, closer)
        return self._enter_or_ask_which(card.hole, read_line(card, typed), is_fix=False)

    def _fix(self, rest: str) -> Reply:
        card = self.card
        hole, rest = self._split_hole(rest)
        if rest.lower().startswith("closer ") and not seats_starting(card.names, "closer"):
            return self._fix_closer(f"{hole or ''}{rest[len('closer') :]}".strip())
        if len(rest.split()) < 2:
            name = self._name(1)
            raise GolfError(f"write fix {name} 12, or to name the hole, fix 1 {name} 12")
        seat, typed = split_player(card.names, rest)
        if not hole and self._starts_with_a_hole(seat, typed):
            hole, typed = self._split_hole(typed)
        entered = [n for n in range(1, len(card.lines) + 1) if card.hand(n, seat) is not None]
        if not entered or (hole and hole not in entered):
            raise GolfError(f"{self._name(seat)} has no hand in hole {hole or card.hole}")
        readings = read_hand(card, seat, typed)
        return self._enter_or_ask_which(hole or entered[-1], readings, is_fix=True)

    def _starts_with_a_hole(self, seat: int, typed: str) -> bool:
        """Return whether the text after `fix NAME` is like `hole 3 12`, or `3 12` and no hand."""
        if not re.fullmatch(r"[0-9]+ -?[0-9]+", typed):
            return typed.lower().startswith("hole ")
        try:
            return not read_hand(self.card, seat, typed)
        except GolfError:
            return True

    def _enter_or_ask_which(self, hole: int, readings: list[Reading], is_fix: bool) -> Reply:
        """Enter a line that has one meaning, and ask about one that has more."""
        actions = [partial(self._write_or_query, hole, reading, is_fix) for reading in readings]
        if len(readings) == 1:
            return actions[0]()
        keys: list[str] = [reading.kind for reading in readings]
        if len(set(keys)) < len(keys):
            keys = list(ascii_lowercase[: len(keys)])
        plain = (act for act, reading in zip(actions, readings, strict=True) if reading.is_plain)
        answers = dict(zip(keys, actions, strict=True))
        self._question = Question(f"Which? ({listed(keys, 'or')})", answers, next(plain, None))
        meanings = [self._describe(reading.hands) for reading in readings]
        return ["That could mean:", *map("  {}: {}".format, keys, meanings)]

    def _write_or_query(self, hole: int, reading: Reading, is_fix: bool) -> Reply:
        """Enter the hands, unless the table should first be asked about them."""
        card = self.card
        for seat, entry in reading.hands.items():
            card = card.with_hand(hole, seat, entry)
        write = partial(self._write, card, hole, reading, is_fix)
        queries = list(dict.fromkeys(q for seat in reading.hands for q in doubts(card, hole, seat)))
        replaced = {
            seat: old
            for seat, entry in reading.hands.items()
            if not is_fix and (old := self.card.hand(hole, seat)) is not None and old != entry
        }
        if replaced:
            self._confirm("Replace it?", write)
            return [*queries, f"Hole {hole} already has {self._describe(replaced)}."]
        if queries:
            self._confirm("Keep it anyway?", write, assumed=True)
            return queries
        return write()

    def _write(self, card: Scorecard, hole: int, reading: Reading, is_fix: bool) -> Reply:
        hands = reading.hands
        whose = listed(f"{self._name(seat)}'s" for seat in hands)
        what = f"{whose} {'hands' if len(hands) > 1 else 'hand'} in hole {hole}"
        reply = []
        if is_fix:
            [(seat, entry)] = hands.items()
            old = self.card.hand(hole, seat)
            assert old is not None
            was = entry_text(card, old, self.style)
            reply.append(f"  Hole {hole}: {self._describe(hands)} in place of {was}.")
            self._correct(card, what)
        else:
            if not reading.is_plain or [*hands] != self.card.waiting(hole)[:1]:
                reply.append(f"  {self._describe(hands)}.")
            self._change(card, what)
        for entry in hands.values():
            reply += working_lines(card, entry, self.style)
        return reply + self._state(hole) if is_fix or card.is_complete(hole) else reply

    def _correct(self, card: Scorecard, what: str) -> None:
        self._change(card, f"the correction to {what}")
        if not self.at_terminal:  # scripts rely on undo taking back the last hand, even after fix
            self._steps.clear()

    def _fix_closer(self, rest: str) -> Reply:
        if not self.card.needs_closer:
            raise GolfError("under these rules it makes no difference who closed a hole")
        hole, typed = self._split_hole(rest)
        if not hole:
            raise GolfError(f"write closer HOLE NAME, such as: closer 1 {self._name(1)}")
        if self.card.waiting(hole):
            raise GolfError(f"enter the rest of hole {hole}'s hands first")
        return self._set_closer(hole, read_closer(self.card.names, typed))

    def _set_closer(self, hole: int, seat: int) -> Reply:
        if seat not in (NOBODY, *self.card.seats(hole)):
            raise GolfError(f"{self._name(seat)} did not play hole {hole}")
        change = self._change if self.card.line(hole).closed_by is None else self._correct
        change(self.card.with_closer(hole, seat), f"the closer in hole {hole}")
        return self._state(hole)

    def _split_hole(self, typed: str) -> tuple[int | None, str]:
        """Return the hole that the text starts with, if any, and the rest of the text."""
        found = re.fullmatch(r"(?:hole )?([0-9]{1,4})[,:]? (.+)", typed, re.IGNORECASE)
        if not found:
            return None, typed
        hole = int(found[1])
        if not 1 <= hole <= len(self.card.lines):
            raise GolfError(f"nothing has been entered for hole {hole}")
        return hole, found[2]

    # Changing the table

    def _add(self, rest: str) -> Reply:
        card = self.card
        if card.over:
            raise GolfError("the game is over; type rematch, and then add them")
        if not rest:
            raise GolfError("write add and their name, such as: add Eve")
        typed, _, neighbour = rest.partition(" after ")
        name = clean_name(typed)
        seat = seat_called(card.names, name)
        if seat and not card.players[seat - 1].has_left:
            raise GolfError(f"{self._name(seat)} is already playing; give a different name")
        if not seat and len(card.names) >= MOST_NAMES:
            raise GolfError(f"a card holds {MOST_NAMES} names at most")
        after = read_seat(card.names, neighbour) if neighbour else len(card.names)
        join = partial(self._ask_for_start, self._name(seat) if seat else name, after)
        if seat and (last := card.players[seat - 1].visits[-1].last_hole or 0) >= card.hole:
            return join(last + 1)
        if len(card.lines) < card.hole:
            return join(card.hole)
        answers = {"yes": partial(join, card.hole), "no": partial(join, card.hole + 1)}
        self._question = Question(f"Did they play hole {card.hole}? (yes or no)", answers)
        return []

    def _ask_for_start(self, name: str, after: int, hole: int) -> Reply:
        card = self.card
        if hole > card.rules.holes:
            raise GolfError(f"there is no hole left for {name}; add them after a rematch")
        join = partial(self._join, name, after, hole)
        seat = seat_called(card.names, name)
        if not card.scored:
            return join(0)
        self._with_arrival(name, after, Visit(hole)).check_tables()
        totals = [card.totals[seat - 1] for seat in card.seats(card.hole)]
        offers = {"highest": max(totals), "average": round(sum(totals) / len(totals))}
        if seat:
            offers["own"] = card.totals[seat - 1]
        answers = {word: partial(join, total) for word, total in offers.items()}
        self._question = Question("Starting total", answers, number=join)
        choices = listed((f"{word} ({total})" for word, total in offers.items()), "or")
        return [f"What total does {name} start hole {hole} on? Type a number, or {choices}."]

    def _with_arrival(self, name: str, after: int, visit: Visit) -> Scorecard:
        if seat := seat_called(self.card.names, name):
            return self.card.with_visits(seat, [*self.card.players[seat - 1].visits, visit])
        return self.card.with_newcomer(name, visit, after)

    def _join(self, name: str, after: int, hole: int, total: int) -> Reply:
        seat = seat_called(self.card.names, name)
        points = self._starting_points(total, self.card.totals[seat - 1] if seat else 0)
        self._change(self._with_arrival(name, after, Visit(hole, None, points)), f"adding {name}")
        return [f"{name} plays from hole {hole}, starting on {total}."]

    def _starting_points(self, total: int, own: int) -> int:
        """Return the points that take a player from their own total to this one."""
        target = self.card.rules.target
        if target is not None and total >= target:
            raise GolfError(f"the game ends at {target}; try again with a lower total")
        if not TOTALS[0] <= total - own <= TOTALS[1]:
            raise GolfError(f"{total} is too far from their total of {own}")
        return total - own

    def _fix_start(self, rest: str) -> Reply:
        card = self.card
        seat, typed = split_player(card.names, rest) if rest else (0, "")
        if (total := read_points(typed)) is None:
            raise GolfError(f"write start NAME TOTAL, such as: start {card.names[-1]} 40")
        *earlier, visit = card.players[seat - 1].visits
        before = card.scored[: visit.first_hole - 1]
        points = self._starting_points(total, before[-1].totals[seat - 1] if before else 0)
        changed = card.with_visits(seat, [*earlier, visit._replace(points=points)])
        self._change(changed, f"the change to {self._name(seat)}'s starting total")
        return self._state()

    def _remove(self, rest: str) -> Reply:
        card = self.card
        if card.over:
            raise GolfError("the game is over; type rematch, and then remove them")
        if not rest:
            raise GolfError(f"write remove and their name, such as: remove {card.names[-1]}")
        seat = read_seat(card.names, rest)
        name, hole = self._name(seat), card.hole
        if card.players[seat - 1].has_left:
            raise GolfError(f"{name} has already left")
        last = hole - (card.hand(hole, seat) is None)
        self._change(card.with_departure(seat, last), f"removing {name}")
        if name not in self.card.names:
            reply = [f"{name} is off the card."]
        else:
            reply = [f"{name} leaves after hole {last}. Their scores stay on the card."]
        return reply + self._state(hole) if self.card.is_complete(hole) else reply

    def _rename(self, rest: str) -> Reply:
        if len(rest.split()) < 2:
            raise GolfError(f"write rename NAME to NEW, such as: rename {self._name(1)} to Sam")
        seat, typed = split_player(self.card.names, rest)
        old, new = self._name(seat), clean_name(typed.removeprefix("to "))
        renamed = self.card.with_name(seat, new)
        check_distinct(renamed.names)
        self._change(renamed, f"renaming {old}")
        return [f"{old} is now {new}."]

    # Finishing

    def _page(self, path: str) -> Reply:
        path = clean_text(path, "path", longest=1000, shortest=0)
        return page_lines(self._write_page(self.card, path))

    def _ask_for_rematch(self, _rest: str) -> Reply:
        start = partial(self._start_rematch, self.card.rematch())
        if self.card.over:
            return start()
        self._confirm("Leave it unfinished?", start)
        return ["This game is not over."]

    def _start_rematch(self, card: Scorecard) -> Reply:
        self.rematch, self.done = card, True
        return []

    def _describe(self, hands: Mapping[int, Entry]) -> str:
        return hands_text(self.card, hands, self.style)

    def _state(self, changed_hole: int | None = None) -> Reply:
        return list(report(self.card, self.style, changed_hole))
