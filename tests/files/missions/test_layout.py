import random

import pytest
import shapely
from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.maps.loader import built_in_maps, load_map
from game.files.matchup import field_for
from game.files.missions.layout import laid_out
from game.files.missions.reader import built_in_missions, load_mission
from game.model.battle import Battle
from game.model.battlefield import Placement, TerrainKind
from game.model.scenario import Objective, Scenario
from game.rules.deployment.deployment_phase import Misfit, set_up
from tests.conftest import FULL
from tests.support.builders import field, terrain
from tests.support.generators import random_terrain
from tests.support.scenarios import trigger

# Side 1's home is the top edge of these tables, which are 1,080 by 720 m.
AMBUSH = trigger("round", name="ambush", round=3)
SCOUTS, RELIEF = Placement("scouts", 0, (100, 300), 0), Placement("relief", 1, (900, 300), 0, round=4)
DESIGNED = field(
    scenario=Scenario(objectives=(Objective((200, 300), points=3),), triggers=(AMBUSH,)),
    placements=(SCOUTS, RELIEF),
    briefing="Beware.",
)


def on(table, mission, own=False):
    return laid_out(load_mission(mission), table, own)


def test_hold_keeps_the_maps_objectives_or_places_three():
    assert on(DESIGNED, "hold").scenario.objectives == DESIGNED.scenario.objectives
    assert sorted(on(field(), "hold").objectives) == [(270, 360), (540, 360), (810, 360)]


def test_another_mission_turns_off_the_maps_triggers_arrivals_and_briefing():
    table = on(DESIGNED, "annihilation")
    assert (table.objectives, table.scenario.triggers, table.placements, table.briefing) == ((), (), (SCOUTS,), "")


def test_the_maps_own_mission_keeps_them_and_yields_to_its_settings():
    table = on(replace(DESIGNED, scenario=replace(DESIGNED.scenario, first_turn=1)), "breakthrough", own=True)
    assert (table.scenario.triggers[0], table.placements, table.briefing) == (AMBUSH, (SCOUTS, RELIEF), "Beware.")
    assert table.scenario.first_turn == 1 and any(each.exit for each in table.scenario.triggers)


def test_a_map_may_place_its_own_missions_relic():
    table = field(scenario=Scenario(objectives=(Objective((100, 350), "cup", carried=True), Objective((900, 350)))))
    assert on(table, "relic", own=True).objectives == ((100, 350),)
    assert on(table, "relic").objectives == ((540, 360),)


def test_a_mission_can_be_changed_or_taken_off_again():
    plain = load_map("steading")
    assert not plain.field.scenario.mission and not plain.field.scenario.triggers
    assert load_map("steading", "assault").with_mission("NONE").field == plain.field
    assert load_map("steading", "assault").with_mission("relic").field == plain.with_mission("relic").field


def test_the_relic_slides_out_of_a_walled_yard_and_stays_fair():
    walls = [(470, 290, 610, 300), (470, 420, 610, 430), (470, 290, 480, 430), (600, 290, 610, 430)]
    ((x, y),) = on(field(*(terrain("impassable", *wall) for wall in walls)), "relic").objectives
    assert y == 360 and 70 < abs(x - 540) < 100


def test_the_exit_is_on_this_side_of_a_sea_that_lines_the_far_edge():
    exit = on(field(terrain("impassable", 0, 660, 1080, 720)), "breakthrough").scenario.triggers[0]
    assert 560 < exit.shape.bounds[1] < 640


def test_with_zones_in_corners_the_exit_is_no_nearer_than_the_enemys_zone():
    table = load_map("waste", "breakthrough").field
    attackers, defenders = (zone.shape for zone in table.zones)
    assert table.scenario.triggers[0].shape.distance(attackers) > 0.9 * defenders.distance(attackers)


def test_each_strongpoint_is_in_the_defenders_zone_behind_cover():
    table = on(field(), "assault")
    assert len(table.objectives) == 3
    for x, y in table.objectives:
        assert table.zones[1].shape.contains(shapely.Point(x, y))
        ahead, behind = (shapely.LineString([(x, y), (x, y + metres)]) for metres in (-45, 45))
        assert [piece.cover for piece in table.terrain if piece.area.polygon.intersects(ahead)] == [4]
        assert not any(piece.area.polygon.intersects(behind) for piece in table.terrain)


def test_the_last_stand_is_in_the_middle_and_grows_round_a_lake():
    open_ground, lake = on(field(), "last-stand"), on(field(terrain("impassable", 420, 280, 660, 340)), "last-stand")
    attackers, defenders = (zone.shape for zone in open_ground.zones)
    assert defenders.centroid.distance(shapely.Point(540, 360)) < 0.1 and attackers.distance(defenders) > 90
    assert lake.zones[1].shape.area >= defenders.area
    assert on(DESIGNED, "last-stand").placements == ()


@pytest.mark.parametrize("seed", range(200 if FULL else 12))
def test_objectives_stand_where_both_sides_can_walk(seed):
    chance = random.Random(seed)
    places = [(chance.uniform(0, 1080), chance.uniform(0, 720)) for _ in range(40)]
    table = field(*(random_terrain(chance, TerrainKind.IMPASSABLE, *at) for at in places))
    walls = shapely.union_all([piece.area.polygon for piece in table.terrain]).buffer(7.4)
    regions = shapely.get_parts(shapely.box(7.4, 7.4, 1072.6, 712.6) - walls)
    shared = [each for each in regions if all(each.intersects(zone.shape) for zone in table.zones)] or regions
    for mission in ("hold", "assault", "relic"):
        objectives = on(table, mission).objectives
        assert len(set(objectives)) == len(objectives) > 0
        assert all(shapely.intersects_xy(shared, *at).any() for at in objectives)


@pytest.mark.parametrize("name", built_in_maps() if FULL else ["steading", "town"])
def test_armies_that_fit_a_map_fit_it_in_every_mission(name):
    map = load_map(name)
    for army in ("watch", "horde", "march", "thorn") if FULL else ("march",):
        armies = (load_army(army + ("-skirmish" if map.field.skirmish else "-large" if FULL else "")),) * 2

        def fits(table, armies=armies):
            return not isinstance(set_up(Battle.muster(field_for(table, armies), armies)), Misfit)

        assert not fits(map.field) or all(fits(map.with_mission(each).field) for each in built_in_missions())
