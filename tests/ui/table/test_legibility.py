"""With the whole table in view, a player can tell each unit's side, kind and name, and who fights whom."""

import random
from itertools import combinations

import pygame
import pytest
import shapely
from pygame import Surface

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.geometry.shapes.bodies import shape_of
from game.model.decisions import Act
from game.model.orders import Charge
from game.players.registry import make_player
from game.ui.art.models import sprites, vehicles
from game.ui.art.models.fallen import fallen_sprite
from game.ui.art.unit_kinds import UnitKind, kind_icon, kind_of
from game.ui.match_setup import BattleSetup
from game.ui.table.camera import Camera
from game.ui.table.units import labels
from game.ui.table.units.contact_lines import contact_line
from game.ui.table.units.shapes import ground_under
from game.ui.widgets.theme import scale_for
from tests.conftest import FULL
from tests.support.builders import Table, regiment, squad, vehicle
from tests.support.generators import ARMIES
from tests.ui.window_driver import FRAME

FAR = squad(1, (1000, 680))


def bases_of(unit):
    return shapely.union_all([shape_of(model.body) for model in unit.models])


@pytest.mark.parametrize("seed", range(40 if FULL else 4))
def test_a_squad_is_one_shape_however_it_is_scattered(seed):
    chance = random.Random(seed)
    unit = Table(squad(9, (300, 200)), FAR, phase="movement").unit(0)
    cells = chance.sample([(300 + 18 * x, 200 + 18 * y) for x in range(7) for y in range(7)], 9)
    ground = ground_under(unit := unit.stood(tuple(cells), 0))
    assert isinstance(ground, shapely.Polygon) and ground.buffer(0.5).contains(bases_of(unit))
    assert bases_of(unit).convex_hull.buffer(0.5).contains(ground)


@pytest.mark.parametrize("chargers", [squad(4, (300, 200)), regiment(10, (300, 200))], ids=["squad", "regiment"])
def test_the_line_of_contact_runs_between_the_two_units_in_a_fight(chargers):
    table = Table(chargers, [regiment(20, (300, 300), Ld=12), FAR], phase="charge")
    table.force(charge=[6, 6], hit=[1] * 60, leadership=[1] * 4).unopposed(Charge(0, 1))
    one, other = table.unit(0), table.unit(1)
    line = contact_line(one, other)
    assert one.foes == (1,) and line.length > 30
    assert bases_of(one).buffer(8).contains(line) and bases_of(other).buffer(8).contains(line)


@pytest.mark.parametrize(
    ("map", "armies"), [("ford", ("watch-large", "horde-large")), ("heath", ("march-large", "thorn-large"))][: 1 + FULL]
)
def test_every_unit_of_two_large_armies_has_a_tag_of_its_own_in_the_smallest_window(map, armies):
    pygame.font.init()
    map = load_map(map)
    engine = BattleSetup(map, tuple(load_army(name) for name in armies), ("rush", "rush"), 1, 4).start()
    players, camera = [make_player("rush", 1, side) for side in (0, 1)], Camera(map.field.size)
    camera.frame(pygame.Rect(0, 0, 960, 568), 1.0)
    tags, checked = labels.UnitLabels(camera, [], list), 0
    while engine.decision and checked < (200 if FULL else 3):
        if isinstance(engine.decision, Act):
            tags.draw(Surface((960, 568)), engine.battle, engine.decision.units, (), ())
            assert set(tags.shown) == {unit.id for unit in engine.battle.standing()}
            assert not any(a.rect.colliderect(b.rect) for a, b in combinations(tags.shown.values(), 2))
            for id, place in tags.shown.items():
                pin = shapely.Point(place.end[0] / camera.zoom, place.end[1] / camera.zoom)
                assert ground_under(engine.battle.units[id]).distance(pin) < 1
                assert camera.table.move_to(topleft=(0, 0)).contains(place.rect)
            checked += 1
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))


def test_far_out_a_tag_names_its_unit_s_foes(sit, cheap, monkeypatch):
    said, label = {}, labels._label
    monkeypatch.setattr(labels, "_label", lambda *given: said.update({given[1].name: given[1].foes}) or label(*given))
    table = Table([squad(4, (300, 200)), vehicle((600, 200))], [squad(4, (300, 260)), FAR], phase="charge")
    table.force(charge=[6, 6], hit=[1] * 60).unopposed(Charge(0, 2))
    driver = sit(table)
    assert said == {"blue0": ("orange0",), "orange0": ("blue0",), "blue1": (), "orange1": ()}
    driver.wheel(driver.on(0), 6)
    driver.window.step(FRAME)
    assert not any(said.values())


@pytest.mark.parametrize(
    ("army", "kinds"),
    [
        ("watch", {"first-rifles": "guns", "gun-team": "heavy guns", "storm-squad": "jumpers", "mortars": "artillery"}),
        ("watch", {"tank": "tanks", "carrier": "transports", "strider": "walkers", "interceptor": "flyers"}),
        ("horde", {"red-mob": "swords", "hounds": "beasts", "skiff": "skimmers", "lobber": "artillery"}),
        ("march", {"archers": "bows", "knights": "cavalry", "wagon": "chariots", "bombard": "artillery"}),
        ("thorn", {"spears": "spears", "giant": "monsters", "wolves": "beasts", "slingers": "bows"}),
    ],
)
def test_a_unit_s_kind_is_what_a_player_would_call_it(army, kinds):
    found = {entry.key: kind_of(entry) for name in (army, f"{army}-large") for entry in load_army(name).units}
    assert {key: found[key] for key in kinds} == kinds


def test_every_kind_has_a_sign():
    assert all(kind_icon(kind, 14, (0, 0, 0)).get_bounding_rect() for kind in UnitKind)


@pytest.mark.parametrize("name", ARMIES)
def test_no_built_in_model_is_stretched_at_the_closest_zoom_of_a_4k_screen(name):
    camera = Camera((1080, 720))
    camera.frame(pygame.Rect(0, 0, 3040, 1780), scale_for((3840, 2160)))
    camera.zoom_at((0, 0), 99)
    for profile in {profile for entry in load_army(name).units for profile in entry.models}:
        if profile.armour:
            assert vehicles._pixels(profile.stands_on, camera.zoom) <= vehicles._MASTER_SIZES[-1]
        else:
            assert 2 * sprites._reach(profile.stands_on) * profile.base / 100 * camera.zoom <= sprites._MASTER_SIZES[-1]


def test_each_of_the_fallen_looks_like_itself_and_is_fainter_than_the_living():
    army, pictures = load_army("march"), set()
    profiles = {entry.models[-1].art or entry.key: entry.models[-1] for entry in army.units}.values()
    for profile in profiles:
        picture = fallen_sprite(profile, army, profile.stands_on, 2.0, 0)
        assert 100 < pygame.surfarray.array_alpha(picture).max() < 200
        pictures.add(pygame.image.tobytes(picture, "RGBA"))
    assert len(pictures) == len(profiles)
