import random

import pygame
import pytest

from game.cli.main import main
from game.files.armies.reader import load_army
from game.ui.battle.result import ResultScreen
from game.ui.menus.builder.screen import ArmyBuilderScreen
from game.ui.menus.main_menu import MainMenu
from tests.conftest import FULL
from tests.ui.form_input import drop, fill, keystroke, write_user_file
from tests.ui.scripted_player import play_until

OWN = """\
# My notes.
Name = "Marsh Patrol"
extends = "watch"

[profiles.Bog_Walker]  # Slow.
WS = 3
BS = 3
S = 3
T = 4
W = 1
I = 2
A = 1
Ld = 7
Sv = "5+"
points = 8

[Units.Front_Line]
MODELS = { Bog_Walker = 6 }  # The best of them.
art = "scout"

[Units.reserve]
models = { trooper = 4 }
"""


@pytest.fixture
def builder(driver):
    driver.press("Army builder")
    driver.press("Choose march-skirmish")
    return driver


def test_an_army_is_built_saved_and_fought_with(builder, tmp_path):
    builder.press("Empty the list")
    builder.press("Remove them")
    fill(builder, "Army name", 'Őrség "Север"')
    fill(builder, "Limit", "9")
    builder.press("Recruit swordsman")
    fill(builder, "Count swordsman", "5")
    builder.press("More swordsman")
    builder.press("Leader: next")
    builder.press("Formation: next")
    builder.press("General")
    fill(builder, "Unit name", "<b>Kékek")
    builder.press("Recruit archer")
    fill(builder, "Count archer", "5")
    builder.press("Copy")
    builder.press("Remove")
    builder.press("Fewer archer")
    builder.press("Fight with it")
    builder.press("Save anyway")

    path = tmp_path / "armies" / "őrség-север-army.toml"
    army = load_army(path)
    line, archers = army.units
    assert (army.name, army.general, line.name, line.files) == ('Őrség "Север"', line.key, "<b>Kékek", 3)
    assert [model.key for model in line.models] == ["champion"] + ["swordsman"] * 6
    assert len(archers.models) == 4
    assert "limit = 9\n" in path.read_text("utf-8")
    assert "models = {champion = 1, swordsman = 6}\n" in path.read_text("utf-8")

    builder.press("Armies 2")
    builder.press("Choose thorn-skirmish")
    for _ in range(4):
        builder.press("Rounds: previous")
    fill(builder, "Seed", "1")
    builder.press("Start the battle")
    assert builder.battle.armies[0] == army
    play_until(builder)
    assert isinstance(builder.screen, ResultScreen)


def test_editing_a_file_changes_only_what_was_edited(driver, tmp_path):
    path = write_user_file(tmp_path, "armies/marsh.toml", OWN)
    driver.press("Army builder")
    driver.press("Choose marsh.toml")
    driver.press("More bog-walker")
    driver.press("Save")
    assert path.read_text() == OWN
    driver.press("Replace")
    assert path.read_text() == OWN.replace("{ Bog_Walker = 6 }", "{bog-walker = 7}")


def test_a_name_that_is_taken_asks_and_can_keep_both(builder, tmp_path):
    taken = write_user_file(tmp_path, "armies/wolves-army.toml", "not even an army")
    fill(builder, "Army name", "Wolves")
    keystroke(builder, pygame.KSCAN_S, pygame.KMOD_LCTRL)
    builder.press("Keep both")
    assert taken.read_text() == "not even an army"
    assert load_army(taken.with_name("wolves-army-2.toml")).name == "Wolves"


@pytest.mark.parametrize("name", ["../../up", "C:\\con", "..."])
def test_a_name_never_becomes_a_path(builder, tmp_path, name):
    fill(builder, "Army name", name)
    builder.press("Save")
    (path,) = tmp_path.rglob("*.toml")
    assert (path.parent, load_army(path).name) == (tmp_path / "armies", name)


def test_leaving_with_unsaved_work_asks(builder, tmp_path):
    fill(builder, "Limit", "1")
    builder.press("Recruit archer")
    builder.post(pygame.QUIT)
    builder.settle()
    builder.press("Cancel")
    drop(builder, write_user_file(tmp_path, "other.toml", OWN))
    builder.press("Cancel")
    builder.key(pygame.KSCAN_ESCAPE)
    builder.press("Save first")
    builder.press("Save anyway")
    assert isinstance(builder.screen, MainMenu)
    assert len(load_army(next((tmp_path / "armies").iterdir())).units) == 5


def test_a_save_that_fails_says_so_and_keeps_the_work(builder, tmp_path):
    write_user_file(tmp_path, "armies", "a file where the folder belongs")
    fill(builder, "Limit", "1")
    builder.press("Recruit archer")
    builder.press("Back")
    builder.press("Save first")
    builder.press("Save anyway")
    assert isinstance(builder.screen, ArmyBuilderScreen)
    assert "cannot be made" in builder.window.notices.warnings["army"]


def test_a_monkey_leaves_only_armies_that_can_be_read(builder, tmp_path):
    fill(builder, "Limit", "999999")
    chance, screen = random.Random(1), builder.screen
    keys = (pygame.KSCAN_TAB, pygame.KSCAN_DOWN, pygame.KSCAN_BACKSPACE, pygame.KSCAN_RETURN, pygame.KSCAN_LEFT)
    for _ in range(2000 if FULL else 120):
        roll = chance.random()
        if roll < 0.7:
            builder.press(chance.choice(sorted(builder.buttons().keys() - {"Back", "Open another", "Fight with it"})))
        elif roll < 0.8:
            builder.type(chance.choice(("é", "Ж", " ", "7", '"')))
        elif roll < 0.95:
            builder.key(chance.choice(keys))
        else:
            builder.wheel((chance.randrange(1280), chance.randrange(720)), chance.choice((-3, 3)))
    assert screen.path
    assert all(load_army(path).units for path in (tmp_path / "armies").iterdir())


def test_a_shortcut_types_no_letter_in_a_russian_layout(builder):
    fill(builder, "Army name", "Север")
    builder.post(pygame.KEYDOWN, scancode=pygame.KSCAN_A, key=0, mod=pygame.KMOD_LCTRL)
    builder.type("ф")
    assert builder.screen.draft.army.name == "Север"


def test_a_field_has_a_caret_a_selection_and_a_clipboard(builder):
    fill(builder, "Army name", "Vörös Гвардия")
    keystroke(builder, pygame.KSCAN_LEFT, pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
    keystroke(builder, pygame.KSCAN_X, pygame.KMOD_LCTRL)
    keystroke(builder, pygame.KSCAN_BACKSPACE)
    keystroke(builder, pygame.KSCAN_HOME)
    keystroke(builder, pygame.KSCAN_V, pygame.KMOD_LCTRL)
    builder.type(" ")
    assert builder.screen.draft.army.name == "Гвардия Vörös"

    field = builder.screen.form.focus.rect
    builder.drag((field.right - 4, field.centery), (field.left + 2, field.centery))
    pygame.scrap.put_text("two\nlines\x07" + "!" * 100)
    keystroke(builder, pygame.KSCAN_V, pygame.KMOD_LCTRL)
    assert builder.screen.draft.army.name == "two lines".ljust(40, "!")


@pytest.mark.parametrize("way", [["Save"], ["Fight with it"], ["Back", "Save first"]], ids=" ".join)
def test_an_army_over_its_limit_is_saved_only_after_asking(builder, tmp_path, capsys, way):
    fill(builder, "Limit", str(load_army("march-skirmish").points - 1))
    for answer in ("Cancel", "Save anyway"):
        for button in way:
            builder.press(button)
        assert not list(tmp_path.rglob("*.toml"))
        builder.press(answer)
    (path,) = tmp_path.rglob("*.toml")
    assert main(["check", str(path)]) == 0
    assert "1 point over its limit" in capsys.readouterr().err


def test_an_army_at_its_limit_is_saved_without_a_word(builder, tmp_path, capsys):
    fill(builder, "Limit", str(load_army("march-skirmish").points))
    builder.press("Save")
    (path,) = tmp_path.rglob("*.toml")
    assert (main(["check", str(path)]), capsys.readouterr().err) == (0, "")
