import shutil

import pygame

from game.cli.main import main
from game.files.bundled import bundled


def test_it_replaces_the_picture_and_leaves_nothing_else(tmp_path):
    picture = tmp_path / "table.png"
    picture.write_text("old")
    assert main(["render", "steading", "-o", str(picture)]) == 0
    assert pygame.image.load(picture).size == (2160, 1620)
    assert list(tmp_path.iterdir()) == [picture]


def test_plain_is_the_maps_own_art_at_its_own_size(tmp_path):
    assert main(["render", "steading", "--plain", "-o", str(tmp_path / "plain.png")]) == 0
    picture = pygame.image.load(tmp_path / "plain.png")
    assert picture.size == (32 * 45, 24 * 45)
    assert picture.get_at((720, 540)).a > 200
    assert picture.get_at((1400, 20)).a == 0


def test_a_place_that_cannot_be_written_is_explained(tmp_path, capsys):
    assert main(["render", "steading", "--plain", "-o", str(tmp_path / "missing" / "plain.png")]) == 1
    assert "cannot be written" in capsys.readouterr().err
    assert main(["render", "steading", "--plain", "-o", str(tmp_path)]) == 1
    assert "a folder" in capsys.readouterr().err


def test_it_never_writes_over_the_map_or_its_tiles(tmp_path):
    maps = shutil.copytree(bundled("maps"), tmp_path / "maps")
    for source in (maps / "steading.tmx", maps / "tiles" / "brushes.png"):
        before = source.read_bytes()
        assert main(["render", str(maps / "steading.tmx"), "-o", str(source)]) == 1
        assert source.read_bytes() == before


def test_a_png_is_not_written_under_the_name_of_another_format(tmp_path, capsys):
    assert main(["render", "steading", "-o", str(tmp_path / "table.jpg")]) == 1
    assert "ends in .png" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
