import pygame
import pytest

from game.model import decisions as ask
from game.model import events as ev
from game.model.events import KindOfTest, MoveKind
from game.model.orders import Aim
from game.model.units import BodyPart, Face
from game.ui.panels.cards import fight_card
from tests.support.builders import CARBINE, Table, regiment, squad
from tests.ui.scripted_player import setup_of
from tests.ui.window_driver import text_of

FAR = squad(3, (900, 650))


def halberdiers_against(attackers, **dice):
    """Thirty in six ranks of five, facing up the table, with the middle of their front at (500, 400)."""
    table = Table(attackers, regiment(30, (500, 400), facing=0), phase="charge")
    return table.force(charge=[6, 6], hit=[1] * 60, **dice)


def card(driver):
    report = driver.game.match.queue.report
    sums = [(line.name, *line.values) for line in fight_card.score_lines(report)]
    return sums, "\n".join(text_of(rows[:-1]) for rows in fight_card.break_tests(report))


def test_one_drag_places_a_regiment_and_sets_its_facing(sit):
    table = Table(regiment(10, (300, 200)), FAR, phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    driver.drag(driver.pixel((310, 245)), driver.pixel((360, 332)))
    assert table.unit(0).block.facing == pytest.approx(150, abs=2)
    assert table.unit(0).block.at == pytest.approx((310, 245), abs=3)


def test_a_drag_that_is_cut_short_moves_nothing(sit):
    table = Table(regiment(10, (300, 200)), FAR, phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    driver.hover(start := driver.pixel((310, 245)))
    driver.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    driver.hover(end := driver.pixel((360, 332)))
    driver.click(end, pygame.BUTTON_RIGHT)
    driver.post(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
    driver.settle()
    assert not table.all(ev.Moved)


def test_a_handle_changes_the_frontage_and_keeps_the_centre(sit):
    table = Table(regiment(20, (300, 200)), FAR, phase="movement")
    driver, centre = sit(table), table.unit(0).centre
    driver.click(driver.on(0))
    driver.drag(driver.pixel((337.5, 200)), driver.pixel((375, 200)))
    assert "Reform: 10 wide, 2 counting ranks" in driver.note
    driver.press("Narrower")
    driver.press("Confirm move")
    assert table.first(ev.Moved).kind is MoveKind.REFORM
    assert (table.unit(0).block.files, table.unit(0).centre) == (9, pytest.approx(centre))


def test_a_flank_charge_disrupts_and_the_card_says_so(sit):
    table = halberdiers_against(regiment(10, (400, 445), facing=90, I=5), leadership=[3, 3])
    driver = sit(table)
    driver.hover(driver.on(1))
    assert "Charge orange0 in the flank" in driver.note
    assert "+1 for the flank, and it is Disrupted" in driver.note
    driver.click(driver.on(1))
    assert table.first(ev.SideAttacked).faces == ((0, Face.FLANK),)
    sums, tests = card(driver)
    assert sums == [("Kills", 0, 0), ("Ranks", 1, 0), ("Flank", 1, 0), ("Score", 2, 0)]
    assert "5 or less" in tests
    assert "Disrupted, so not Steadfast despite 6 ranks against 2" in tests
    assert not table.first(ev.Tested, trial=KindOfTest.BREAK).passed
    assert isinstance(table.decision, ask.Pursuit)


def test_a_steadfast_break_test_is_explained(sit):
    table = Table(regiment(7, (500, 340), I=5, A=2), regiment(36, (500, 400), facing=0), phase="charge")
    table.force(charge=[6, 6], hit=[6] * 6 + [1] * 60, wound=[6] * 6, leadership=[3, 4])
    driver = sit(table)
    driver.click(driver.on(1))
    sums, tests = card(driver)
    assert sums[-1] == ("Score", 6, 3)
    assert "7 or less (58%)" in tests
    assert "Steadfast: 6 ranks against 1" in tests
    assert table.first(ev.Tested, trial=KindOfTest.BREAK).passed


def test_a_combat_reform_turns_a_regiment_to_its_attackers(sit):
    table = halberdiers_against(squad(3, (400, 420), step=(0, 20)), leadership=[1, 1])
    driver = sit(table)
    driver.click(driver.on(1))
    assert table.decision == ask.CombatReform(1, 1, None)
    assert "flanked" in driver.prompt
    driver.press("Option 2")
    chosen = driver.game.tool.ghost.block
    driver.press("Reform")
    assert table.first(ev.Moved, kind=MoveKind.COMBAT_REFORM).block == chosen
    assert chosen.facing == pytest.approx(270, abs=45)
    assert not table.unit(1).sides_attacked


def test_a_combat_reform_can_be_a_habit(sit):
    table = halberdiers_against(squad(3, (400, 420), step=(0, 20)), leadership=[1, 1])
    driver = sit(table)
    driver.press("Menu")
    driver.press("Reactions of: 1")
    driver.press("Side 2 combat reform: always")
    driver.press("Resume")
    driver.click(driver.on(1))
    assert table.first(ev.Moved, kind=MoveKind.COMBAT_REFORM).unit == 1


def test_a_reform_that_gains_nothing_is_not_asked(sit):
    table = Table(regiment(20, (500, 340)), regiment(20, (500, 400), facing=0), phase="charge")
    driver = sit(table.force(charge=[6, 6], hit=[1] * 60))
    driver.click(driver.on(1))
    assert table.first(ev.FightScored).loser is None
    assert not isinstance(table.decision, ask.CombatReform)


def test_a_rallied_regiment_forms_up_as_it_is_dragged(sit):
    table = Table(regiment(10, (300, 200)).that(fleeing=True), FAR, phase="rally").force(leadership=[1, 1])
    driver = sit(table)
    x, y = table.unit(0).centre
    driver.drag(driver.pixel((x + 100, y + 40)), driver.pixel((x + 150, y)))
    driver.press("Wider")
    driver.press("Form up")
    assert (table.unit(0).block.facing, table.unit(0).block.files) == (pytest.approx(90, abs=1), 6)


def test_a_click_on_the_figure_aims_a_shot(sit):
    table = Table(squad(1, (300, 200), BS=3, weapons=(CARBINE,)), squad(2, (300, 420)), phase="shooting", skirmish=True)
    driver = sit(table.force(hit=[6], wound=[6]))
    driver.press("Aim")
    driver.click(driver.pixel((320, 420)))
    assert "Head: cannot" in driver.prompt
    # A wound to the body slays a model of 1 W: 1/6 × 1/2.
    assert "Body: hit 6+, slays 8%" in driver.prompt
    assert "Left leg: hit 5+\n" in driver.prompt
    figure = driver.buttons()["Body figure"].rect
    driver.click((figure.left + int(0.6 * figure.width), figure.top + int(0.85 * figure.height)))
    driver.press("Stay standing")
    assert table.first(ev.OpenedFire).aim == Aim(1, BodyPart.LEFT_LEG)
    assert table.unit(1).model(1).injuries.hit == (BodyPart.LEFT_LEG,)


def test_one_drag_deploys_a_regiment_with_its_facing_and_frontage(driver):
    driver.open(setup_of("heath"))
    decision = driver.engine.decision
    unit = next(driver.battle.units[id] for id in decision.units if driver.battle.units[id].entry.files)
    x, y = driver.battle.field.zones[unit.side].shape.centroid.coords[0]
    driver.press(f"Unit {unit.id}")
    driver.press("Wider")
    driver.drag(driver.pixel((x, y)), driver.pixel((x + 200, y)))
    block = driver.battle.units[unit.id].block
    assert (block.facing, block.files) == (pytest.approx(90, abs=1), unit.entry.files + 1)


def test_shift_holds_a_deploying_ghost_still_for_its_handles(driver):
    driver.open(setup_of("heath"))
    unit = next(unit for id in driver.engine.decision.units if (unit := driver.battle.units[id]).entry.files)
    driver.press(f"Unit {unit.id}")
    driver.hover(middle := driver.pixel(driver.battle.field.zones[unit.side].shape.centroid.coords[0]))
    driver.hold(pygame.KSCAN_LSHIFT)
    left, right = map(pygame.Vector2, driver.game.tool._ghost.block.outline.corners[:2])
    driver.hover(driver.pixel(right))
    driver.drag(driver.pixel(right), driver.pixel(right + (right - left) / unit.entry.files))
    assert not driver.battle.standing()
    driver.release(pygame.KSCAN_LSHIFT)
    driver.click(middle)
    assert driver.battle.units[unit.id].block.files == unit.entry.files + 2


def aimed_at_the_odd_one(sit, own, others):
    target = squad(1, (300, 420), key="odd", Sv=own) + squad(2, (320, 420), Sv=others)
    table = Table(squad(1, (300, 200), BS=5, weapons=(CARBINE,)), target, phase="shooting", skirmish=True)
    driver = sit(table)
    driver.press("Aim")
    driver.click(driver.pixel((300, 420)))
    driver.press("Aim body")
    return table, driver


def test_the_card_of_an_aimed_shot_has_the_save_of_the_model_that_is_aimed_at(sit):
    _, driver = aimed_at_the_odd_one(sit, own=None, others=3)
    assert ", no save" in driver.prompt
    assert "Standing: no save" in driver.prompt


def test_going_to_ground_is_not_asked_if_it_would_not_help_the_model_that_is_aimed_at(sit):
    table, _ = aimed_at_the_odd_one(sit, own=3, others=None)
    assert table.all(ev.HitRolled)
