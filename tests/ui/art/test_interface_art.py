import pygame
import pytest

from game.ui.art.body_diagram import PARTS, body_diagram, part_at
from game.ui.art.emblem import emblem, title_picture, window_icon
from game.ui.art.icons import icon
from game.ui.graphics.svg_assets import svg_assets


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("pixels", [64, 150])
def test_a_click_on_a_coloured_part_names_it(part, pixels):
    red = pygame.mask.from_threshold(body_diagram(pixels, {part: "red"}), "red", (9, 9, 9, 255))
    points = [(x + 0.5, y + 0.5) for x in range(0, pixels, 2) for y in range(0, pixels, 2) if red.get_at((x, y))]
    assert {part_at(pixels, point) for point in points} == {part}


@pytest.mark.parametrize(
    ("position", "part"),
    [((180, 90), "left-arm"), ((55, 170), "right-leg"), ((130, 12), "head"), ((5, 5), None), ((120, 201), None)],
)
def test_a_click_near_a_part_counts_and_the_left_is_on_the_viewers_right(position, part):
    assert part_at(200, position) == part


def test_each_icon_has_a_shape_of_its_own_in_the_colour_asked_for():
    shapes = set()
    for name in svg_assets("icons"):
        picture = icon(name.replace("-", " "), 16, pygame.Color(200, 100, 50))
        alpha = pygame.surfarray.array_alpha(picture)
        assert picture.size == (16, 16)
        assert {tuple(colour) for colour in pygame.surfarray.array3d(picture)[alpha > 128]} == {(200, 100, 50)}
        shapes.add(alpha.tobytes())
    assert len(shapes) == len(svg_assets("icons")) >= 13


def test_an_icons_name_is_never_a_path():
    with pytest.raises(KeyError):
        icon("../interface/icon", 16, "white")


@pytest.mark.parametrize("size", [(320, 180), (500, 150), (200, 300)])
def test_the_title_picture_covers_a_window_of_any_shape(size):
    picture = title_picture(size)
    assert picture.size == size
    assert pygame.surfarray.array_alpha(picture).min() > 240


def test_the_emblem_and_the_icon_stand_on_a_clear_ground():
    for picture in (emblem(48), window_icon(48)):
        assert (picture.size, picture.get_at((0, 47)).a, picture.get_at((24, 24)).a) == ((48, 48), 0, 255)
