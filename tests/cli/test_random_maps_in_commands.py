"""The map `random` in each command, and `new-map --random`."""

import json
import re

import pygame
import pytest

from game.bots import new_game
from game.cli.main import main
from game.files.maps.loader import load_map
from game.files.saves.save_file import read_save
from game.files.saves.save_folder import saves_in


def test_new_map_writes_the_map_that_the_seed_names(tmp_path):
    assert main(["new-map", str(tmp_path), "--random", "--seed", "12"]) == 0
    written = load_map(tmp_path / "my-map.tmx")
    assert written.field == load_map("random-12").field == new_game("random", seed=12).battle.field
    assert all(source.is_relative_to(tmp_path) for source in written.sources)


def test_new_map_takes_a_kind_and_a_size(tmp_path):
    assert main(["new-map", str(tmp_path), "--random", "--seed", "2", "--kind", "River", "--skirmish"]) == 0
    assert load_map(tmp_path / "my-map.tmx").field == load_map("random-skirmish-river-2").field


def test_new_map_says_which_seed_it_chose_and_takes_a_landscape(tmp_path, capsys):
    assert main(["new-map", str(tmp_path / "a"), "--random", "--landscape", "Snow"]) == 0
    seed = re.search(r"seed (\d+)", capsys.readouterr().out)[1]
    assert main(["new-map", str(tmp_path / "b"), "--random", "--landscape", "snow", "--seed", seed]) == 0
    assert (tmp_path / "a/my-map.tmx").read_bytes() == (tmp_path / "b/my-map.tmx").read_bytes()
    assert load_map(tmp_path / "a/my-map.tmx").field.landscape == "snow"


@pytest.mark.parametrize("option", [("--seed", "0"), ("--landscape", "ash"), ("--kind", "open"), ("--skirmish",)])
def test_new_map_writes_nothing_if_random_is_left_out(tmp_path, capsys, option):
    assert main(["new-map", str(tmp_path), *option]) == 2
    assert "only with --random" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", [("check",), ("measure", "100,100", "900,650")])
def test_a_command_with_no_battle_takes_the_seed_as_an_option(capsys, command):
    def answer(*map):
        assert main([command[0], map[0], *command[1:], *map[1:], "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert answer("random", "--seed", "9") == answer("random-9") != answer("random")


@pytest.mark.parametrize(("name", "map_seeds"), [("random-skirmish", (7, 8)), ("random-skirmish-3", (3, 3))])
def test_simulate_gives_each_battle_the_map_of_its_seed(tmp_path, name, map_seeds):
    options = "--players", "camp", "camp", "--games", "2", "--seed", "7", "--jobs", "1", "--save", str(tmp_path)
    assert main(["simulate", name, *options]) == 0
    saves = sorted(map(read_save, saves_in(tmp_path)), key=lambda save: save.record.seed)
    assert [save.record.field for save in saves] == [load_map("random-skirmish", seed=seed).field for seed in map_seeds]


def test_render_names_the_picture_after_the_seed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["render", "random-skirmish", "--seed", "4", "--plain"]) == 0
    assert pygame.image.load(tmp_path / "random-skirmish-4-table.png").size == (1440, 1080)
