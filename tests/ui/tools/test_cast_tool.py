import pygame
import pytest
from msgspec.structs import replace

from game.files.settings import AnimationSpeed
from game.model import events as ev
from game.model.decisions import ExtraMove, UsePowers
from game.model.powers import PowerArt
from game.model.units import TurnFlag
from game.ui.animation.event_sounds import sound_for
from game.ui.sound_synthesis import recipes
from game.ui.table.status_icons import status_icons
from tests.support.builders import CARBINE, Table, squad
from tests.support.powers import bolt, cast, caster, power

WARD = power("ward", stats={"T": 1}, grants=["stubborn"])
FIRED = (TurnFlag.FIRED,)


def position(*powers, phase="shooting", flags=()):
    blue = [caster((300, 200), *powers).that(turn_flags=flags), squad(5, (400, 200), weapons=[CARBINE])]
    return Table(blue, [squad(3, (300, 400), Sv=4), squad(5, (800, 600))], phase=phase)


def test_a_spell_is_chosen_aimed_and_cast_by_mouse(sit):
    table = position(WARD, bolt()).force(cast=[3, 4], wound=[3, 3, 1], save=[1, 6])
    driver = sit(table)
    driver.press("powers")
    driver.press("Power spell")
    driver.hover(driver.on(3))
    assert "out of range" in driver.note
    driver.hover(driver.on(2))
    assert "Cast on 7+ with two dice: 58%" in driver.note and "Double 1: wizard loses 1 W: 3%" in driver.note
    assert "Models lost: 1.0 on average" in driver.note
    driver.click(driver.on(2))
    assert len(table.unit(2).models) == 2
    assert not {"powers", "Power spell"} & {spot.id for spot in driver.window.painter.hotspots}


def test_a_lasting_power_shows_on_its_card_and_then_on_the_tag(sit):
    table = position(WARD, phase="movement").force(cast=[6, 6])
    driver = sit(table)
    driver.click(driver.on(0))
    driver.key(pygame.KSCAN_1)
    driver.hover(driver.on(1))
    assert "T: 3 becomes 4" in driver.note and "Stubborn" in driver.note
    driver.click(driver.on(1))
    assert [icon.name for icon in status_icons(table.battle, table.unit(1))] == ["power ward"]


def test_a_refused_target_keeps_the_power_in_hand_and_escape_puts_it_away(sit):
    driver = sit(position(WARD, phase="movement"))
    driver.press("powers")
    driver.press("Power ward")
    driver.click(driver.on(2))
    assert driver.game.selection.refusal_text and driver.game.selection.power
    driver.key(pygame.KSCAN_ESCAPE)
    driver.click(driver.pixel((300, 250)))
    assert driver.battle.units[0].centre == pytest.approx((300, 250), abs=2)


def test_an_order_gives_an_extra_move(sit):
    table = position(power(cast=None, move=45.0)).force(leadership=[1, 2])
    driver = sit(table)
    driver.press("powers")
    driver.press("Power spell")
    driver.click(driver.on(1))
    assert isinstance(table.decision, ExtraMove)
    driver.click(driver.pixel((440, 225)))
    assert table.unit(1).centre == pytest.approx((440, 225), abs=8)


def test_the_shooting_phase_waits_for_a_power_and_one_key_ends_it(sit):
    table = position(WARD, flags=FIRED)
    driver = sit(table)
    driver.key(pygame.KSCAN_SPACE)
    assert "2 units can still act" in driver.prompt
    driver.press("Not yet")
    driver.press("Unit 1")
    driver.click(driver.on(2))
    if not isinstance(table.decision, UsePowers):
        driver.press("Stay standing")
    assert isinstance(table.decision, UsePowers) and "Power ward" in driver.buttons()
    driver.key(pygame.KSCAN_SPACE)
    assert (table.battle.side, table.battle.phase) != (0, "shooting")


def test_every_power_of_a_long_list_can_be_reached(sit):
    driver = sit(position(*(replace(WARD, key=f"ward{number}") for number in range(7))))
    driver.press("powers")
    for number in (3, 5, 6):
        driver.press(f"Power ward{number}")
    assert driver.game.selection.power.power.key == "ward6"


def test_each_art_has_its_own_picture_and_sound(sit):
    arts = [replace(WARD, key=art, art=art) for art in PowerArt]
    table = Table(
        [*(caster((200 + 20 * n, 150), each) for n, each in enumerate(arts)), squad(5, (260, 250), T=1)],
        squad(5, (800, 600)),
        phase="movement",
    )
    driver = sit(table.force(cast=[6] * 16))
    driver.window.settings.speed = AnimationSpeed.NORMAL
    queue, pictures, sounds = driver.game.match.queue, set(), set()
    for unit, art in enumerate(PowerArt):
        driver.game.selection.give(cast(8, art, unit))
        while queue.playing:
            event, share = queue.playing[0], queue.share
            if isinstance(event, ev.PowerWorked) and share > 0.5:
                sounds.add(sound_for(event, queue.battle, ()))
                canvas, blank = driver.game.table.canvas, pygame.Surface((1280, 720))
                canvas.begin(blank)
                queue.playing[1].draw(canvas, 0.6)
                pictures.add(pygame.image.tobytes(blank, "RGB"))
            driver.window.step(0.25)
    assert len(sounds) == len(PowerArt) and sounds <= set(recipes())
    assert len(pictures) == len(PowerArt) and all(map(any, pictures))
