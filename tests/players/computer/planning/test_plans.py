"""Who the planner sends where, and what it takes each unit to be worth."""

import numpy as np
import pytest
from msgspec.structs import replace

from game.model.orders import Charge
from game.model.scenario import Scenario
from game.model.temper import Temper
from game.players.computer.evaluation.situation import Situation
from game.players.computer.levels import Expert, Hard, Normal
from game.players.computer.planning.forces import Forces
from game.players.computer.planning.rollout import play_out
from game.players.computer.planning.rough_battle import RoughBattle
from game.players.computer.planning.search import plan_battle
from game.players.computer.styles import EXPERT, HARD, NORMAL, tempered
from game.players.hints import hint
from game.players.registry import make_player
from tests.support.builders import CARBINE, Table, squad, terrain, vehicle

WEST, EAST = (250.0, 360.0), (830.0, 360.0)
FIERCE = {"WS": 6, "S": 6, "T": 5, "A": 3, "Sv": 3, "points": 30}
POST = squad(1, (1060, 700), move=0, T=10, W=50)
every_style = pytest.mark.parametrize("style", [NORMAL, HARD, EXPERT], ids=["normal", "hard", "expert"])


def battle_of(blue, orange, *pieces, round=2, objectives=(WEST, EAST), **ground):
    return Table(blue, orange, *pieces, phase="movement", round=round, objectives=objectives, **ground).battle


def goals(battle, style, before=None):
    places = plan_battle(battle, 0, style, before).places
    return [places[unit.id].at if unit.id in places else None for unit in battle.army(0)]


@every_style
def test_two_units_by_one_free_objective_take_one_each(style):
    assert goals(battle_of([squad(5, (300, 300)), squad(5, (450, 300))], POST), style) == [WEST, EAST]


@every_style
def test_a_weak_unit_passes_by_a_strong_guard_for_a_farther_objective(style):
    guard = squad(10, (180, 360), move=45, **FIERCE)
    assert goals(battle_of(squad(3, (480, 200)), guard), style) == [EAST]


@every_style
def test_it_keeps_to_its_plan_when_another_is_only_as_good(style):
    before = plan_battle(battle_of(squad(1, (800, 100)), POST), 0, style)
    assert goals(battle_of(squad(1, (535, 100)), POST), style, before) == [EAST]


def test_a_unit_gets_through_a_crossing_later_if_a_crowd_is_ahead_of_it():
    river = terrain("impassable", 0, 330, 700, 390), terrain("impassable", 730, 330, 1080, 390)
    blue = [squad(3, (695, 240)), squad(12, (610, 305), step=(16, 0))]
    rough = RoughBattle(battle_of(blue, POST, *river, round=6, objectives=((500.0, 650.0), (900.0, 650.0), WEST)))
    # The crowd makes for another objective over the river, or for one on its own bank.
    plans = np.array([[0, 0], [1, 2], [rough.hunt] * 2])
    behind, alone = play_out(rough, Forces(rough, plans)).forces.at[1, 0]
    assert 240 < behind < alone - 5


def stakes(blue, orange, **values):
    return plan_battle(battle_of(blue, orange, **values), 0, HARD).stakes


def test_a_lone_holder_has_the_points_of_its_objective_at_stake():
    # Its objective scores as rounds 2 to 6 end.
    assert stakes(squad(8, (190, 360)), POST, objectives=(WEST,))[0] == pytest.approx(5, abs=0.75)


def test_each_of_a_crowd_on_an_unopposed_objective_has_less_at_stake_than_the_one_that_holds_another():
    *many, lone = stakes([squad(4, (220, y), move=0) for y in (335, 360, 385)], squad(8, (780, 360), move=0))
    assert lone > 4 * max(many)


@pytest.mark.parametrize("rounds", [2, 6, 40])
@pytest.mark.parametrize("profile", [{}, {"WS": 10, "S": 10, "T": 10, "A": 10, "points": 9000}, {"move": 0, "Ld": 2}])
def test_no_unit_has_more_at_stake_than_turning_every_objective_in_every_round(rounds, profile):
    found = stakes([squad(1, WEST, **profile), vehicle((540, 100))], squad(30, (200, 500)), round=1, rounds=rounds)
    assert np.all((found >= 0) & (found <= 2 * 2 * (rounds - 1)))


def test_hard_would_sooner_destroy_the_unit_that_holds_an_objective_than_a_dearer_one_that_cannot_reach_any():
    orange = [squad(8, (780, 360), points=6), squad(8, (20, 700), points=7, move=15)]
    battle = battle_of(squad(8, (830, 100), move=0), orange, round=3)
    _, holder, dearer = Situation(battle, 0, HARD, plan=plan_battle(battle, 0, HARD)).unit_values
    assert holder > dearer


def test_the_hint_for_a_move_says_where_the_army_is_going():
    table = Table([squad(3, (300, 200)), squad(6, (750, 200))], POST, phase="movement", objectives=(WEST, EAST))
    east = Situation(table.battle, 0, HARD).sites.places[1].name
    assert hint(table.battle, table.decision)[1].endswith(f" The plan is to hold 2 objectives, with most at {east}.")


@pytest.mark.parametrize("level", [Normal, Hard, Expert])
@pytest.mark.parametrize(("gap", "charges"), [(130, True), (140, False)])
def test_it_declares_no_charge_that_has_under_a_fifth_of_a_chance(level, gap, charges):
    table = Table(squad(1, (100, 100), **FIERCE), squad(1, (100, 115 + gap), points=50), phase="charge")
    assert isinstance(level().decide(table.battle, table.decision), Charge) is charges


def test_only_a_bold_player_takes_on_a_fight_that_is_a_little_against_it():
    table = Table(squad(5, (100, 100)), squad(6, (100, 140), WS=4, Sv=6), phase="charge", round=6)
    battle = replace(table.battle, first=1)
    orders = (Normal(style=tempered(NORMAL, temper)).decide(battle, table.decision) for temper in Temper)
    assert [isinstance(order, Charge) for order in orders] == [True, False, False]


def test_a_wary_player_stops_farther_from_the_guns_than_a_bold_one():
    def advance(temper):
        guns = squad(10, (400, 560), weapons=[CARBINE], BS=5)
        table = Table(squad(5, (450, 280), weapons=[CARBINE]), guns, phase="movement")
        return table.give(Normal(style=tempered(NORMAL, temper)).decide(table.battle, table.decision)).unit(0).centre[1]

    assert advance(Temper.WARY) < advance(Temper.BOLD) - 30


def test_each_level_takes_its_sides_temper_from_the_scenario():
    engine = Table(
        squad(1, WEST), POST, phase="movement", scenario=Scenario(tempers=(Temper.WARY, Temper.STEADY))
    ).engine
    assert [make_player("hard", 1, side, engine).style for side in (0, 1)] == [tempered(HARD, Temper.WARY), HARD]
