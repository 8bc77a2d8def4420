"""`basic`: the six rules of thumb that the manual gives a new player, under any rules."""

from golfcli.bots.base import Bot, legal_moves
from golfcli.bots.frozen import basic_powers
from golfcli.bots.frozen.appraisal import appraiser_for, replaced
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.hole import View
from golfcli.game.moves import DISCARD, DRAW, KNOCK, PASS, TAKE, Move
from golfcli.game.position import rounds_played
from golfcli.game.rules import FEATURES, Rules

# These thresholds are percentages of `Appraiser.spread`, which is 3.4 points in six-card.
WORTH_TAKING = 100
SAFE_LEAD = 60
EARLY_OUT_COST = 240
GIFT_COST = 60

PATIENCE = 20
"""After this many rounds it closes the hole even without a lead, so that every hole ends."""


class BasicBot(Bot):
    features = FEATURES
    _rules: Rules | None = None

    def _use_rules(self, rules: Rules) -> None:
        self._rules = rules
        self._appraiser = appraiser = appraiser_for(rules)
        self._worth_taking, self._safe_lead, self._early_out_cost, self._gift_cost = (
            appraiser.spread * percent // 100
            for percent in (WORTH_TAKING, SAFE_LEAD, EARLY_OUT_COST, GIFT_COST)
        )

    def choose(self, view: View) -> Move:
        if len(legal_moves(view)) == 1:
            return view.legal[0]
        if view.rules is not self._rules:
            self._use_rules(view.rules)
        if view.phase == "turn":
            return self._start_turn(view)
        if view.phase == "place":
            return self._place(view)
        if view.phase in ("opening", "flip"):
            return self._flip_or_peek(view)
        return basic_powers.choose(view, self._appraiser)

    def _flip_or_peek(self, view: View) -> Move:
        """Rule 1: choose a card in the column with the most unseen cards."""
        grid, columns = view.grid, view.rules.columns
        if view.legal[-1] == PASS and self._would_go_out_behind(view, grid):
            return PASS
        best, most_unseen = view.legal[0], -1
        for move in view.legal:
            if move.slot is not None:
                unseen = grid[(move.slot - 1) % columns :: columns].count(UNSEEN)
                if unseen > most_unseen:
                    best, most_unseen = move, unseen
        return best

    def _start_turn(self, view: View) -> Move:
        """Rule 3: take the discard if it helps at once; otherwise draw."""
        grid = view.grid
        if view.rules.ending == "knock" and KNOCK in view.legal and self._is_ahead(view, grid):
            return KNOCK
        if not view.discards:
            return DRAW
        if DRAW not in view.legal:
            return TAKE
        top = self._appraiser.kind_of(view.discards[-1])
        gains, enough = self._appraiser.appraise(grid).gains(top), self._worth_taking
        helps = max(gains) >= enough and self._best_swap(view, grid, top, gains)[0] >= enough
        return TAKE if helps else DRAW

    def _place(self, view: View) -> Move:
        appraiser, grid = self._appraiser, view.grid
        held = appraiser.kind_of(view.held or UNSEEN)
        gain, slot = self._best_swap(view, grid, held, appraiser.appraise(grid).gains(held))
        if view.rules.multi_swap and (claim := basic_powers.start_claim(view, appraiser, gain)):
            return claim
        if gain <= 0 and DISCARD in view.legal:
            cost = self._cost_of_discarding(view, held)
            if view.rules.after_discard == "flip" and self._would_go_out_behind(view, grid):
                cost += self._early_out_cost
            if gain <= -cost:
                return DISCARD
        return Move("swap", slot)

    def _best_swap(self, view: View, grid: Layout, card: Card, gains: list[int]) -> tuple[int, int]:
        """Rules 2 and 4: return the largest gain and its slot. This changes `gains`."""
        face_down = view.face_down[view.seat - 1]
        closes = len(face_down) == 1 and view.rules.swapped_in == "up"
        if closes and self._would_go_out_behind(view, replaced(grid, face_down[0], card)):
            gains[face_down[0] - 1] -= self._early_out_cost
        if view.rules.rows > 2:
            self._credit_pairs(view, self._appraiser.appraise(grid).kinds, card, gains)
        gain = max(gains)
        at = gains.index(gain)
        if self._cost_of_discarding(view, grid[at]):
            gains = [
                gain - self._cost_of_discarding(view, leaving)
                for gain, leaving in zip(gains, grid, strict=True)
            ]
            gain = max(gains)
            at = gains.index(gain)
        return gain, at + 1

    def _credit_pairs(self, view: View, grid: Layout, card: Card, gains: list[int]) -> None:
        """Rule 2 for three rows or more: add to `gains` for getting one card from a match."""
        rules = view.rules
        if rules.matched_column == "count":
            return
        for at, leaving in enumerate(grid):
            column = grid[at % rules.columns :: rules.columns]
            if leaving in (None, card):
                continue
            if column.count(card) == rules.rows - 2:
                gains[at] += max(self._appraiser.card_worth(card), 0) // 2
            if leaving != UNSEEN and column.count(leaving) == rules.rows - 1:
                gains[at] -= max(self._appraiser.card_worth(leaving), 0) // 2

    def _cost_of_discarding(self, view: View, card: Card | None) -> int:
        """Rule 6: avoid discarding a card that pairs one of the next player's."""
        if card == UNSEEN or view.closed_by or view.rules.matched_column == "count":
            return 0
        appraiser, grids = self._appraiser, view.grids
        kind, theirs = appraiser.kind[card], appraiser.appraise(grids[view.seat % len(grids)]).kinds
        wanted = 0 < theirs.count(kind) < view.rules.rows and appraiser.card_worth(kind) > 0
        return self._gift_cost if wanted else 0

    def _would_go_out_behind(self, view: View, grid: Layout) -> bool:
        """Rule 5: return whether turning up a card now would close the hole without a lead."""
        last_card = len(view.face_down[view.seat - 1]) == 1 and view.rules.ending == "all-up"
        return last_card and view.closed_by is None and not self._is_ahead(view, grid)

    def _is_ahead(self, view: View, grid: Layout) -> bool:
        appraiser, rounds = self._appraiser, rounds_played(view)
        if rounds > PATIENCE:
            return True
        safe = appraiser.appraise(grid).worth + self._safe_lead
        for seat, rival in enumerate(view.grids, 1):
            if seat != view.seat and appraiser.rival_worth(rival, rounds) < safe:
                return False
        return True
