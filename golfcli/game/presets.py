"""The built-in rule sets, and their other names."""

import re
from dataclasses import replace

from golfcli.game.cards import RANKS
from golfcli.game.rules import SIX_CARD, Rules

_FOUR_CARD = replace(
    SIX_CARD,
    name="four-card",
    columns=2,
    opening="peek",
    swapped_in="down",
    after_discard="nothing",
    ending="knock",
)
_FAMILY_NINE = replace(
    SIX_CARD,
    name="family-nine",
    rows=3,
    decks=2,
    extra_deck_from=None,
    jokers=2,
    values={**SIX_CARD.values, "2": 2, "JK": -5},
    after_discard="nothing",
    matched_column="remove",
    never_cancel=("JK",),
    last_turns=False,
)
_FAMILY_FOUR = replace(
    _FAMILY_NINE,
    name="family-four",
    rows=2,
    columns=2,
    opening="peek-near",
    swapped_in="down",
    matched_column="count",
    never_cancel=(),
    ending="knock",
    last_turns=True,
)
_CABO = replace(
    _FOUR_CARD,
    name="cabo",
    extra_deck_from=None,
    numbered={str(number): 2 if number in (0, 13) else 4 for number in range(14)},
    values={str(number): number for number in range(14)},
    matched_column="count",
    holes=100,
    max_players=5,
    first_player="winner",
    closer_penalty=5,
    closer_tie="wins",
    scores_zero="anyone",
    kamikaze_hand=("12", "12", "13", "13"),
    kamikaze_points=50,
    target=101,
    total_resets={"100": 50},
    powers={
        "7": "look-own",
        "8": "look-own",
        "9": "look-other",
        "10": "look-other",
        "11": "exchange",
        "12": "exchange",
    },
    multi_swap=True,
)
_CAMBIO = replace(
    _FOUR_CARD,
    name="cambio",
    extra_deck_from=None,
    jokers=2,
    values={rank: min(position, 10) for position, rank in enumerate(RANKS, 1)}
    | {"K": 25, "KS": -2, "KC": -2, "JK": 0},
    matched_column="count",
    holes=1,
    start_discard=False,
    game_tie="closer-loses",
    powers={
        "7": "look-own",
        "8": "look-own",
        "9": "look-other",
        "10": "look-other",
        "J": "exchange",
        "Q": "look-exchange",
        "K": "look-two-exchange",
    },
    snapping=True,
    closer_protected=True,
)
_SKYJO = replace(
    SIX_CARD,
    name="skyjo",
    rows=3,
    columns=4,
    extra_deck_from=None,
    numbered={str(number): {-2: 5, 0: 15}.get(number, 10) for number in range(-2, 13)},
    values={str(number): number for number in range(-2, 13)},
    matched_column="remove",
    holes=100,
    max_players=8,
    first_turn="closer",
    closer_doubles=True,
    closer_tie="loses",
    target=100,
)
_PLAY_NINE = replace(
    SIX_CARD,
    name="play-nine",
    columns=4,
    extra_deck_from=None,
    numbered={"-5": 4} | {str(number): 8 for number in range(13)},
    values={str(number): number for number in (-5, *range(13))},
    after_discard="flip-unless-last",
    never_cancel=("-5",),
    max_players=6,
    set_points={"2": -10, "3": -15, "4": -20},
)

PRESETS = {
    rules.name: rules
    for rules in (
        SIX_CARD,
        replace(SIX_CARD, name="eight-card", columns=4),
        replace(SIX_CARD, name="nine-card", rows=3, opening_cards=3),
        replace(SIX_CARD, name="ten-card", columns=5, decks=2, extra_deck_from=None),
        _FOUR_CARD,
        replace(SIX_CARD, name="jokers", jokers=2, values={**SIX_CARD.values, "2": 2, "JK": -2}),
        replace(SIX_CARD, name="jokers-five", jokers=2, values={**SIX_CARD.values, "JK": -5}),
        _FAMILY_NINE,
        replace(_FAMILY_NINE, name="family-six", rows=2),
        _FAMILY_FOUR,
        _CABO,
        _CAMBIO,
        _SKYJO,
        _PLAY_NINE,
    )
}

ALIASES = {
    "hara-kiri": "six-card",
    "polish-polka": "six-card",
    "polish-poker": "six-card",
    "turtle": "four-card",
    "crazy-nines": "nine-card",
}


def find_preset(typed: str) -> Rules | None:
    """Return the preset with this name or alias, however it is spaced and capitalised."""
    name = re.sub(r"[\s_]+", "-", typed.strip().lower())
    return PRESETS.get(ALIASES.get(name, name))
