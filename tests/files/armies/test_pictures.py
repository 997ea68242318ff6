import io
import random
import shutil
import zipfile

import pytest
from msgspec.structs import replace
from PIL import Image, PngImagePlugin

from game.files.armies import pictures
from game.files.maps.loader import load_map
from game.files.saves.save_file import Save, SaveHeader, read_save, write_save
from game.model.profiles import Picture
from game.rules.engine import Engine
from game.ui.art.models.sprites import portrait
from tests.support.sample_army import source_of
from tests.support.sample_files import SVG

MAGENTA, CLOTH = (255, 0, 255), (0xBE, 0x30, 0x3E)


def png(size, colour=(*MAGENTA, 255), note=""):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Source", note)
    Image.new("RGBA", size, colour).save(file := io.BytesIO(), "png", pnginfo=notes)
    return file.getvalue()


def svg(inside):
    return SVG.replace("</svg>", f"{inside}</svg>").encode()


def with_picture(folder, name, content, written=None):
    (folder / "Jo Private").mkdir(parents=True, exist_ok=True)
    if content is not None:
        (folder / "Jo Private" / name).write_bytes(content)
    path = written or f"Jo Private/{name}"
    return source_of(folder, "points = 40", f"points = 40\nart = '{path}'")


def halves(army):
    """The colours to the left and right of the middle of the captain's portrait."""
    picture = portrait(army.units[0].models[0], army, 0, 64)
    return [pytest.approx(tuple(picture.get_at((x, 32)))[:3], abs=8) for x in (26, 38)]


def test_an_svg_is_drawn_in_the_armys_colours(tmp_path):
    assert halves(with_picture(tmp_path, "hero.svg", svg("")).army) == [MAGENTA, CLOTH]


def test_a_large_png_is_kept_small_and_a_windows_path_finds_it(tmp_path):
    army = with_picture(tmp_path, "Hero.PNG", png((2048, 1024)), "Jo Private\\Hero.PNG").army
    assert Image.open(io.BytesIO(army.pictures[0].content)).size == (384, 192)
    assert halves(army) == [MAGENTA, MAGENTA]


def test_a_units_picture_is_for_its_rank_and_file(tmp_path):
    (tmp_path / "a.svg").write_text(SVG)
    army = source_of(tmp_path, "{ trooper = 10 }", '{ captain = 1, trooper = 10 }\nart = "a.svg"').army
    assert [model.art for model in army.units[1].models] == [None] + [army.pictures[0].key] * 10


FAULTS = {
    "missing": ("a.png", None, "a.png"),
    "a jpeg": ("a.jpg", b"x", "not an SVG or a PNG"),
    "cut short": ("a.png", png((64, 64))[:60], "damaged"),
    "not xml": ("a.svg", b"<svg><g></svg>", "damaged"),
    "empty": ("a.png", b"", "a.png"),
    "blank": ("a.png", png((8, 8), (0, 0, 0, 0)), "nothing that the game can draw"),
    "too wide": ("a.png", png((2049, 1)), "2,049 by 1 pixels"),
    "too large": ("a.png", png((8, 8)) + bytes(4 * 2**20), "4 MB"),
    "too many shapes": ("a.svg", svg('<circle r="1"/>' * 1000), "1,000 elements"),
    "too deep": ("a.svg", svg("<g>" * 100 + "</g>" * 100), "damaged"),
    "wide lines": ("a.svg", svg('<path d="M0 0L9 9L0 9" stroke="red" stroke-width="1e9"/>'), "far wider"),
    "entities": ("a.svg", b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("<title>&a;</title>"), "entities"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_picture_that_cannot_be_used_costs_only_a_warning(tmp_path, fault):
    name, content, words = FAULTS[fault]
    source = with_picture(tmp_path, name, content)
    (warning,) = source.warnings
    assert "[profiles.captain] art" in str(warning) and words in warning.cause
    assert source.army == source_of(tmp_path).army


def test_nothing_that_leads_out_of_an_svg_is_kept(tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(png((8, 8)))
    inside = (
        f'<image href="{outside.as_posix()}" width="9" height="9"/><use href="outside.svg#a"/>'
        '<script>outside()</script><style>@import "outside.css";</style><metadata>outside</metadata>'
        '<circle r="1" onclick="outside()" fill="url(outside.svg#a)"/><!-- outside -->'
    )
    source = with_picture(tmp_path, "a.svg", svg(inside))
    assert b"outside" not in source.army.pictures[0].content
    assert "image, script, use" in source.warnings[0].cause


def test_an_armys_pictures_have_a_limit_between_them(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_ARMY_BYTES", 20_000)
    for name in "ab":
        Image.frombytes("RGB", (64, 64), random.Random(name).randbytes(3 * 64 * 64)).save(tmp_path / f"{name}.png")
    source = source_of(tmp_path, "points = 6", 'art = "a.png"', "points = 40", 'art = "b.png"')
    assert len(source.army.pictures) == 1
    assert "pictures come to more than" in source.warnings[0].cause


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_a_save_opens_without_the_picture_and_names_no_folder(tmp_path, name):
    folder = tmp_path / "armies"
    content = png((8, 8), note="Jo Private") if name == "a.png" else svg("<desc>Jo Private</desc>")
    army = with_picture(folder, name, content, str(folder / "Jo Private" / name)).army
    engine = Engine.start(load_map("heath").field, (army, army), 1)
    write_save(
        path := tmp_path / "a.steadfast", Save(SaveHeader.of(engine.battle, ("human", "human")), engine.record())
    )
    shutil.rmtree(folder)
    saved = read_save(path).record.armies[0]
    assert halves(saved)[0] == MAGENTA
    with zipfile.ZipFile(path) as archive:
        everything = b"".join([*map(archive.read, archive.namelist()), saved.pictures[0].content]).lower()
    assert b"private" not in everything and tmp_path.name.encode() not in everything


@pytest.mark.parametrize("content", [b"", b"junk", png((3000, 1)), b"<svg/>"], ids=len)
def test_a_picture_that_was_spoilt_in_a_save_gives_way_to_a_built_in_figure(tmp_path, content):
    army = with_picture(tmp_path, "a.svg", svg("")).army
    spoilt = replace(army, pictures=(Picture(army.pictures[0].key, content),))
    assert halves(spoilt) == [each.expected for each in halves(source_of(tmp_path).army)]
