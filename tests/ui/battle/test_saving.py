import errno
import io
import os
import random
import sys
import threading
import zipfile
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.saves.save_file import read_save, write_save
from game.files.saves.save_folder import saves_in
from game.model import decisions as ask
from game.players import registry
from game.rules.engine import Engine
from game.ui.animation.queue import AnimationQueue
from game.ui.art.saved_map import scenery_png
from game.ui.autosave import WindowAutosaver
from game.ui.graphics.png import png_of
from game.ui.menus.load_battle import LoadScreen
from tests.conftest import FULL
from tests.files.saves.test_released_saves import RELEASED
from tests.support.builders import CARBINE, Table, squad
from tests.ui.sample_battles import finished, leave, place_a_unit, press_with_ctrl, saves, skirmish


def shown(queue):
    return queue.battle, queue.log, queue.fallen


def two_moves(driver):
    for unit, to in ((0, (300, 260)), (1, (600, 260))):
        driver.click(driver.on(unit))
        driver.click(driver.pixel(to))


def marchers():
    return Table(
        [squad(3, (300, 200)), squad(3, (600, 200)), squad(1, (900, 200))], squad(3, (300, 650)), phase="movement"
    )


def test_undo_and_redo_give_back_the_battle_and_the_log(sit):
    driver = sit(marchers())
    before = driver.battle, list(driver.game.match.queue.log)
    assert "Undo" not in driver.buttons()
    two_moves(driver)
    after = driver.engine.record()
    assert len(after.orders) == 2
    driver.press("Undo")
    press_with_ctrl(driver, pygame.KSCAN_Z)
    assert shown(driver.game.match.queue)[:2] == before
    assert driver.game.tool.battle == before[0]
    press_with_ctrl(driver, pygame.KSCAN_Y)
    press_with_ctrl(driver, pygame.KSCAN_Z, pygame.KSCAN_LSHIFT)
    assert driver.engine.record() == after
    assert shown(driver.game.match.queue) == shown(AnimationQueue(driver.engine.opening, after.events))
    assert "Redo" not in driver.buttons()


def test_a_die_cannot_be_undone(sit):
    shooters = [squad(5, (300, 200), weapons=(CARBINE,)), squad(5, (600, 200), weapons=(CARBINE,))]
    driver = sit(Table(shooters, squad(9, (300, 500), Sv=4), phase="shooting"))
    driver.click(driver.on(0))
    driver.click(driver.on(2))
    record = driver.engine.record()
    press_with_ctrl(driver, pygame.KSCAN_Z)
    assert record.orders
    assert driver.engine.record() == record


def test_undo_stops_at_the_other_persons_choice(driver):
    driver.open(skirmish())
    place_a_unit(driver)
    first = driver.engine.last_side
    while driver.engine.last_side == first:
        kept = driver.engine.record()
        place_a_unit(driver)
    for _ in range(3):
        press_with_ctrl(driver, pygame.KSCAN_Z)
    assert driver.engine.record() == kept


def test_undo_while_the_computer_thinks_drops_its_thought(driver, monkeypatch):
    gate, usual = threading.Event(), registry.COMPUTERS["normal"].decide
    driver.open(skirmish(("human", "normal")))
    before = driver.engine.record()
    monkeypatch.setattr(registry.COMPUTERS["normal"], "decide", lambda *given: gate.wait(30) and usual(*given))
    place_a_unit(driver, settle=False)
    assert driver.game.match.thinking
    driver.click(driver.buttons()["Undo"].rect.center, settle=False)
    gate.set()
    driver.settle()
    assert driver.engine.record() == before
    driver.press("Redo")
    assert [pause.side for pause in driver.engine.record().pauses[len(before.orders) :]] == [0, 1, 0]


def test_continue_goes_on_in_the_same_file_and_a_new_battle_has_its_own(driver):
    assert "Continue" not in driver.buttons()
    driver.open(skirmish())
    place_a_unit(driver)
    record = driver.engine.record()
    leave(driver)
    driver.press("Continue")
    assert driver.engine.record() == record
    place_a_unit(driver)
    (first,) = saves(driver)
    assert read_save(first).record == driver.engine.record()
    kept = first.read_bytes()
    leave(driver)
    driver.open(skirmish())
    place_a_unit(driver)
    assert len(saves(driver)) == 2
    assert first.read_bytes() == kept


def test_undoing_past_where_a_save_was_opened_leaves_it_whole(driver):
    driver.open(skirmish())
    place_a_unit(driver)
    leave(driver)
    driver.press("Continue")
    driver.press("Undo")
    assert [len(read_save(path).record.orders) for path in saves(driver)] == [0, 1]


def test_a_save_in_the_middle_of_a_reaction_comes_back_to_its_prompt(driver, tmp_path):
    save = finished()
    pause = next(
        at
        for at, pause in enumerate(save.record.pauses)
        if pause.step.orders < at
        and pause.at.dice
        and isinstance(Engine.resume(save.record.up_to(at)).decision, ask.Overwatch)
    )
    header = replace(save.header, players=("human", "human"), result=None)
    write_save(
        foreign := tmp_path / "autosave-of-a-friend.steadfast",
        replace(save, header=header, record=save.record.up_to(pause)),
    )
    theirs = foreign.read_bytes()
    driver.press("Saved battles")
    driver.post(pygame.DROPFILE, file=str(foreign))
    driver.settle()
    driver.press("Play on")
    prompt = driver.prompt
    press_with_ctrl(driver, pygame.KSCAN_S)
    (copy,) = saves(driver)
    assert copy.name in driver.window.notices.news
    driver.key(pygame.KSCAN_1)
    straight_on = driver.engine.record()
    leave(driver)
    driver.press("Saved battles")
    driver.press("Save 2")
    driver.press("Play on")
    assert prompt and driver.prompt == prompt
    driver.key(pygame.KSCAN_1)
    assert driver.engine.record() == straight_on
    assert len(saves(driver)) == 3
    assert (foreign.read_bytes(), len(read_save(copy).record.orders)) == (theirs, pause)


def test_a_full_disk_says_so_and_harms_nothing(driver, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    driver.open(skirmish())
    place_a_unit(driver)
    (path,) = saves(driver)
    kept = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        place_a_unit(driver)
        saves(driver)
    assert "disk has room" in driver.window.notices.warnings["autosave"]
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], kept)
    driver.post(pygame.QUIT)
    driver.settle()
    driver.press("Keep playing")
    driver.press("Dismiss autosave")
    place_a_unit(driver)
    assert len(read_save(saves(driver)[0]).record.orders) == 3
    assert not driver.window.notices.warnings
    driver.post(pygame.QUIT)
    driver.settle()
    assert not driver.window.screens


def test_a_save_never_runs_the_bot_that_it_names(driver, tmp_path):
    (bot := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    save, folder = finished(), driver.window.save_store.folder
    header = replace(save.header, players=("human", f"{bot}:Bot"), result=None)
    folder.mkdir()
    write_save(
        path := folder / "autosave-2026-01-01-120000.steadfast",
        replace(save, header=header, record=save.record.up_to(0)),
    )
    driver.press("Saved battles")
    driver.press("Play on")
    assert "never runs a bot" in driver.window.notices.warnings["players"]
    driver.press("Arrange for me")
    assert driver.game.match.setup.players == ("human", "normal")
    assert len(saves(driver)) == 2
    assert read_save(path).header == replace(header, players=("human", "bot.py:Bot"))
    assert not (tmp_path / "ran").exists()


def test_the_load_screen_reads_one_page_of_hundreds_and_deletes_only_after_asking(driver):
    folder = driver.window.save_store.folder
    folder.mkdir()
    write_save(first := folder / "0.steadfast", finished())
    for number in range(1, 300):
        os.link(first, folder / f"{number}.steadfast")
    (damaged := folder / "cut <b>é.steadfast").write_bytes(first.read_bytes()[:500])
    os.utime(first, (1, 1))
    driver.press("Saved battles")
    screen = driver.screen
    assert (len(screen.paths), len(screen.cards)) == (301, 8)
    assert "cut off or damaged" in screen.cards[damaged].error_text
    assert not {"Replay", "Play on"} & set(driver.buttons())
    driver.press("Delete")
    driver.key(pygame.KSCAN_ESCAPE)
    assert damaged.exists()
    driver.press("Delete")
    driver.press("Delete it")
    assert isinstance(driver.screen, LoadScreen)
    assert len(saves_in(folder)) == 300
    driver.wheel((600, 300), -100)
    assert "Save 300" in driver.buttons()


def test_keep_turns_the_autosave_of_a_finished_battle_into_a_save(driver):
    folder = driver.window.save_store.folder
    folder.mkdir()
    write_save(folder / "autosave-2026-01-01-120000.steadfast", finished())
    write_save(taken := folder / "saved-2026-01-01-120000.steadfast", finished())
    os.utime(taken, (10**9, 10**9))
    driver.press("Saved battles")
    driver.press("Keep")
    assert [path.stem for path in saves(driver)] == ["saved-2026-01-01-120000-2", taken.stem]
    assert "Keep" not in driver.buttons() and "Replay" in driver.buttons()


def test_a_save_keeps_its_picture_and_the_maps_art_and_renders_them(driver, tmp_path):
    driver.open(skirmish())
    driver.press("Arrange for me")
    place_a_unit(driver)
    (path,) = saves(driver)
    with zipfile.ZipFile(path) as archive:
        assert {"picture.png", "scenery.png"} < set(archive.namelist())
    assert main(["render", str(path), "-o", str(tmp_path / "table.png")]) == 0
    write_save(empty := tmp_path / "empty.steadfast", replace(read_save(path), record=read_save(path).record.up_to(0)))
    assert main(["render", str(empty), "-o", str(tmp_path / "empty.png")]) == 0
    with_models, without = (pygame.image.load(tmp_path / name) for name in ("table.png", "empty.png"))
    scale = with_models.width / driver.battle.field.size[0]
    x, y = (round(scale * metres) for metres in driver.battle.standing()[0].models[0].at)
    assert with_models.get_at((x, y)) != without.get_at((x, y))
    assert main(["render", str(path), "-o", str(path)]) == 1


@pytest.mark.parametrize("option", [["--watch"], ["--seed", "0"]])
def test_a_save_takes_no_options_of_a_new_battle(option, capsys):
    assert main(["play", "any.steadfast", *option]) == 2
    assert "only --players" in capsys.readouterr().err


@pytest.mark.parametrize("size", [(1, 1), (7, 70)])
def test_a_png_reads_back_exactly(size):
    pixels = random.Random(1).randbytes(4 * size[0] * size[1])
    loaded = pygame.image.load(io.BytesIO(png_of(pygame.image.frombytes(pixels, size, "RGBA"))))
    assert (loaded.size, pygame.image.tobytes(loaded, "RGBA")) == (size, pixels)


def test_a_copy_and_continue_leave_one_battle_and_the_copy(driver):
    driver.open(skirmish())
    place_a_unit(driver)
    press_with_ctrl(driver, pygame.KSCAN_S)
    copy, autosave = sorted(saves(driver), reverse=True)
    os.utime(autosave, (10**9, 10**9))
    leave(driver)
    driver.press("Continue")
    place_a_unit(driver)
    assert {path: len(read_save(path).record.orders) for path in saves(driver)} == {copy: 1, autosave: 2}
    assert read_save(copy).header.copy_of == autosave.name


def test_a_battle_from_older_rules_says_so_and_goes_on(driver):
    driver.post(pygame.DROPFILE, file=str(RELEASED / "format-1-overwatch.steadfast"))
    driver.settle()
    assert "The rules have changed" in driver.window.notices.warnings["rules"]
    assert driver.engine.record().rules == 1
    for button in ("menu", "concede", "yes 1"):
        driver.press(button)
    driver.settle()
    assert not driver.window.notices.warnings


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the system count the bytes written")
def test_each_order_of_a_battle_in_town_writes_under_100_kb(driver):
    def written():
        return int(Path("/proc/self/io").read_text().split()[3])

    town, armies = load_map("town"), (load_army("watch-large"), load_army("horde-large"))
    engine, players = Engine.start(town.field, armies, 1), [registry.make_player("normal", 1, side) for side in (0, 1)]
    autosaver, sizes = WindowAutosaver(driver.window, town, None, 0), []
    while (decision := engine.decision) and (FULL or len(sizes) < 20):
        engine.give(players[decision.side].decide(engine.battle, decision))
        before = written()
        autosaver.autosave(engine.record(), engine.battle, ("normal", "normal"))
        driver.window.save_store.flush()
        sizes.append(written() - before)
    print(f"{len(sizes)} orders: {sizes[0]:,} bytes, then at most {max(sizes[1:]):,} and {sum(sizes[1:]):,} in all")
    assert max(sizes[1:]) < 100_000
    (path,) = saves(driver)
    assert read_save(path).record == engine.record() and read_save(path).scenery == scenery_png(town)
