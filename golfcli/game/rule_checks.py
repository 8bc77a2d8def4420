"""Refuses combinations of settings that cannot be played, or that make no sense together."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

from golfcli.game.cards import JOKER, rank_of
from golfcli.game.errors import RulesError
from golfcli.game.powers import STEPS
from golfcli.game.rules import FEWEST_PLAYERS, Rules
from golfcli.game.text import listed

MOST_TURNS_IN_A_GAME = 20_000

_Problems: TypeAlias = Iterator[tuple[str, str]]
"""Each problem is the setting to blame, and a sentence with the reason and the fix."""


def check_rules(rules: Rules) -> None:
    """Raise `RulesError` unless some table can play by these rules."""
    checks = (
        _deck_problems,
        _turn_problems,
        _match_problems,
        _set_problems,
        _special_card_problems,
        _scoring_problems,
        _power_problems,
    )
    for setting, reason in chain.from_iterable(check(rules) for check in checks):
        raise RulesError(reason, setting)
    check_table(rules, FEWEST_PLAYERS)


def check_table(rules: Rules, players: int) -> None:
    """Raise `RulesError` unless this many players can be dealt in."""
    if not FEWEST_PLAYERS <= players <= rules.max_players:
        raise RulesError(
            f"{rules.name} is for {FEWEST_PLAYERS} to {rules.max_players} players, not {players}"
        )
    needed, available = _cards_needed(rules, players), len(rules.deck(players))
    if available < needed:
        raise RulesError(
            f"{players} grids of {rules.slots} and two cards to play with need {needed} cards, "
            f"and the deck has {available}; raise decks or seat fewer players",
            "decks",
        )


def table_sizes(rules: Rules) -> list[int]:
    """Return each number of players that can be dealt in."""
    sizes = range(FEWEST_PLAYERS, rules.max_players + 1)
    return [size for size in sizes if len(rules.deck(size)) >= _cards_needed(rules, size)]


def _cards_needed(rules: Rules, players: int) -> int:
    return players * rules.slots + 2


def _deck_problems(rules: Rules) -> _Problems:
    if missing := [rank for rank in rules.ranks if rank not in rules.values]:
        yield "values", f"values has no points for {listed(missing)}; give every rank a value"


def _turn_problems(rules: Rules) -> _Problems:
    if rules.slots == 1:
        yield "columns", "a grid needs two cards or more; raise rows or columns"
    if rules.opening_cards >= rules.slots:
        yield "opening_cards", f"opening_cards must be fewer than the grid's {rules.slots} cards"
    if rules.opening == "peek-near" and rules.opening_cards > rules.columns:
        yield (
            "opening_cards",
            f"peek-near looks at one row, so opening_cards can be {rules.columns} at most",
        )
    if rules.first_turn == "highest" and not (rules.opening == "flip" and rules.opening_cards):
        yield "first_turn", "first_turn: highest compares face-up cards; use opening: flip"
    if rules.ending == "all-up" and not rules.turns_cards_up:
        yield (
            "ending",
            "with swapped_in: down and after_discard: nothing no card is ever turned up, "
            "so ending: all-up never comes; use ending: knock",
        )
    if rules.holes * rules.turn_limit > MOST_TURNS_IN_A_GAME:
        yield (
            "turn_limit",
            f"holes x turn_limit may be {MOST_TURNS_IN_A_GAME:,} at most; for {rules.holes} holes "
            f"lower turn_limit to {MOST_TURNS_IN_A_GAME // rules.holes}",
        )


def _match_problems(rules: Rules) -> _Problems:
    matches = rules.matches
    if not matches or len(set(matches)) < len(matches):
        yield "matches", "matches must name each way once; for none, use matched_column: count"
    if "pairs" in matches and len(matches) > 1:
        yield "matches", "pairs match wherever they lie, so list no lines beside them in matches"
    if "rows" in matches and rules.columns == 1:
        yield "matches", "a row of one card cannot match; drop rows from matches or add a column"
    if "diagonals" in matches and rules.rows != rules.columns:
        yield "matches", "only a square grid has diagonals; make rows and columns equal"
    if rules.matched_column == "count" and matches != ("columns",):
        yield "matches", "under matched_column: count nothing matches; use matched_column: zero"
    if rules.matched_column == "remove" and "columns" not in matches:
        yield "matches", "matched_column: remove clears columns; add columns to matches"
    if rules.rows_leave and (rules.matched_column, {*matches}) != ("remove", {"columns", "rows"}):
        yield "rows_leave", "rows_leave needs matched_column: remove and matches: [columns, rows]"


def _set_problems(rules: Rules) -> _Problems:
    if not (rules.set_bonus or rules.set_points):
        return
    key = "set_points" if rules.set_points else "set_bonus"
    if rules.set_bonus and rules.set_points:
        yield key, "set_bonus and set_points both reward matched columns; keep only one"
    if rules.matched_column != "zero" or "columns" not in rules.matches:
        yield (
            key,
            f"{key} needs matched columns that stay in the grid; "
            "use matched_column: zero, with columns in matches",
        )
    for side in ("columns", "rows"):
        if getattr(rules, side) == 1:
            yield key, f"{key} needs two {side}; raise {side} or drop the bonus"


def _not_in_the_deck(key: str, cards: list[str]) -> str:
    fix = "add jokers: 2 and a value for JK" if JOKER in cards else "name only cards that it has"
    return f"{key} names {listed(cards)}, which the deck lacks; {fix}"


def _special_card_problems(rules: Rules) -> _Problems:
    for key, cards in (("wild", rules.wild), ("match_values", rules.match_values)):
        if absent := [card for card in cards if card not in rules.points]:
            yield key, _not_in_the_deck(key, absent)
        if cards and rules.matched_column == "count":
            yield key, f"{key} needs matches, so use matched_column: zero instead of count"


def _scoring_problems(rules: Rules) -> _Problems:
    if bool(rules.kamikaze_hand) != bool(rules.kamikaze_points):
        yield "kamikaze_hand", "kamikaze_hand and kamikaze_points go together; set both or neither"
    if Counter(rules.kamikaze_hand) - Counter(map(rank_of, rules.deck(rules.max_players))):
        yield "kamikaze_hand", "the deck cannot make kamikaze_hand; list ranks that it holds"
    grids_change_size = rules.cards_leave_singly or rules.matched_column == "remove"
    if len(rules.kamikaze_hand) not in (0, rules.slots) and not grids_change_size:
        yield "kamikaze_hand", f"a hand has {rules.slots} cards; list as many in kamikaze_hand"
    if any(after >= int(before) for before, after in rules.total_resets.items()):
        yield "total_resets", "each of total_resets must lower a total, as {100: 50} does"
    if rules.reset_once and not rules.total_resets:
        yield "reset_once", "reset_once limits total_resets; set those too, such as {100: 50}"


def _power_problems(rules: Rules) -> _Problems:
    if absent := [card for card in rules.powers if card not in rules.points]:
        yield "powers", _not_in_the_deck("powers", absent)
    exchanges = any(STEPS[power].exchange for power in rules.powers.values())
    if rules.matched_column == "remove" and (exchanges or rules.cards_leave_singly):
        yield (
            "matched_column",
            "exchanges, multi_swap and snapping break columns up, so they cannot go with "
            "matched_column: remove; use zero or count",
        )
    if rules.closer_protected and not (rules.powers or rules.snapping):
        yield (
            "closer_protected",
            "without powers or snapping there is nothing to protect from; "
            "set closer_protected: false",
        )
