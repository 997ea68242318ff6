"""A whole project, as Windows and other people's folders leave it."""

import re

import pygame
import pytest

from game.files.maps.loader import load_map
from game.files.maps.starter_project import write_project
from game.ui.art.tiled.scenery import draw_scenery

TEXT = (".tmx", ".tsx", ".tx", ".xml", ".tiled-project")
CHANGES = {
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "backslashes": lambda text: re.sub(r'(source|template)="[^"]*"', lambda path: path[0].replace("/", "\\"), text),
}


def project(folder):
    write_project(folder)
    path = folder / "my-map.tmx"
    bunker = '<objectgroup><object id="999" template="templates/bunker.tx" x="90" y="90"/></objectgroup></map>'
    path.write_text(path.read_text().replace("</map>", bunker))
    return path


def seen(path):
    map = load_map(path)
    assert (map.warnings, map.field.terrain[-1].armour) == ((), 14)
    return map.field, pygame.image.tobytes(draw_scenery(map, 0.4), "RGBA")


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return seen(project(tmp_path_factory.mktemp("usual")))


@pytest.mark.parametrize("change", CHANGES)
def test_the_way_that_files_are_written_changes_nothing(tmp_path, usual, change):
    path = project(tmp_path)
    for file in (file for file in tmp_path.rglob("*") if file.suffix in TEXT):
        file.write_bytes(CHANGES[change](file.read_text()).encode())
    assert seen(path) == usual


def test_spaces_and_accents_in_paths_change_nothing(tmp_path, usual):
    path = project(tmp_path / "Új térképek [1]")
    tiles = (path.parent / "tiles").rename(path.parent / "mes tuiles à 100%")
    (tiles / "brushes.png").rename(tiles / "кисти #2.png")
    for file, old, new in ((path, "tiles/", f"{tiles.name}/"), (tiles / "brushes.tsx", "brushes.png", "кисти #2.png")):
        file.write_bytes(file.read_text().replace(old, new).encode())
    assert seen(path.rename(path.with_name("csata tér.tmx"))) == usual
