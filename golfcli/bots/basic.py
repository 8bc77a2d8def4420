"""`basic`: the six rules of thumb that the manual gives a new player, under any rules."""

from golfcli.bots import basic_powers
from golfcli.bots.appraisal import appraiser_for, replaced, rounds_played
from golfcli.bots.base import Bot
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.moves import DISCARD, DRAW, KNOCK, PASS, TAKE, Move
from golfcli.game.rules import FEATURES, Rules
from golfcli.game.view import View

# Each is a percentage of the deck's spread, which is 3.4 points under six-card.
WORTH_TAKING = 100
SAFE_LEAD = 60
EARLY_OUT_COST = 240
GIFT_COST = 60

PATIENCE = 20
"""Rounds after which it stops waiting for a lead, so that two such players end their hole."""


class BasicBot(Bot):
    features = FEATURES

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        self._appraiser = appraiser = appraiser_for(rules)
        self._worth_taking, self._safe_lead, self._early_out_cost, self._gift_cost = (
            appraiser.spread * percent // 100
            for percent in (WORTH_TAKING, SAFE_LEAD, EARLY_OUT_COST, GIFT_COST)
        )

    def choose(self, view: View) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if view.phase == "turn":
            return self._start_turn(view)
        if view.phase == "place":
            return self._place(view)
        if view.phase in ("opening", "flip"):
            return self._uncover(view)
        return basic_powers.choose(view, self._appraiser)

    def _uncover(self, view: View) -> Move:
        """Rule 1: a column with nothing known in it, if there is one."""
        grid, columns = view.grid, view.rules.columns
        if view.legal[-1] == PASS and self._would_go_out_behind(
            view, self._appraiser.kinds_in(grid)
        ):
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
        grid = self._appraiser.kinds_in(view.grid)
        if KNOCK in view.legal and self._is_ahead(view, grid):
            return KNOCK
        if not view.discards:
            return DRAW
        if DRAW not in view.legal:
            return TAKE
        top = self._appraiser.kind_of(view.discards[-1])
        helps = max(self._appraiser.gains(grid, top)) >= self._worth_taking
        return TAKE if helps and self._best_swap(view, grid, top)[0] >= self._worth_taking else DRAW

    def _place(self, view: View) -> Move:
        appraiser = self._appraiser
        grid, held = appraiser.kinds_in(view.grid), appraiser.kind_of(view.held or UNSEEN)
        gain, swap = self._best_swap(view, grid, held)
        if view.rules.multi_swap and (claim := basic_powers.claim(view, appraiser, gain)):
            return claim
        if DISCARD not in view.legal:
            return swap
        cost = self._cost_of_throwing(view, held)
        if view.rules.after_discard == "flip" and self._would_go_out_behind(view, grid):
            cost += self._early_out_cost
        return swap if gain > -cost else DISCARD

    def _best_swap(self, view: View, grid: Layout, card: Card) -> tuple[int, Move]:
        """Rules 2 and 4: the most points saved, with a face-down card counted as the mean."""
        gains, face_down = self._appraiser.gains(grid, card), view.face_down[view.seat - 1]
        closes = len(face_down) == 1 and view.rules.swapped_in == "up"
        if closes and self._would_go_out_behind(view, replaced(grid, face_down[0], card)):
            gains[face_down[0] - 1] -= self._early_out_cost
        if view.rules.rows > 2:
            self._credit_pairs(view, grid, card, gains)
        best_gain, best_slot = None, 0
        for slot, leaving in enumerate(grid, 1):
            gain = gains[slot - 1]
            if leaving is not None and (best_gain is None or gain > best_gain):
                gain -= self._cost_of_throwing(view, leaving)
                if best_gain is None or gain > best_gain:
                    best_gain, best_slot = gain, slot
        return best_gain or 0, Move("swap", best_slot)

    def _credit_pairs(self, view: View, grid: Layout, card: Card, gains: list[int]) -> None:
        """Rule 2 in a tall column, where a pair is only on the way to a match."""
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

    def _cost_of_throwing(self, view: View, kind: Card) -> int:
        """Rule 6: avoid discarding a card that pairs one of the next player's."""
        if kind == UNSEEN or view.closed_by or view.rules.matched_column == "count":
            return 0
        theirs = self._appraiser.kinds_in(view.grids[view.seat % len(view.grids)])
        wanted = 0 < theirs.count(kind) < view.rules.rows and self._appraiser.card_worth(kind) > 0
        return self._gift_cost if wanted else 0

    def _would_go_out_behind(self, view: View, grid: Layout) -> bool:
        """Rule 5: whether turning up a card now would close the hole without a lead."""
        last_card = len(view.face_down[view.seat - 1]) == 1 and view.rules.ending == "all-up"
        return last_card and view.closed_by is None and not self._is_ahead(view, grid)

    def _is_ahead(self, view: View, grid: Layout) -> bool:
        appraiser, rounds = self._appraiser, rounds_played(view)
        if rounds > PATIENCE:
            return True
        rivals = (appraiser.kinds_in(view.grids[seat - 1]) for seat in view.rivals)
        best = min(appraiser.rival_worth(rival, rounds) for rival in rivals)
        return appraiser.worth(grid) + self._safe_lead <= best
