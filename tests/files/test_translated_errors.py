"""Every part of a message about a bad file is in the player's language."""

import gettext

import pytest

from game.files.armies.reader import load_army
from game.files.errors import BadFile, quoted
from game.files.maps.loader import load_map
from game.i18n import use_catalog
from tests.support.sample_files import ARMY, map_object, object_layer, tag, tileset, tmx, write


class Bracketed(gettext.NullTranslations):
    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@pytest.fixture(autouse=True)
def bracketed():
    use_catalog(Bracketed())
    yield
    use_catalog(gettext.NullTranslations())


def translated(text):
    return text.startswith("«") and text.endswith("»")


def problems_of(load, path):
    try:
        return load(path).warnings
    except BadFile as error:
        return error.problems


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("points = 6", "pionts = 6"),
        ("Sv = 5", "Sv = 5+"),
        ("WS = 3\nBS = 3\n", ""),
        ('"rapid fire"', '"{catapult}"'),
        ("{ trooper", "{ nobody"),
        ("trooper = 10 }", "trooper = 10 }\nfiles = 2"),
    ],
)
def test_the_cause_and_cure_of_a_bad_army(tmp_path, old, new):
    (problem,) = problems_of(load_army, write(tmp_path / "army.toml", ARMY.replace(old, new, 1)))
    assert translated(problem.cause) and translated(problem.cure)


@pytest.mark.parametrize(
    "text",
    [
        "<map",
        tmx(tileset()),
        tmx(object_layer(map_object("woods", x=-900, y=-900))),
        tmx(object_layer(map_object("impassible"))),
        tmx(object_layer(map_object("woods", tag("properties", tag("property", name="cover", value="{9}"))))),
    ],
)
def test_the_place_cause_and_cure_of_a_bad_map(tmp_path, text):
    (problem,) = problems_of(load_map, write(tmp_path / "map.tmx", text))
    assert translated(problem.place) and translated(problem.cause) and translated(problem.cure)


@pytest.mark.parametrize(
    ("value", "shown"),
    [({"a": 1}, "{...}"), ([1], "[...]"), (10**99, "1" + "0" * 59 + "..."), (16**9999, "0x1" + "0" * 57 + "...")],
    ids=["table", "list", "long number", "number too long for decimal"],
)
def test_a_value_too_large_to_quote_is_shortened_without_words(value, shown):
    assert quoted(value) == shown


def test_the_systems_reason_for_a_missing_file_is_translated(tmp_path):
    (problem,) = problems_of(load_map, tmp_path / "none.tmx")
    assert "(«No such file or directory»)" in problem.cause
