import math

import numpy as np
import pygame
import pytest

from game.files.armies.reader import built_in_armies, load_army
from game.geometry.shapes.bodies import Base
from game.model.profiles import Army, Profile, Weapon, WeaponType
from game.ui.art.markers import banner, clash_marker, objective_marker
from game.ui.art.models.figure_choice import figure_for, figure_sources
from game.ui.art.models.sprites import model_sprite, portrait
from game.ui.art.palettes import PALETTES, palette_of
from game.ui.graphics.svg_assets import svg_assets

WATCH = Army(name="Watch", units=(), art="watch")
ROUND, SQUARE = Base.circle(15), Base.square(15)


def profile(**more):
    return Profile(key="man", name="Man", WS=3, BS=3, S=3, T=3, W=1, I=3, A=1, Ld=7, **more)


def weapon(type, name="Weapon", **more):
    return Weapon(key=name, name=name, type=type, **more)


def grey(surface):
    return pygame.surfarray.array3d(surface) @ (0.3, 0.59, 0.11) * pygame.surfarray.array_alpha(surface) / 255


def content(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_every_figure_draws_something_of_its_own():
    sprites = [model_sprite(profile(art=name), WATCH, 0, ROUND, 1.4, 0) for name in figure_sources()]
    assert len({content(sprite) for sprite in sprites}) == len(figure_sources()) >= 42


@pytest.mark.parametrize("name", figure_sources())
def test_no_figure_is_cut_off_by_the_edge_of_its_picture(name):
    for facing in (0, 45, 135):
        alpha = pygame.surfarray.array_alpha(model_sprite(profile(art=name), WATCH, 0, ROUND, 2, facing))
        assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 128


@pytest.mark.parametrize("name", built_in_armies())
def test_the_built_in_armies_name_art_that_exists(name):
    army = load_army(name)
    assert army.art in PALETTES
    for model in (model for entry in army.units for model in entry.models):
        assert model.art in (svg_assets("vehicles") if model.armour else figure_sources())


@pytest.mark.parametrize("base", [ROUND, SQUARE, Base.circle(45)])
def test_a_base_is_drawn_at_its_true_size_round_the_centre(base):
    sprite = model_sprite(profile(art="trooper"), WATCH, 0, base, 4, 0)
    solid = np.flatnonzero(pygame.surfarray.array_alpha(sprite)[:, sprite.height // 2] > 200)
    assert solid[0] == pytest.approx(sprite.width / 2 - base.radius * 4, abs=1.5)
    assert solid[-1] + 1 == pytest.approx(sprite.width / 2 + base.radius * 4, abs=1.5)


def test_the_rims_differ_in_pattern_when_seen_in_grey():
    def darkest_share(side):
        values = grey(model_sprite(profile(art="trooper"), WATCH, side, ROUND, 1.4, 0))
        middle, behind = len(values) / 2, np.linspace(0.3, math.pi - 0.3, 40)
        rim = values[(middle + 9.1 * np.cos(behind)).astype(int), (middle + 9.1 * np.sin(behind)).astype(int)]
        return rim.min() / np.median(rim)

    assert darkest_share(1) < 0.5 < darkest_share(0)


def test_facing_turns_the_figure_clockwise():
    sprite = model_sprite(profile(art="marksman"), WATCH, 0, ROUND, 4, 90)
    solid = sprite.get_bounding_rect(200)
    assert solid.right - sprite.width / 2 > sprite.width / 2 - solid.left + 5
    assert model_sprite(profile(art="marksman"), WATCH, 0, ROUND, 4, 450.4) is sprite


@pytest.mark.parametrize(
    ("facts", "figure"),
    [
        ({"art": "War Wagon"}, "war-wagon"),
        ({"art": "../figures/giant"}, "swordsman"),
        ({"weapons": (weapon(WeaponType.RAPID_FIRE, range=366),)}, "trooper"),
        ({"weapons": (weapon(WeaponType.HEAVY, S=8),)}, "gunner"),
        ({"weapons": (weapon(WeaponType.PISTOL),) * 2}, "pistolier"),
        ({"weapons": (weapon(WeaponType.ASSAULT, "Longbow"),)}, "archer"),
        ({"rules": ("monster",)}, "giant"),
    ],
)
def test_a_figure_is_the_one_named_or_else_one_that_fits(facts, figure):
    assert figure_for(profile(**facts), ROUND) == figure


def test_an_army_with_no_palette_gets_one_from_its_name():
    first, second = Army(name="Free Lances", units=()), Army(name="Night Guard", units=(), art="unheard of")
    assert palette_of(first) != palette_of(second)
    assert content(portrait(profile(), first, 0, 48)) != content(portrait(profile(), second, 0, 48))


def test_markers_have_the_size_asked_for_and_tell_the_sides_apart():
    pictures = [objective_marker(holder, 32) for holder in (None, 0, 1)] + [clash_marker(32)]
    for side in (0, 1):
        pictures += [banner(WATCH, side, 32), portrait(profile(), WATCH, side, 32)]
    assert {picture.size for picture in pictures} == {(32, 32)}
    assert len({content(picture) for picture in pictures}) == len(pictures)


@pytest.mark.parametrize("facing", [20, 70, 200, 340])
def test_a_figure_points_true_between_the_facings_at_which_it_is_lit(facing):
    def bearing_of_tip(facing):
        sprite = model_sprite(profile(art="pikeman"), WATCH, 0, ROUND, 6, facing)
        x, y = (np.argwhere(pygame.surfarray.array_alpha(sprite) > 200) + 0.5 - sprite.width / 2).T
        tip = np.hypot(x, y).argmax()
        return math.degrees(math.atan2(x[tip], -y[tip]))

    assert (bearing_of_tip(facing) - bearing_of_tip(0)) % 360 == pytest.approx(facing, abs=3)


@pytest.mark.parametrize("name", ["knight", "outrider", "boar-rider", "wolf"])
def test_mounts_in_a_file_do_not_run_together(name):
    sprite = model_sprite(profile(art=name), WATCH, 0, Base.square(22), 4, 0)
    assert sprite.get_bounding_rect(200).height < 1.07 * 22 * 4
