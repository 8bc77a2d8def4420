"""Plays one logged hole through the referee on its recorded cards, checking every step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple, TypeAlias

from golfcli.game.cards import UNSEEN, Card, card_name
from golfcli.game.deal import Deal, JointDeal
from golfcli.game.errors import GolfError, IllegalMoveError
from golfcli.game.hole import Hole
from golfcli.game.moves import PRIVATE_KINDS, Event, Move, fast_tuple
from golfcli.game.objections import duty, objection
from golfcli.game.result import Result
from golfcli.game.standings import Standings
from golfcli.game.text import counted, listed
from golfcli.logs.hole_models import LoggedHole, LoggedMove

Kind: TypeAlias = Literal[
    "unreadable", "rules", "commitment", "deck", "illegal", "card", "score", "outcome"
]


class Finding(NamedTuple):
    """One fault. `hole` and `move` count from 1, and `message` begins with them.

    >>> from golfcli import Game, audit, load_rules
    >>> [fault] = audit(Game().log(), rules=load_rules("eight-card"))
    >>> fault.kind, fault.hole
    ('rules', None)
    """

    kind: Kind
    hole: int | None
    move: int | None
    message: str


def finding(kind: Kind, sentence: str, hole: int | None = None, move: int | None = None) -> Finding:
    place = f"hole {hole}, move {move}: " if move else f"hole {hole}: " if hole else ""
    return Finding(kind, hole, move, place + sentence)


class Context(NamedTuple):
    """What the replay of a hole needs to know of its game."""

    names: Sequence[str]
    deal: Deal | JointDeal | None
    """The deal, if the log has every seed that it takes."""
    awaits_seeds: bool
    unfinished: bool
    reveal: bool
    """Whether a finding may name a hidden card of an unfinished game."""
    whole_stock: bool
    """Whether to fill in a scored hole's unknown cards: the right ones, in no particular order."""


class _CannotGoOnError(Exception):
    """After this fault, the position cannot be known."""


class HoleReplay:
    """Iterate to get each position with the move made from it, or `None` after the last move.

    The hole is the live one, so take what you need from it before the next step. The walk stops
    early at a fault that hides the position. Afterwards, `findings` lists the faults, and
    `replayed` is the hole if all its moves could be played.
    """

    def __init__(self, logged: LoggedHole, number: int, before: Standings, game: Context) -> None:
        self.logged, self.number, self.before = logged, number, before
        self.findings: list[Finding] = []
        self._result = Result.from_json(logged.result) if logged.result else None
        self.replayed: Hole | None = None
        self.shuffled: list[Sequence[Card]] = []
        """The cards that went into the deal and into each reshuffle."""
        self._game = game
        self._secret = game.unfinished and not game.reveal
        self._move_number: int | None = None
        self._has_unknown_cards = logged.has_unknown_cards
        self._whole_stock = game.whole_stock and bool(logged.result) and self._has_unknown_cards

    def __iter__(self) -> Iterator[tuple[Hole, Move | None]]:
        return self._walk(stopping=True)

    def legal_steps(self) -> Iterator[tuple[Hole, Move | None]]:
        """Yield the steps as far as they are legal, and raise `GolfError` if they stop early."""
        yield from ((hole, move) for hole, move in self if move is None or move in hole.legal)
        if self.replayed is None:
            raise GolfError(f"the log cannot be replayed: {self.findings[-1].message}")

    def run(self) -> None:
        """Play every move, for the sake of `findings` and `replayed`."""
        next(self._walk(stopping=False), None)

    def _walk(self, stopping: bool) -> Iterator[tuple[Hole, Move | None]]:
        """Without `stopping`, only the last position is yielded, which makes an audit faster."""
        before, first = self.before, self.logged.first
        checks_shown_cards = self._has_unknown_cards and not self._whole_stock
        try:
            self._check_first()
            hole = Hole(
                before.rules,
                self.number,
                first,
                before.totals,
                self._shuffle,
                self._check_shown if checks_shown_cards else None,
                before.carryover,
            )
            yield from self._play_moves(hole, stopping)
        except _CannotGoOnError:
            pass
        else:
            hole.deal_with(_no_more_cards)  # a reference cycle would slow a long audit
            self.replayed = hole
            if unused := len(self.logged.reshuffles) - len(hole.reshuffles):
                sentence = f"the log has {counted(unused, 'reshuffle')} that no draw needed"
                self._report("deck", sentence)
            for sentence in self._result_faults(hole):
                self._report("score", sentence)
            yield hole, None

    @property
    def after(self) -> Standings:
        """The standings with the logged result, if there is one with a score for each player."""
        if self._result is None or len(self._result.scores) != len(self.before.totals):
            return self.before
        return self.before.after(self._result)

    def _report(self, kind: Kind, sentence: str) -> None:
        self.findings.append(finding(kind, sentence, self.number, self._move_number))

    def _fatal(self, kind: Kind, sentence: str) -> _CannotGoOnError:
        self._report(kind, sentence)
        return _CannotGoOnError()

    def _name(self, seat: int | None) -> str:
        if seat is None:
            return "nobody"
        names = self._game.names
        return names[seat - 1] if 1 <= seat <= len(names) else f"seat {seat}"

    def _check_first(self) -> None:
        first, before = self.logged.first, self.before
        in_step = before.holes_played == self.number - 1
        expected = (before if in_step else before._replace(holes_played=self.number - 1)).next_first
        # If an earlier hole lacks its result, nobody can say who won it.
        knowable = in_step or before.rules.first_player == "rotate"
        if knowable and first != expected:
            sentence = (
                f"{self._name(first)} is recorded as first, but {self._name(expected)} starts"
            )
            raise self._fatal("illegal", sentence)
        if not 1 <= first <= len(before.totals):
            raise self._fatal("illegal", f"seat {first} is recorded as first, but there is none")

    def _shuffle(self, hole: int, round_: int, cards: Sequence[Card]) -> Sequence[Card]:
        """Give the referee the recorded order, after checking it."""
        what = _shuffle_name(round_)
        if round_ > len(self.logged.reshuffles):
            raise self._fatal("deck", f"the stock is empty, and {what} is missing from the log")
        self.shuffled[round_:] = [cards]
        recorded = self._recorded(round_)
        deal = self._game.deal
        seeded = deal.shuffle(hole, round_, cards) if deal else None
        if recorded == seeded:
            return recorded
        if difference := _set_difference(recorded, cards):
            raise self._fatal("deck", f"{what} is not the right set of cards: it {difference}")
        if seeded is None:
            return filled_in(recorded, cards) if self._whole_stock else recorded
        if UNSEEN in recorded and not self._game.unfinished:
            self._report(
                "deck", f"{what} has unknown cards, which a finished game's seed rules out"
            )
        wrong = (at for at, card in enumerate(recorded) if card not in (UNSEEN, seeded[at]))
        if (at := next(wrong, None)) is not None:
            cards_there = f"is the {card_name(recorded[at])}, not the {card_name(seeded[at])}"
            detail = "differs" if self._secret else cards_there
            source = "the seed and cut" if isinstance(deal, Deal) else "the shares' seeds"
            sentence = f"{what} is not in the order that {source} give: card {at + 1} {detail}"
            self._report("deck", sentence)
        return filled_in(recorded, seeded)

    def _recorded(self, round_: int) -> list[Card]:
        return self.logged.reshuffles[round_ - 1] if round_ else self.logged.deck

    def _check_shown(self, _hole: int, round_: int, index: int, seat: int | None) -> Card:
        """Check that a card which the rules show is known, unless it is a rival's private one."""
        card = self._recorded(round_)[index]
        if card == UNSEEN and not (seat is not None and self._game.awaits_seeds):
            where = f"card {index + 1} of {_shuffle_name(round_)}"
            raise self._fatal("card", f"{where} is shown, so it cannot be recorded as {UNSEEN}")
        return card

    def _play_moves(self, hole: Hole, stopping: bool) -> Iterator[tuple[Hole, Move]]:
        events = hole.events
        for number, logged in enumerate(self.logged.moves, 1):
            self._move_number = number
            # This is `Move.from_json`, written out because an audit reads millions of moves.
            move = fast_tuple(Move, (logged["move"], logged.get("slot"), logged.get("owner")))
            if stopping:
                yield hole, move
            if logged["seat"] != hole.seat:
                raise self._fatal("illegal", self._out_of_turn(hole, logged["seat"], move))
            try:
                hole.play(move)
            except IllegalMoveError:
                if hole.result:
                    raise self._fatal("illegal", self._out_of_turn(hole, hole.seat, move)) from None
                why = objection(hole.view(hole.seat), move, self._name(hole.seat))
                raise self._fatal("illegal", f"{why} (the log has '{move}')") from None
            if logged.get("card") != events[-1].card and not self._is_rivals_secret(logged):
                raise self._fatal("card", self._wrong_card(Event.from_json(logged), events[-1]))
        self._move_number = None

    def _is_rivals_secret(self, logged: LoggedMove) -> bool:
        """Return whether this is a private move whose card the saving machine did not see."""
        is_private = logged["move"] in PRIVATE_KINDS
        return is_private and logged["card"] == UNSEEN and self._game.awaits_seeds

    def _out_of_turn(self, hole: Hole, seat: int, move: Move) -> str:
        recorded = f"the log has '{move}' by {self._name(seat)}"
        if hole.result:
            return f"{recorded}, but the hole was over"
        return f"{recorded}, but {duty(hole.view(hole.seat), self._name(hole.seat))}"

    def _wrong_card(self, recorded: Event, actual: Event) -> str:
        assert recorded.card is not None
        assert actual.card is not None
        move = f"{self._name(actual.seat)}'s '{actual.move}'"
        if recorded.card == UNSEEN:
            return f"{move} shows a card, so that cannot be recorded as {UNSEEN}"
        if actual.card == UNSEEN:
            return f"{move} is recorded with a card that the deck has as {UNSEEN}"
        # A wrong slot in the log would make the referee name a card that is still face down.
        hidden = actual.move.kind in PRIVATE_KINDS or actual.move.slot is not None
        if self._secret and hidden and self.logged.result is None:
            return f"{move} is recorded with another card than the one that was there"
        return (
            f"{move} is recorded with the {card_name(recorded.card)}, "
            f"but the card was the {card_name(actual.card)}"
        )

    def _result_faults(self, hole: Hole) -> Iterator[str]:
        logged, actual = self._result, hole.result
        if logged is None:
            if actual is not None:
                yield f"the result is missing; the hole ended, scoring {listed(actual.scores)}"
        elif actual is None:
            still_to_do = duty(hole.view(hole.seat), self._name(hole.seat))
            yield f"a result is given, but the hole has not ended: {still_to_do}"
        elif logged != actual:
            yield from self._result_differences(logged, actual)

    def _result_differences(self, recorded: Result, actual: Result) -> Iterator[str]:
        if recorded.end != actual.end:
            yield f"the end is recorded as '{recorded.end}', but it was '{actual.end}'"
        if recorded.closed_by != actual.closed_by:
            was = self._name(actual.closed_by)
            yield f"{self._name(recorded.closed_by)} is recorded as closing the hole, but {was} did"
        for what, given, due in (
            ("layout", recorded.layouts, actual.layouts),
            ("score", recorded.scores, actual.scores),
        ):
            if len(given) != len(due):
                yield f"the result has {counted(len(given), what)} for {len(due)} players"
                continue
            for seat, (claimed, real) in enumerate(zip(given, due, strict=True), 1):
                if claimed != real:
                    whose = f"{self._name(seat)}'s {what}"
                    yield f"{whose} is recorded as {_spelt(claimed)}, but it is {_spelt(real)}"
        for claimed_step, step in zip_longest(recorded.adjustments, actual.adjustments):
            if claimed_step != step:
                given_text, due_text = (
                    f"{item.reason} {item.points:+} for {self._name(item.seat)}" if item else "none"
                    for item in (claimed_step, step)
                )
                yield f"a bonus or penalty is recorded as {given_text}, but {due_text} is due"
                break


def filled_in(recorded: Sequence[Card], cards: Sequence[Card]) -> list[Card]:
    """Return a recorded order with each unknown card replaced by one of those that are left over.

    The leftovers keep their order, so if `cards` agrees with what is known, it is the result.
    """
    differing = [pair for pair in zip(recorded, cards, strict=True) if pair[0] != pair[1]]
    leftovers = [card for _, card in differing]
    for known in (known for known, _ in differing if known != UNSEEN):
        leftovers.remove(known)
    spare = iter(leftovers)
    return [next(spare) if card == UNSEEN else card for card in recorded]


def _shuffle_name(round_: int) -> str:
    return f"reshuffle {round_}" if round_ else "the deck"


def _no_more_cards(hole: int, round_: int, cards: Sequence[Card]) -> Sequence[Card]:
    raise GolfError(f"the log has no reshuffle {round_} for hole {hole}")


def _spelt(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(card or "-" for card in value[:40]) or "empty"
    return str(value)


def _set_difference(recorded: Sequence[Card], expected: Sequence[Card]) -> str:
    """Describe how the recorded cards differ from those expected, or return an empty string."""
    known = Counter(card for card in recorded if card != UNSEEN)
    extra, missing = known - Counter(expected), Counter(expected) - known
    if UNSEEN in recorded:
        if len(recorded) != len(expected):
            return f"has {counted(len(recorded), 'card')}, not {len(expected)}"
        missing.clear()
    parts = [
        f"{verb} {listed([*cards][:5])}{' among others' * (len(cards) > 5)}{end}"
        for verb, cards, end in (("has", extra, " too often"), ("lacks", missing, ""))
        if cards
    ]
    return " and ".join(parts)
