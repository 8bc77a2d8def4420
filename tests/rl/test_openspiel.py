import pickle
import random
import runpy
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from golfcli import Game, GolfError, Move, builtin_bot, load_rules, play_game
from golfcli.game.presets import PRESETS
from golfcli.game.standings import margins
from golfcli.rl import Encoding
from tests.support import ROOT

pyspiel = pytest.importorskip("pyspiel")

from golfcli.rl.game_tree import Node, Table  # noqa: E402
from golfcli.rl.openspiel import GolfGame, OpenSpielBot  # noqa: E402

TINY = str(ROOT / "examples" / "tiny.yaml")
SMALL_DECK = ["numbered={1: 6, 2: 5, 7: 4, 9: 4, 11: 3}", "kamikaze_hand=[]", "kamikaze_points=0"]
AWKWARD = {
    "removed columns": load_rules("skyjo", ["rows=2", "columns=2", "numbered={1: 9, 2: 9}"]),
    "reshuffles": load_rules("cabo", [*SMALL_DECK, "powers={7: look-own, 11: look-exchange}"]),
    "wild cards": load_rules("six-card", ["wild=[JS, JH, 2]", "matched_column=remove"]),
    "snaps and claims": load_rules("cambio", ["multi_swap=true", "flip_turn=true"]),
}


def played(state, text):
    """Apply actions by their names, such as `[7], p0 draw`."""
    for name in text.split(", "):
        state.apply_action(state.string_to_action(name))
    return state


def random_step(state, rng):
    if state.is_chance_node():
        state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    else:
        state.apply_action(rng.choice(state.legal_actions()))


@pytest.mark.parametrize("name", PRESETS)
def test_openspiels_own_test_passes(name):
    game = pyspiel.load_game("golfcli", {"rules": name, "players": 2 + (name == "cabo")})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_cards_chance_is_its_share_of_the_cards_not_yet_shown():
    state = pyspiel.load_game("golfcli", {"rules": "cambio"}).new_initial_state()
    played(state, "p0 peek 1, [KS], p0 peek 2")
    chances = {state.action_to_string(action): p for action, p in state.chance_outcomes()}
    assert (chances["[KS]"], chances["[K]"], chances["[7]"]) == (1 / 53, 2 / 53, 4 / 53)
    played(state, "[KS], p1 peek 1")
    with pytest.raises(GolfError, match="no card that is left"):
        state.apply_action(PRESETS["cambio"].kinds.index("KS"))


def test_an_information_state_remembers_what_a_view_forgets_and_hides_the_rivals_cards():
    def after(rival_turn, rival_card="5"):
        state = pyspiel.load_game("golfcli", {"rules": "cabo"}).new_initial_state()
        peeks = f"p0 peek 1, [3], p0 peek 2, [{rival_card}], p1 peek 1, [1], p1 peek 2, [2]"
        played(state, f"[13], {peeks}, p0 draw, {rival_turn}, p1 draw, [4]")
        return state.observation_tensor(1), state.information_state_string(1)

    kept, thrown = after("[6], p0 swap 1"), after("[3], p0 discard")
    assert kept[0] == thrown[0]
    assert kept[1] != thrown[1]
    assert after("[0], p0 swap 1", rival_card="12") == kept


@pytest.mark.parametrize("name", ["six-card", "skyjo", "cabo", "cambio"])
def test_a_real_game_has_the_actions_observations_and_returns_of_the_environment(name):
    rules, rng = replace(PRESETS[name], holes=1, turn_limit=6), random.Random(name)
    real, encoding = Game(rules, 3, seed=name), Encoding(rules, 3)
    deck, state = real.log().holes[0].deck, GolfGame({"players": 3}, rules).new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            card = deck[state.node.blank[1]]
            state.apply_action(rules.kinds.index(rules.kind_of[card]))
            continue
        assert state.current_player() + 1 == real.seat
        moves = encoding.moves(real.view())
        assert state.legal_actions() == sorted(moves)
        for player in range(3):
            expected = encoding.observe(real.view(player + 1))["observation"]
            assert state.observation_tensor(player) == expected.tolist()
        state.apply_action(action := rng.choice(sorted(moves)))
        real.play(moves[action])
    assert state.returns() == margins(real.totals)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_resampled_state_is_a_real_history_that_the_player_cannot_tell_apart(name):
    game, rng = GolfGame({"players": 3}, replace(AWKWARD[name], turn_limit=6)), random.Random(1)
    for _ in range(2):
        state = game.new_initial_state()
        while not state.is_terminal():
            random_step(state, rng)
            if rng.random() < 0.2:
                other = state.resample_from_infostate(player := rng.randrange(3), rng.random)
                told = other.information_state_string(player)
                assert told == state.information_state_string(player)
                assert len(other.history()) == len(state.history())
        assert str(pickle.loads(pickle.dumps(state))) == str(state)


def test_resampling_deals_a_rivals_card_evenly_from_those_that_the_player_has_not_seen():
    state = pyspiel.load_game("golfcli", {"rules": TINY}).new_initial_state()
    played(state, "p0 peek 2, [5], p1 peek 2, [5]")
    rng = random.Random(1)
    first = Counter(state.resample_from_infostate(1, rng.random).history()[1] for _ in range(500))
    assert first[0] / 500 == pytest.approx(3 / 5, abs=0.06)  # three 1s and two 5s are left


def test_cfr_drives_exploitability_towards_zero_and_its_policy_plays_a_game():
    rules = load_rules(TINY, ["opening_cards=0"])  # without the peeks it is solved in a moment
    game = GolfGame(rules=rules)
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(4):
        solver.evaluate_and_update_policy()
    uniform = pyspiel.exploitability(game, pyspiel.UniformRandomPolicy(game))
    assert pyspiel.exploitability(game, solver.average_policy()) < uniform / 5
    bots = ["random", OpenSpielBot(solver.average_policy())]
    theirs, ours = play_game(bots, replace(rules, holes=999), seed=1).totals
    assert ours < theirs - 200


@pytest.mark.parametrize("name", AWKWARD)
def test_a_bot_is_asked_about_the_information_state_of_the_real_game(name):
    rules = replace(AWKWARD[name], holes=3, turn_limit=8, target=None, total_resets={})
    asked, rng = [], random.Random(1)

    class Agent:
        def step(self, state):
            asked.append(state.information_state_string())
            return rng.choice(state.legal_actions())

    def never_knocks(view):
        return rng.choice([move for move in view.legal if move.kind != "knock"])

    log = play_game([never_knocks, OpenSpielBot(Agent()), never_knocks], rules, seed=1)
    expected, closer = [], None
    for hole in log.holes:
        orders, table = [hole.deck, *hole.reshuffles], Table(rules, 3, hole.first, closer)
        node = Node.dealt(table)
        for move in hole.moves:
            while node.blank:
                node = node.showing(rules.kind_of[orders[node.blank[0]][node.blank[1]]])
            if move["seat"] == 2:
                expected.append(f"p{table.player(2)} sees\n{node.story(2)}")
            node = node.after(Move.from_json(move))
        closer = hole.result["closed_by"]
    assert asked == expected


def test_following_a_table_of_wrong_claims_takes_few_guesses(monkeypatch):
    """Each such claim shows cards that its move does not name, and the guesses could multiply."""
    rules = replace(AWKWARD["snaps and claims"], holes=3)
    rng, guesses, showing = random.Random(1), Counter(), Node.showing

    def counted(node, kind):
        guesses[node.viewer] += 1
        assert guesses[2] < 2000
        return showing(node, kind)

    def claims(view):
        wanted = [move for move in view.legal if move.kind in ("claim", "snap", "draw")]
        return rng.choice(wanted if wanted and rng.random() < 0.7 else view.legal)

    monkeypatch.setattr(Node, "showing", counted)
    agent = SimpleNamespace(step=lambda state: rng.choice(state.legal_actions()))
    assert play_game([claims, OpenSpielBot(agent), claims, claims], rules, seed=1).winners


def test_the_example_search_plays_basic():
    example = runpy.run_path(ROOT / "examples" / "ismcts.py")
    rules = load_rules("four-card", ["holes=1", "turn_limit=1"])
    example["search"]._max_simulations = 20
    assert play_game([example["bot"], "basic"], rules, seed=1).status == "finished"


def test_misuse_is_explained():
    with pytest.raises(GolfError, match="2 to 5 players"):
        pyspiel.load_game("golfcli", {"rules": "cabo", "players": 6})
    with pytest.raises(GolfError, match="not an OpenSpiel policy"):
        OpenSpielBot(builtin_bot("basic"))
