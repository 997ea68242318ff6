"""Breaking ranks, carrying the hurt, standing under flyers, transports, run-ups and follow-ups, by the mouse."""

import pygame
import pytest

from game.model import events as ev
from game.model.battle import Phase
from game.model.decisions import ExtraMove
from game.model.orders import BreakRanks
from game.model.units import LEGS, Down
from game.ui.panels.cards.unit_card import _notes
from game.ui.table.status_icons import status_icons
from tests.support.builders import Table, regiment, squad, terrain, vehicle
from tests.ui.window_driver import text_of

FAR = squad(3, (900, 650))
SPARE = squad(1, (900, 100))
# A wall across the table, with a gap of 20 m in it at x = 300.
WALL = terrain("impassable", 0, 215, 290, 225), terrain("impassable", 310, 215, 700, 225)


def tip_of(driver, name):
    return next(spot.tip for spot in driver.window.painter.hotspots if name in (spot.id, spot.label))


def card_notes(table, id=0):
    return text_of(_notes(table.battle, table.unit(id)))


def test_a_regiment_breaks_ranks_stays_chosen_and_files_through_a_gap(sit):
    table = Table([regiment(6, (300, 205), files=3), SPARE], FAR, *WALL, phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    assert "snap shots" in tip_of(driver, "Break ranks")
    driver.press("Break ranks")
    assert driver.game.selection.selected == 0
    assert [sign.name for sign in status_icons(table.battle, table.unit(0))] == ["out of ranks"]
    assert "Until it forms up" in card_notes(table)
    assert "Form up" not in driver.buttons() and "in a later one" in tip_of(driver, "Form up")
    driver.hover(goal := driver.pixel((300, 262)))
    assert "Out of ranks" in driver.note
    driver.click(goal)
    assert all(model.at[1] > 225 for model in table.unit(0).models)


def test_breaking_ranks_can_be_undone(sit):
    table = Table([regiment(10, (300, 200)), SPARE], FAR, phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    driver.key(pygame.KSCAN_Q)
    assert table.unit(0).out_of_ranks
    driver.press("Undo")
    assert table.unit(0).block == table.opening.units[0].block


def out_of_ranks():
    table = Table([regiment(12, (300, 200)), SPARE], FAR, phase="movement").give(BreakRanks(0))
    return table.skip_to(Phase.MOVEMENT, round=2)


def test_a_regiment_forms_up_with_the_frontage_and_facing_that_are_set(sit):
    table = out_of_ranks()
    driver, (x, y) = sit(table), table.unit(0).centre
    driver.click(driver.on(0))
    driver.press("Form up")
    driver.press("Wider")
    driver.drag(driver.pixel((x + 100, y + 50)), driver.pixel((x + 300, y)))
    assert "Form up: 6 wide, 2 counting ranks" in driver.note
    driver.press("Confirm move")
    unit = table.unit(0)
    assert (unit.out_of_ranks, unit.block.files, unit.block.facing) == (False, 6, pytest.approx(90, abs=3))
    assert not status_icons(table.battle, unit)


def test_backing_out_of_forming_up_leaves_an_ordinary_move(sit):
    table = out_of_ranks()
    driver = sit(table)
    driver.click(driver.on(0))
    driver.press("Form up")
    driver.key(pygame.KSCAN_ESCAPE)
    driver.click(driver.pixel((300, 240)))
    assert table.unit(0).out_of_ranks and table.first(ev.Moved).kind is ev.MoveKind.MOVE


def test_a_regiment_that_cannot_form_up_says_why(sit):
    table = Table([regiment(10, (300, 200), files=10, move=10), SPARE], FAR, phase="movement").give(BreakRanks(0))
    driver = sit(table.skip_to(Phase.MOVEMENT, round=2))
    driver.click(driver.on(0))
    driver.press("Form up")
    for _ in range(7):
        driver.press("Narrower")
    assert "Confirm move" not in driver.buttons()
    assert "too spread out" in driver.game.tool.instruction()


@pytest.mark.parametrize(
    ("hurt", "note", "move"), [(2, "It carries 2 hurt models", "of 90 m"), (3, "as its slowest model", "of 45 m")]
)
def test_a_regiment_s_card_says_whether_it_carries_its_hurt(sit, hurt, note, move):
    table = Table(regiment(6, (300, 200), files=3), FAR, phase="movement")
    for model in range(hurt):
        table.hurt(0, model, hit=LEGS[:1], down=Down.COLLAPSED if hurt == 2 else None)
    driver = sit(table)
    driver.click(driver.on(0))
    driver.hover(driver.pixel((300, 230)))
    assert note in card_notes(table) and move in driver.note


def test_a_charge_with_no_way_as_wide_as_the_block_says_so(sit):
    blue, orange = [regiment(10, (300, 200)), squad(1, (100, 100))], [squad(1, (300, 300)), squad(1, (100, 160))]
    table = Table(blue, orange, *WALL, phase="charge")
    driver = sit(table)
    driver.click(driver.on(0))
    driver.hover(driver.on(2))
    assert driver.note == "There is no way to orange0 as wide as the block."
    assert "Point at one to see why" in driver.game.tool.instruction()


def test_a_squad_moves_under_a_friendly_flyer_and_both_can_then_be_picked(sit):
    table = Table([squad(1, (300, 200)), vehicle((300, 270), "flyer"), SPARE], FAR, phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    driver.click(driver.pixel((300, 250)))
    assert table.unit(0).centre == pytest.approx((300, 250), abs=2)
    for point, id in (((300, 250), 0), ((300, 270), 1), ((300, 295), 1)):
        driver.click(driver.pixel(point))
        assert driver.game.selection.selected == id
        driver.key(pygame.KSCAN_ESCAPE)


def test_a_model_shows_through_the_flyer_above_it(sit):
    def seen(at):
        driver = sit(Table([squad(1, at), vehicle((300, 270), "flyer")], squad(1, (300, 290)), phase="movement"))
        return driver.picture().subsurface(pygame.Rect(driver.pixel((300, 268)), (0, 0)).inflate(4, 4))

    assert pygame.image.tobytes(seen((300, 268)), "RGB") != pygame.image.tobytes(seen((600, 100)), "RGB")


def test_a_squad_whose_tail_is_too_far_off_cannot_embark_and_is_told_by_how_much(sit):
    strung_out = squad(8, (350, 200), step=(30, 0))
    table = Table([strung_out, vehicle((300, 200), capacity=10)], FAR, phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    driver.click(driver.on(1))
    assert "Every model must be able to move to within 30 m" in driver.note
    assert driver.game.selection.refusal_text.startswith("Too far from blue1 by") and not table.all(ev.Embarked)


def test_getting_out_into_woods_shows_what_the_move_costs(sit):
    units = [squad(1, (0, 0)).that(aboard=1), vehicle((300, 200), capacity=5)]
    table = Table(units, FAR, terrain("woods", 0, 230, 600, 500), phase="movement")
    driver = sit(table)
    driver.press("Unit 0")
    driver.hover(goal := driver.pixel((300, 400)))
    assert "of 90 m from the hull" in driver.note
    driver.click(goal)
    # The hull ends where the woods begin, at y = 230, and each metre in them costs two.
    assert 265 < table.unit(0).centre[1] <= 230 + 45 + 7.5 + 0.01


@pytest.mark.parametrize(("gap", "allowed"), [(20, False), (31, True)])
def test_a_tank_shock_says_how_much_run_up_it_lacks(sit, gap, allowed):
    table = Table(vehicle((300, 200), "tank"), [squad(1, (300, 237.5 + gap)), FAR], phase="movement")
    driver = sit(table)
    driver.click(driver.on(0))
    assert "30 m" in tip_of(driver, "Tank shock")
    driver.press("Tank shock")
    driver.hover(goal := driver.pixel((300, 350)))
    assert ("needs a clear run of 30 m before it hits anything: 10 m more" in driver.note) != allowed
    driver.click(goal)
    assert bool(table.all(ev.ShockDeclared)) == allowed


def test_a_unit_that_wrecks_a_hull_follows_up_with_a_click(sit):
    table = Table(squad(1, (300, 237.5), S=8), [vehicle((300, 200), HP=1), FAR], phase="fight")
    driver = sit(table.force(hit=[6], armour=[2], follow_up=[4]))
    assert isinstance(table.decision, ExtraMove)
    assert "may follow up by as much as 60 m" in driver.game.tool.instruction()
    driver.click(driver.pixel((300, 280)))
    assert table.unit(0).centre == pytest.approx((300, 280), abs=2)


def test_those_who_queue_for_a_narrow_way_do_not_walk_away_from_it(sit):
    walls = terrain("impassable", 150, 215, 288, 260), terrain("impassable", 312, 215, 450, 260)
    table = Table([regiment(15, (300, 205)), SPARE], FAR, *walls, phase="movement")
    driver, rear = sit(table), min(model.at[1] for model in table.unit(0).models)
    driver.click(driver.on(0))
    driver.press("Break ranks")
    driver.click(driver.pixel((300, 280)))
    depths = [model.at[1] for model in table.unit(0).models]
    assert min(depths) >= rear - 1 and max(depths) > 260
