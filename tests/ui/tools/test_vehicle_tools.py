import time

import pygame
import pytest

from game.files.settings import AnimationSpeed
from game.model import decisions as ask
from game.model import events as ev
from game.model.events import KindOfTest, MoveKind
from game.model.profiles import Arc
from game.model.units import VehicleEffect
from tests.support.builders import CARBINE, Table, squad, terrain, vehicle, weapon
from tests.ui.scripted_player import setup_of

FAR = squad(3, (900, 650))
CANNON = weapon("heavy", "cannon", range=600, S=8, AP=3)
GUN = weapon("heavy", "gun", range=500, S=5, shots=3, arc=Arc.FRONT)


def tank(*rules, **values):
    return vehicle((300, 200), "tank", *rules, weapons=(CANNON, GUN), **values)


def chosen(sit, table, id=0):
    driver = sit(table)
    driver.press(f"Unit {id}")
    return driver


def test_each_speed_says_what_may_still_fire(sit):
    driver = chosen(sit, Table(tank(), FAR, phase="movement"))
    driver.hover(driver.pixel((300, 295)))
    assert "90 m of 180 m\nCombat speed: one weapon, and snap shots" in driver.note
    driver.hover(driver.pixel((300, 350)))
    assert "Cruising speed: snap shots only" in driver.note


def test_one_drag_places_a_hull_and_sets_its_facing(sit):
    table = Table(tank(), FAR, phase="movement")
    driver = chosen(sit, table)
    driver.drag(driver.pixel((300, 280)), driver.pixel((400, 280)))
    assert table.unit(0).models[0].body.pose == pytest.approx((300, 280, 90), abs=2)


def test_a_tank_shock_meets_death_or_glory(sit):
    table = Table(tank(), squad(3, (280, 300), weapons=(CANNON,)), phase="movement")
    driver = chosen(sit, table.force(leadership=[1, 2], armour=[1]))
    driver.press("Tank shock")
    driver.hover(driver.pixel((300, 370)))
    assert "orange0 falls back: 42%" in driver.note
    driver.click(driver.pixel((300, 370)))
    assert table.first(ev.Tested, trial=KindOfTest.MORALE).passed
    assert "stops it: 11%\nDives clear 39%, crushed 50%" in driver.prompt
    driver.press("trooper, cannon")
    assert table.first(ev.ModelsLost).mishap is ev.LossCause.CRUSHED
    assert table.unit(0).centre == pytest.approx((300, 370), abs=2)


def test_a_ram_razes_a_building_and_only_that_part_is_repainted(sit):
    house = terrain("building", 260, 280, 340, 340, hp=1)
    table = Table(tank("heavy", armour=(14, 12, 10)), FAR, house, phase="movement")
    driver = chosen(sit, table.force(armour=[6, 1]))
    before = driver.game.table._ground_tiles._source
    driver.key(pygame.KSCAN_F)
    driver.hover(driver.pixel((300, 320)))
    assert "Rams Building" in driver.note
    assert "S 10 against armour 12" in driver.note
    assert "S 8 against front armour 14" in driver.note
    driver.click(driver.pixel((300, 320)))
    assert table.all(ev.BuildingDestroyed)
    while driver.window.in_motion:
        time.sleep(0.01)
        driver.settle()
    changed = pygame.surfarray.array3d(before) != pygame.surfarray.array3d(driver.game.table._ground_tiles._source)
    assert changed[260:340, 280:340].any(axis=2).mean() > 0.9
    changed[230:370, 250:370] = False
    assert not changed.any()


def test_a_flyer_enters_fires_and_leaves(sit):
    flyer = vehicle((0, 0), "flyer", weapons=(CANNON,)).that(away=True)
    table = Table([flyer, squad(1, (50, 50))], squad(3, (500, 650)), phase="movement", round=2)
    driver = chosen(sit, table.force(hit=[1]))
    driver.hover(driver.pixel((500, 100)))
    assert "Flies 270 m" in driver.note
    driver.click(driver.pixel((500, 480)))
    assert table.unit(0).centre == pytest.approx((500, 480), abs=2)
    driver.key(pygame.KSCAN_SPACE)
    driver.press("End it")
    driver.click(driver.on(2))
    driver.press("Stay standing")
    assert table.first(ev.OpenedFire).unit == 0
    while not (table.battle.round == 3 and table.decision.side == 0):
        driver.key(pygame.KSCAN_SPACE)
    driver.press("Unit 0")
    driver.hover(driver.pixel((800, 300)))
    assert "Turns 90° left" in driver.note
    driver.hover(driver.pixel((420, 700)))
    assert "It leaves the table" in driver.note
    driver.click(driver.pixel((420, 700)))
    assert table.unit(0).away


def test_a_squad_embarks_and_fires_from_the_hull(sit):
    carrier = vehicle((300, 200), capacity=6, fire_points=2)
    table = Table([carrier, squad(5, (260, 100), weapons=(CARBINE,))], squad(3, (300, 500)), phase="movement")
    driver = chosen(sit, table, 1)
    driver.click(driver.on(0))
    assert table.unit(1).aboard == 0
    driver.key(pygame.KSCAN_SPACE)
    driver.press("End it")
    driver.hover(driver.on(2))
    assert "2 of 5 fire" in driver.note


def test_a_squad_disembarks(sit):
    table = Table([vehicle((300, 200), capacity=6), squad(5, (0, 0)).that(aboard=0)], FAR, phase="movement")
    driver = chosen(sit, table)
    driver.press("Disembark")
    driver.hover(driver.pixel((380, 200)))
    assert "It cannot charge this turn" in driver.note
    driver.click(driver.pixel((380, 200)))
    assert table.unit(1).on_table
    assert table.unit(1).centre == pytest.approx((380, 200), abs=15)


def test_the_main_weapon_is_chosen_and_the_side_that_it_hits_is_named(sit):
    table = Table(tank().that(metres=50.0), vehicle((300, 500), facing=90), phase="shooting")
    driver = sit(table)
    driver.press("Main: cannon")
    driver.hover(driver.on(1))
    assert "S 8 against side armour 11" in driver.note
    driver.click(driver.on(1))
    assert {hit.weapon.key: hit.roll.needs.value for hit in table.all(ev.HitRolled)} == {"cannon": 6, "gun": 4}


def test_a_building_can_be_shot_at(sit):
    table = Table(tank(), FAR, terrain("building", 260, 380, 340, 440), phase="shooting")
    driver = sit(table)
    driver.hover(driver.pixel((300, 400)))
    assert "3 HP left" in driver.note
    driver.click(driver.pixel((300, 400)))
    assert table.battle.building(table.first(ev.OpenedFire).target)


def test_flat_out_in_place_of_shooting(sit):
    table = Table(tank("fast"), FAR, phase="shooting")
    driver = sit(table)
    driver.press("Flat out")
    driver.click(driver.pixel((300, 600)))
    assert table.first(ev.Moved, kind=MoveKind.FLAT_OUT).steps[0].cost == pytest.approx(180)


def test_a_skimmer_is_asked_to_jink(sit):
    table = Table(tank(), vehicle((300, 500), "skimmer"), phase="shooting").force(hit=[1] * 4)
    driver = sit(table)
    driver.click(driver.on(1))
    assert isinstance(table.decision, ask.Jink)
    assert "save 4+" in driver.prompt
    driver.press("Jink")
    assert table.unit(1).suffers(VehicleEffect.JINKING)


def test_a_squad_deploys_aboard(driver):
    driver.open(setup_of("ford", ("human", "normal")))
    ids = {unit.name: unit.id for unit in driver.battle.units}
    carrier, rifles = ids["Mule Carrier"], ids["First Squad"]
    driver.press(f"Unit {carrier}")
    driver.click(driver.pixel(driver.battle.field.zones[0].shape.centroid.coords[0]))
    driver.press(f"Unit {rifles}")
    driver.click(driver.on(carrier))
    assert driver.battle.units[rifles].aboard == carrier


def test_twenty_units_all_have_a_place_in_the_row(sit):
    driver = sit(Table([squad(1, (40 + 50 * n, 100)) for n in range(20)], FAR, phase="movement"))
    for id in (0, 19):
        driver.press(f"Unit {id}")
        assert driver.game.selection.selected == id
    assert sum(name.startswith("Unit ") for name in driver.buttons()) == 20


def test_a_long_card_stays_clear_of_the_log(sit):
    kinds = [
        squad(
            1,
            (100 + 20 * n, 100),
            key=f"kind{n}",
            rules=("character",),
            weapons=(weapon("pistol", f"gun{n}", range=900, S=3),),
        )
        for n in range(16)
    ]
    driver = sit(Table(sum(kinds[1:], kinds[0]), FAR, phase="shooting"))
    guns = [spot.rect for name, spot in driver.buttons().items() if name.startswith("Gun ")]
    assert guns
    assert all(driver.window.painter.hotspot_at(rect.midbottom - pygame.Vector2(0, 1)).rect == rect for rect in guns)


def test_passengers_are_seen_to_bail_out_of_a_wreck(sit):
    enemies = [vehicle((300, 500), HP=1, capacity=6), squad(3, (0, 0)).that(aboard=1)]
    table = Table(tank(), enemies, phase="shooting").force(hit=[6], armour=[4], leadership=[1, 1])
    driver = sit(table)
    driver.window.settings.speed = AnimationSpeed.FAST
    driver.click(driver.on(1))
    shown = driver.game.match.queue.battle
    assert [id for id, _ in shown.wrecks] == [1]
    assert shown.units[2].on_table


def test_a_walker_is_turned_by_the_same_drag(sit):
    table = Table(vehicle((300, 200), "walker"), FAR, phase="movement")
    driver = chosen(sit, table)
    driver.drag(driver.pixel((300, 260)), driver.pixel((200, 260)))
    assert table.unit(0).models[0].body.pose == pytest.approx((300, 260, 270), abs=2)


def test_death_or_glory_is_not_asked_of_those_who_could_do_no_harm(sit):
    table = Table(tank(), squad(3, (280, 300), weapons=(CARBINE,)), phase="movement")
    driver = chosen(sit, table.force(leadership=[1, 2]))
    driver.press("Tank shock")
    driver.click(driver.pixel((300, 370)))
    assert table.unit(0).centre == pytest.approx((300, 370), abs=2)
    assert not table.all(ev.DeathOrGloryTried)
