import pygame
import pytest

from game.ui.graphics.script_runs import runs_of
from game.ui.graphics.typeface import Typeface
from game.ui.widgets.theme import BODY, STRONG, TEXT, font, render_text, wrapped

# Chinese, Japanese, Korean, Arabic, Hebrew, Georgian, Greek and Russian.
NAMES = "红色卫队", "赤いドラゴン隊", "붉은 근위대", "الحرس الأحمر", "המשמר האדום", "წითელი", "Φρουρά", "Стража"


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


def ink(surface):
    return pygame.image.tobytes(surface.subsurface(surface.get_bounding_rect()), "RGBA")


@pytest.mark.parametrize("style", [BODY, STRONG])
@pytest.mark.parametrize("name", NAMES)
def test_every_letter_has_a_shape_of_its_own_where_a_missing_one_would_be_a_box(name, style):
    letters = set(name) - {" "}
    assert len({ink(render_text(letter, style, TEXT, 2)) for letter in letters}) == len(letters)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_a_sentence_is_as_wide_as_it_is_measured_and_loses_no_ink(name):
    line = f"{name} (5) shoots."
    picture = render_text(line, BODY, TEXT, 2)
    assert picture.width == font(BODY, 2).size(line)[0]
    assert picture.get_rect().inflate(2, -2).contains(picture.get_bounding_rect())
    assert all(font(BODY, 1).size(each)[0] <= 60 for each in wrapped(line * 3, BODY, 1, 60))


@pytest.mark.parametrize("slash", "/\\")
def test_a_path_that_is_too_long_for_a_line_breaks_after_a_folder(slash):
    folder = f"{slash}games{slash}armies{slash}"
    assert wrapped(f"{folder}mine.toml", BODY, 1, font(BODY, 1).size(f"{folder}mine")[0]) == (folder, "mine.toml")


@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("Hounds charge.", ["Hounds charge."]),
        ("אב גד shoots.", ["גד", " ", "אב", " shoots."]),
        ("at אב 12.", ["at ", "12 ", "אב", "."]),
        ("אב (גד) hits", ["(", "גד", ") ", "אב", " hits"]),
        ("אב: 5 hits", ["אב", ": 5 hits"]),
        ("אב 10/10", ["אב", " 10/10"]),
        ("אב v גד", ["אב", " v ", "גד"]),
    ],
)
def test_the_order_of_runs(line, from_the_left):
    assert [run.text for run in runs_of(line)] == from_the_left


def test_hebrew_runs_from_the_right_and_arabic_letters_join():
    face = Typeface(40, bold=False)
    # Only the first letter, lamed, rises above the rest.
    word = face.render("לםם", TEXT)
    top = word.subsurface((0, word.get_bounding_rect().top, word.width, 3))
    assert top.get_bounding_rect().left > word.width / 2
    assert len(pygame.mask.from_surface(face.render("سلم", TEXT)).connected_components()) == 1
