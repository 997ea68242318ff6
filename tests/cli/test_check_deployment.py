"""`check` passes exactly when the battle starts, and a battle that starts can be deployed to the end."""

import json
import random

import pytest
import shapely
from shapely import affinity

from game.cli.main import main
from game.files.maps.loader import load_map
from game.files.matchup import armies_for, field_for
from game.model.battle import Battle
from game.model.decisions import Deployment
from game.model.orders import Deploy
from game.model.refusals import RefusalCode
from game.players.registry import make_player
from game.rules.deployment import deployment_phase, zone_placement
from game.rules.engine import Engine, Refused
from tests.conftest import FULL
from tests.support.sample_files import ARMY, map_object, object_layer, properties, tag, tmx, write

KIT = (
    ARMY.partition("[units")[0].replace('general = "captain"', "")
    + """
[profiles.tank]
BS = 3
armour = { front = 12, side = 11, rear = 10 }
HP = 3
hull = [60, 36]
"""
)
TANK, REGIMENT = "models = { tank = 1 }", "models = { trooper = 20 }\nfiles = 5"


def army(folder, name, *units):
    return write(folder / f"{name}.toml", KIT + "".join(f"[units.u{n}]\n{unit}\n" for n, unit in enumerate(units)))


def table(folder, *items, **own):
    """600 by 450 m."""
    return write(folder / "field.tmx", tmx(properties(**own), object_layer(*items), width=40, height=30))


def zone(side, x, y, width, height, **more):
    return map_object("deployment", properties(side=side), x=x, y=y, width=width, height=height, **more)


def checked(capsys, path, *armies):
    status = main(["check", str(path), "--json", *(["--armies", *map(str, armies)] if armies else [])])
    return status, json.loads(capsys.readouterr().out)


def start(path, *chosen):
    map = load_map(path)
    armies = armies_for(map, chosen)
    return Engine.start(field_for(map.field, armies), armies, 1)


@pytest.mark.parametrize(("unit", "gap", "fits"), [(u, gap, gap > 60) for u in (TANK, REGIMENT) for gap in (59, 60.1)])
def test_hulls_and_regiments_need_their_length_between_walls_that_infantry_can_climb(
    tmp_path, capsys, monkeypatch, unit, gap, fits
):
    walls = [map_object("climbable", x=0, y=y, width=600, height=3) for y in (20, 23 + gap)]
    path, both = table(tmp_path, *walls), [army(tmp_path, "mine", unit)] * 2
    assert checked(capsys, path, *both)[0] == (0 if fits else 1)
    tried, stand = [], zone_placement.place_near
    monkeypatch.setattr(
        zone_placement, "place_near", lambda battle, unit, *rest: tried.append(unit.side) or stand(battle, unit, *rest)
    )
    if fits:
        assert start(path, *both).decision
    else:
        with pytest.raises(Refused, match="U0 of Border Watch does not fit"):
            start(path, *both)
        assert 1 not in tried


@pytest.mark.parametrize(("depth", "status"), [(59, 1), (60, 0)])
def test_the_maps_own_army_must_fit_its_zone_however_much_ground_it_has(tmp_path, capsys, depth, status):
    army(tmp_path, "mine", REGIMENT)
    strip = zone(1, 0, 450 - depth, 600, depth, id=7)
    code, found = checked(capsys, table(tmp_path, strip, army1="mine.toml", army2="mine.toml"))
    assert (code, found["ok"]) == (status, not status)
    assert [(each["place"], each["cause"]) for each in found["problems"]] == status * [
        (
            'layer "things", object 7 at (0, 391)',
            "U0 of Border Watch does not fit in the zone of side 1, so the battle cannot start",
        )
    ]


def test_a_placed_unit_with_no_room_is_named_by_its_object(tmp_path, capsys):
    army(tmp_path, "mine", TANK)
    tank = map_object("unit", properties(side=1), tag("point"), name="u0", x=300, y=225, id=4)
    path = table(tmp_path, tank, map_object("impassable", x=150, y=120, width=300, height=210), army1="mine.toml")
    status, found = checked(capsys, path)
    assert (status, found["problems"][0]["place"]) == (1, 'layer "things", object 4 "u0" at (300, 225)')


def test_with_no_army_named_the_usual_ones_only_bring_a_warning(tmp_path, capsys):
    status, found = checked(capsys, table(tmp_path, zone(1, 0, 410, 600, 40)))
    assert (status, found["starts"]) == (0, False)
    assert "so the battle cannot start" in found["problems"][-1]["cause"]


def test_armies_go_only_with_a_map():
    assert main(["check", "watch", "--armies", "watch", "horde"]) == 2


def test_a_roomy_zone_cannot_be_spoilt_by_spreading_a_squad_across_it(tmp_path):
    both = [army(tmp_path, "mine", "models = { trooper = 13 }", REGIMENT)] * 2
    battle = Battle.muster(load_map(table(tmp_path)).field, armies_for(None, both))
    # The zone is 112.5 m deep, and the regiment 60.
    assert (
        deployment_phase.check(battle, Deploy(0, tuple((30 + 45 * n, 394) for n in range(13)))).code
        is RefusalCode.NO_ROOM_LEFT
    )
    assert not deployment_phase.check(battle, Deploy(0, tuple((30 + 45 * n, 440) for n in range(13))))


def generated(folder, seed):
    """Zones that may be thin, turned or cluttered, and armies of every kind of unit. About half of them fit."""
    chance = random.Random(seed)
    items = []
    for side, y in ((1, 330), (2, 20)):
        size = chance.uniform(200, 550), chance.uniform(50, 150)
        items.append(zone(side, 20, y, *size, rotation=chance.choice((0, 0, 0, 8, 20))))
    for _ in range(chance.randint(0, 8)):
        kind, turn = chance.choice(("impassable", "building", "climbable", "woods")), chance.choice((0, 30, 90))
        size = {"width": chance.uniform(20, 200), "height": chance.uniform(3, 30)}
        items.append(map_object(kind, x=chance.uniform(0, 550), y=chance.uniform(0, 440), rotation=turn, **size))
    if chance.random() < 0.3:
        at = {"x": chance.uniform(0, 600), "y": chance.uniform(0, 450)}
        items.append(
            map_object("unit", properties(side=1), tag("point"), name="u0", rotation=chance.uniform(0, 360), **at)
        )

    def unit():
        squad = f"models = {{ trooper = {chance.randint(1, 20)} }}"
        return chance.choice((TANK, squad, f"{squad}\nfiles = {chance.randint(3, 10)}"))

    armies = [army(folder, name, *(unit() for _ in range(chance.randint(1, 8)))) for name in "ab"]
    return table(folder, *items), armies


def covered(body):
    if body.base.round:
        return shapely.Point(body.at).buffer(body.base.radius - 0.01)
    return affinity.scale(shapely.Polygon(body.corners), 0.999, 0.999)


def deploy_all(engine, name, seed):
    players = [make_player(name, seed, side) for side in (0, 1)]
    placed = {unit.id for unit in engine.battle.standing()}
    while isinstance(engine.decision, Deployment):
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
    for unit in engine.battle.units:
        ground = shapely.union_all([covered(model.body) for model in unit.models])
        zone = engine.battle.field.zones[unit.side].shape
        assert unit.deployed and (unit.id in placed or unit.in_reserve or zone.covers(ground))


def test_check_passes_exactly_when_a_battle_starts_and_can_be_deployed(tmp_path, capsys):
    passed = []
    for seed in range(200 if FULL else 16):
        path, armies = generated(tmp_path / str(seed), seed)
        passed.append(checked(capsys, path, *armies)[0] == 0)
        if passed[-1]:
            deploy_all(start(path, *armies), ("random", "grab", "normal", "rush")[seed % 4], seed)
        else:
            with pytest.raises(Refused):
                start(path, *armies)
    assert 0.2 < sum(passed) / len(passed) < 0.8
