import numpy as np
import pygame
import pytest

from game.geometry.shapes.bodies import Base
from game.model.profiles import Armour, Army, Profile, Weapon, WeaponType
from game.ui.art.markers import scorch_mark
from game.ui.art.models.figure_choice import vehicle_for
from game.ui.art.models.sprites import model_sprite, portrait, wreck_sprite
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.svg_assets import svg_assets

WATCH = Army(name="Watch", units=(), art="watch")
HULL = Base(36, 60, round=False)
FLAK = Weapon(key="flak", name="Flak", type=WeaponType.HEAVY, rules=("anti-air",))


def vehicle(**more):
    return Profile(key="v", name="V", WS=0, BS=3, S=0, T=0, W=3, I=0, A=0, Ld=0, armour=Armour(12, 11, 10), **more)


def base_of(name):
    drawing = svg_assets("vehicles")[name]
    return Base.circle(33) if drawing.width == drawing.height else Base(36, 0.36 * drawing.height, round=False)


def solid_colours(surface):
    return pygame.surfarray.array3d(surface)[pygame.surfarray.array_alpha(surface) > 250].astype(int)


def side_pixels(surface, side):
    return int((np.abs(solid_colours(surface) - SIDE_COLOURS[side]).max(axis=1) < 35).sum())


@pytest.mark.parametrize("name", svg_assets("vehicles"))
@pytest.mark.parametrize("rules", [(), ("flyer",)])
def test_no_vehicle_or_shadow_is_cut_off(name, rules):
    for facing, turret in ((0, 180), (90, None), (135, 90)):
        sprite = model_sprite(vehicle(art=name, rules=rules), WATCH, 0, base_of(name), 1.3, facing, turret)
        alpha = pygame.surfarray.array_alpha(sprite)
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 64


@pytest.mark.parametrize("name", svg_assets("vehicles"))
def test_a_vehicle_wears_its_side_and_its_wreck_is_dark_and_wears_none(name):
    profile, base = vehicle(art=name), base_of(name)
    first, second = (model_sprite(profile, WATCH, side, base, 3, 0) for side in (0, 1))
    wreck = wreck_sprite(profile, WATCH, base, 3, 0)
    assert side_pixels(first, 0) > 150
    assert side_pixels(second, 1) > side_pixels(first, 1) + 80
    assert side_pixels(second, 0) == side_pixels(wreck, 0) == 0
    assert solid_colours(wreck).mean() < 0.65 * solid_colours(first).mean()


@pytest.mark.parametrize(("width", "length"), [(33, 57), (20, 90), (80, 40)])
def test_a_hull_of_any_size_fills_its_base(width, length):
    sprite = model_sprite(vehicle(art="carrier"), WATCH, 0, Base(width, length, round=False), 3, 90)
    drawn = sprite.get_bounding_rect(230)
    assert drawn.size == pytest.approx((3 * length, 3 * width), abs=6)  # The outline stands a little proud.
    assert drawn.center == pytest.approx(sprite.get_rect().center, abs=2.5)


def test_the_turret_takes_an_absolute_facing_and_by_default_the_hulls():
    def sprite(turret):
        return model_sprite(vehicle(art="battle-tank"), WATCH, 0, HULL, 3, 180, turret)

    assert sprite(None) is sprite(180)
    ahead, right, left = (sprite(turret).get_bounding_rect(230) for turret in (None, 90, 270))
    assert right.right > ahead.right + 20 and right.left == ahead.left
    assert left.left < ahead.left - 20 and left.right == ahead.right


def test_the_higher_it_flies_the_farther_its_shadow_falls():
    def fall(*rules):
        sprite = model_sprite(vehicle(art="skiff", rules=rules), WATCH, 0, HULL, 2, 0)
        return sprite.get_bounding_rect(60).right - sprite.width / 2

    assert fall() + 4 < fall("skimmer") < fall("flyer") - 15


@pytest.mark.parametrize(
    ("facts", "name"),
    [
        ({"art": "Ram Tank"}, "ram-tank"),
        ({"art": "../figures/giant", "rules": ("tank",)}, "battle-tank"),
        ({"rules": ("tank", "heavy")}, "siege-tank"),
        ({"rules": ("tank",), "capacity": 10}, "carrier"),
        ({"rules": ("open-topped",), "capacity": 10}, "war-truck"),
        ({"rules": ("skimmer", "tank")}, "skiff"),
        ({"rules": ("walker",)}, "strider"),
        ({"rules": ("flyer",), "weapons": (FLAK,)}, "interceptor"),
        ({"weapons": (FLAK,)}, "flak-wagon"),
    ],
)
def test_a_vehicle_is_the_one_named_or_else_one_that_fits(facts, name):
    assert vehicle_for(vehicle(**facts)) == name


@pytest.mark.parametrize("pixels", [2, 47, 96])
def test_portraits_and_scorches_have_the_size_asked_for(pixels):
    for picture in (portrait(vehicle(), WATCH, 1, pixels), scorch_mark(pixels, -3)):
        assert picture.size == (pixels, pixels)
        assert pygame.surfarray.array_alpha(picture).any()
