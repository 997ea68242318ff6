"""What differs between systems, keyboards and screens. The system's side is played by posted events and patches."""

import os

import pygame
import pytest

from game.ui.widgets.theme import BODY, TEXT, render_text
from tests.support.builders import Table, squad
from tests.ui.form_input import drop, fill, hotspot, keystroke, write_user_file
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def builder(driver):
    driver.press("Army builder")
    driver.press("Choose march-skirmish")
    return driver


@pytest.mark.parametrize("desktop", [(1024, 768), (1280, 720), (1366, 768), (1920, 1080)])
def test_the_window_fits_the_desktop_with_its_title_bar(tmp_path, monkeypatch, desktop):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    driver = WindowDriver(tmp_path, size=None)
    frame = driver.window.frame
    assert frame.minimum_size[0] <= frame.size[0] <= desktop[0]
    assert frame.minimum_size[1] <= frame.size[1] <= desktop[1] - 64
    driver.press("Set up a battle")
    assert all(frame.get_surface().get_rect().contains(button.rect) for button in driver.buttons().values())
    driver.close()


@pytest.mark.parametrize(
    ("dragged_to", "desktop", "opens_at"),
    [
        (None, (1400, 900), (1280, 750)),
        (None, (1920, 1080), (1600, 900)),
        ((1500, 800), (1920, 1080), (1500, 800)),
        ((2400, 1300), (1920, 1080), (1920, 1008)),
        ((300, 200), (1920, 1080), (1280, 720)),
    ],
)
def test_the_window_opens_at_its_last_size_as_far_as_that_fits(tmp_path, monkeypatch, dragged_to, desktop, opens_at):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    if dragged_to:
        driver = WindowDriver(tmp_path)
        driver.post(pygame.WINDOWRESIZED, x=dragged_to[0], y=dragged_to[1])
        driver.key(pygame.KSCAN_F11)
        driver.post(pygame.WINDOWRESIZED, x=3000, y=2000)
        driver.key(pygame.KSCAN_F11)
        driver.close()
    driver = WindowDriver(tmp_path, size=None)
    assert driver.window.frame.size == opens_at
    driver.close()


def test_the_system_is_asked_for_real_pixels_and_may_rest_the_screen(driver):
    assert os.environ["SDL_WINDOWS_DPI_AWARENESS"] == "permonitorv2"
    assert pygame.display.get_allow_screensaver()


def test_the_input_method_is_on_only_where_there_is_something_to_type(driver, monkeypatch):
    asked = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: asked.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: asked.append("off"))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", asked.append)
    driver.press("Set up a battle")
    assert asked == ["on"]
    driver.click(hotspot(driver, "Seed").center)
    assert asked[-1] == hotspot(driver, "Seed")
    driver.press("Back")
    assert asked[-1] == "off"


def test_keys_repeat_only_while_a_field_in_view_has_the_caret(builder):
    fill(builder, "Army name", "Wolves")
    assert pygame.key.get_repeat() != (0, 0)
    builder.key(pygame.KSCAN_F1)
    assert pygame.key.get_repeat() == (0, 0)
    builder.key(pygame.KSCAN_ESCAPE)
    assert pygame.key.get_repeat() != (0, 0)


def test_shift_counts_although_a_field_had_the_caret(builder):
    builder.press("Recruit archer")
    fill(builder, "Unit name", "Bows")
    builder.hold(pygame.KSCAN_LSHIFT)
    builder.press("More archer")
    assert len(builder.screen.draft.unit.models) == 1 + 5


def test_alt_and_space_does_not_end_the_phase(sit):
    driver = sit(Table(squad(1, (300, 200)), squad(1, (300, 650)), phase="movement"))
    before = driver.battle
    driver.hold(pygame.KSCAN_LALT)
    for _ in range(2):
        driver.key(pygame.KSCAN_SPACE)
    assert driver.battle == before
    driver.release(pygame.KSCAN_LALT)
    for _ in range(2):
        driver.key(pygame.KSCAN_SPACE)
    assert driver.battle != before


@pytest.mark.parametrize("mod", [pygame.KMOD_LCTRL, pygame.KMOD_LGUI])
def test_select_all_goes_by_the_letter_on_a_french_keyboard(builder, mod):
    builder.click(hotspot(builder, "Army name").center)
    builder.post(pygame.KEYDOWN, scancode=pygame.KSCAN_Q, key=pygame.K_a, mod=mod)
    builder.release(pygame.KSCAN_Q)
    builder.type("Loups")
    assert builder.screen.draft.army.name == "Loups"


def test_a_clipboard_that_is_busy_loses_nothing(builder, monkeypatch):
    def busy(*_):
        raise pygame.error("Couldn't open clipboard")

    monkeypatch.setattr(pygame.scrap, "put_text", busy)
    monkeypatch.setattr(pygame.scrap, "get_text", busy)
    fill(builder, "Army name", "Wolves")
    for key in (pygame.KSCAN_A, pygame.KSCAN_X, pygame.KSCAN_V):
        keystroke(builder, key, pygame.KMOD_LCTRL)
    assert builder.screen.draft.army.name == "Wolves"


@pytest.mark.parametrize("text", ["\ufe0f", "\u034f", "\U000e0100"], ids=ascii)
def test_text_with_no_width_can_be_typed_and_drawn(builder, text):
    fill(builder, "Army name", text)
    assert (builder.screen.draft.army.name, render_text(text, BODY, TEXT, 1).width) == (text, 0)


def test_an_army_dragged_in_from_outside_goes_to_the_side_under_the_pointer(driver, tmp_path, monkeypatch):
    driver.press("Set up a battle")
    on_the_desktop = pygame.Vector2(hotspot(driver, "Armies 2").center) + driver.window.frame.position
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda desktop: tuple(map(int, on_the_desktop)))
    driver.post(pygame.WINDOWLEAVE)
    army = 'name = "Few"\nextends = "watch"\n[units.few]\nmodels = { trooper = 2 }'
    drop(driver, write_user_file(tmp_path, "few.toml", army))
    driver.press("Start the battle")
    assert driver.battle.armies[1].name == "Few"


def test_a_notch_of_the_wheel_is_not_also_a_click(driver):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        for button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
            driver.post(kind, pos=(10, 10), button=button)
    driver.settle()
    assert driver.window.presses == 0


@pytest.mark.parametrize("size", [(1, 1), (50, 30), (2000, 40), (40, 900), (321, 181)])
@pytest.mark.parametrize("button", ["Quick battle", "Set up a battle", "Rules", "Learn to play"])
def test_a_window_that_is_forced_to_be_tiny_goes_on_working(driver, button, size):
    driver.press(button)
    screen, names = driver.screen, set(driver.buttons())
    driver.window.frame.minimum_size = 1, 1
    driver.resize(size)
    assert driver.window.frame.get_surface().size == size
    driver.wheel((0, 0), 1)
    driver.resize((1280, 720))
    assert (driver.screen, set(driver.buttons())) == (screen, names)
