"""What the window tells a player is true, whole, and not hidden by anything else."""

import pygame
import pytest

from game.files.settings import AnimationSpeed
from game.model import events as ev
from game.model.battle import Phase
from game.model.decisions import CombatReform
from game.model.orders import Charge, EndPhase, Shoot
from game.model.rolls import RollLimit
from game.model.units import VehicleEffect
from game.text.descriptions.terrain import objective_names
from game.text.descriptions.units import vehicle_fire_text
from game.text.log.events import describe_event
from game.ui.animation.dice_tray import tray_rows_for
from game.ui.panels.cards.turn_summary import turn_summary_rows
from game.ui.widgets.theme import BAD
from tests.support.builders import Table, field, regiment, squad, vehicle, weapon
from tests.ui.tutorial.test_lessons import KEYS, begin, do_step, go_to
from tests.ui.window_driver import FRAME, text_of

GUN = weapon("assault", "gun", range=500, S=9)
FAR = squad(3, (900, 650))


@pytest.mark.parametrize("effect", [VehicleEffect.SHAKEN, VehicleEffect.STUNNED])
def test_a_vehicle_s_snap_shots_are_put_down_to_what_it_suffers(effect):
    table = Table(vehicle((700, 400), weapons=(GUN,)).that(effects=((effect, 9),)), FAR, phase="shooting")
    assert vehicle_fire_text(table.unit(0), 1) == "snap shots only"
    assert f"snap shots: {effect}" in table.unopposed(Shoot(0, 1)).log


@pytest.mark.parametrize(
    ("limit", "dice", "target", "ending"),
    [
        (-2, (3, 4), "double 1", "7, needing a double 1."),
        (1, (3, 4), "double 1", "7, needing a double 1."),
        (2, (3, 4), "double 1", "7 against 2."),
        (3, (3, 4), "3 or less", "7 against 3."),
        (0, (4,), "1 only", "4 against 0."),
        (7, (6,), "5 or less", "6 against 7."),
    ],
)
def test_the_tray_asks_only_for_what_the_dice_can_show(limit, dice, target, ending):
    battle = Table(squad(1, (300, 200)), FAR, phase="movement").battle
    test = ev.Tested(
        0, ev.KindOfTest.BREAK if len(dice) == 2 else ev.KindOfTest.CLIMB, RollLimit(limit), dice, passed=False
    )
    assert [tray_row.throw.target for tray_row in tray_rows_for(test, battle, 0.5)] == [target]
    assert describe_event(test, battle).text.endswith(ending)


def test_the_log_says_why_a_blow_costs_two_hull_points():
    table = Table(squad(1, (300, 237.5), S=8), vehicle((300, 200)), phase="fight")
    log = table.force(hit=[6], armour=[5], damage=[1]).log
    assert "orange0 loses 2 HP, since the hit penetrated in melee, and has 1 left." in log
    assert "a penetrating hit costs 2 HP in melee" in log


def test_scoring_names_each_objective_and_who_holds_it():
    points = (100.0, 360.0), (540.0, 360.0), (900.0, 100.0), (540.0, 700.0)
    battle = Table(squad(1, (300, 200)), FAR, phase="fight", round=2, side=1, objectives=points).opening
    line = describe_event(ev.ObjectivesScored(((0, 3), (0, 0), (2, 2), (1, 0)), (1, 1)), battle)
    assert line.text == "Objectives: blue scores 1, and orange scores 1."
    assert [throw.why for throw in line.rolls] == [
        "West objective: orange holds it, with 3 models to 0",
        "Centre objective: nobody is near it",
        "North-east objective: nobody holds it, with 2 models each",
        "South objective: blue holds it, with 1 model to 0",
    ]


def test_objectives_that_lie_together_are_numbered():
    names = objective_names(field(objectives=((500.0, 360.0), (100.0, 100.0), (580.0, 360.0))))
    assert names == ["Centre objective 1", "North-west objective", "Centre objective 2"]


def test_a_turn_s_summary_names_every_unit_that_was_lost():
    blue = [squad(1, (100 + 100 * n, 200), weapons=(GUN,)) for n in range(6)]
    table = Table(blue, [*(squad(1, (100 + 100 * n, 400)) for n in range(6)), FAR], phase="shooting")
    table.force(hit=[6] * 6, wound=[6] * 6)
    for id in range(6):
        table.unopposed(Shoot(id, 6 + id))
    table.skip_to(Phase.MOVEMENT, side=1)
    events = ev.TurnBegan(1, 0), *table.engine.events
    assert "You lost orange0, orange1, orange2, orange3, orange4 and orange5." in text_of(
        turn_summary_rows(table.battle, events)
    )


@pytest.mark.parametrize("side", [0, 1])
def test_both_sides_hear_of_a_round_s_scoring_as_their_turn_opens(side):
    table = Table(squad(1, (300, 200)), FAR, phase="movement", round=2, objectives=((300.0, 200.0),))
    table.skip_to(Phase.MOVEMENT, side, round=3)
    scored = "you scored 0, and they scored 1" if side else "you scored 1, and they scored 0"
    words = text_of(turn_summary_rows(table.battle, table.engine.events))
    assert scored in words
    assert ("Objectives are scored as this turn ends." in words) == (side == 1)


def test_models_that_flee_off_the_table_leave_no_dead_on_its_edge(sit):
    table = Table(squad(3, (300, 500), weapons=(GUN,)), [squad(8, (300, 690), Ld=2), FAR], phase="shooting")
    table.force(hit=[6] * 3, wound=[6] * 3, leadership=[6, 6], fall_back=[6, 6]).unopposed(Shoot(0, 1))
    if not table.all(ev.Destroyed):
        table.give(EndPhase())
    assert table.first(ev.Destroyed).fate is ev.DestructionCause.LEFT_TABLE
    assert len(sit(table).game.match.queue.fallen) == 3


def test_a_legal_move_is_not_followed_by_a_refusal(sit):
    driver = sit(Table([squad(1, (300, 200)), squad(1, (500, 200))], FAR, phase="movement"))
    driver.click(driver.on(0))
    driver.click(driver.pixel((300, 260)))
    assert driver.game.table.pick(driver.battle, driver.window.pointer)[0].id == 0
    assert not driver.note
    driver.hover(driver.pixel((400, 400)))
    driver.hover(driver.on(0))
    assert driver.note == "blue0 has already moved."
    assert driver.game.overlays.hover_card[0].colour != BAD


def test_the_card_is_of_the_chosen_unit_until_the_pointer_moves(driver):
    lesson = begin(driver, KEYS[0])
    go_to(driver, "Run for it")
    rifles, scouts = (lesson.runner.unit(key) for key in ("rifles", "scouts"))
    driver.hover(driver.on(scouts.id))
    driver.key(pygame.KSCAN_TAB)
    driver.key(pygame.KSCAN_TAB)
    assert (lesson.selection.selected, lesson.sidebar._on_card) == (rifles.id, rifles.id)
    driver.hover(driver.pixel((400, 300)))
    driver.hover(driver.on(scouts.id))
    assert lesson.sidebar._on_card == scouts.id


def test_words_over_a_unit_keep_off_the_unit_labels_and_each_other(driver):
    lesson = begin(driver, KEYS[1])
    do_step(driver)
    driver.window.settings.speed = AnimationSpeed.NORMAL
    driver.click(lesson.highlight.pixel, settle=False)
    queue, most = lesson.match.queue, 0
    while queue.in_motion:
        driver.window.step(0.05)
        most = max(most, len(queue.callouts))
        for index, place in enumerate(queue.callouts):
            assert place.collidelist([*lesson.table.canvas.unit_labels, *queue.callouts[:index]]) < 0
    assert most == 2


def test_a_briefing_does_not_stay_over_the_menu(driver):
    driver.press("Set up a battle")
    driver.press("Start the battle")
    assert driver.window.notices.news
    driver.press("Menu")
    assert not driver.window.notices.news


@pytest.mark.parametrize(("x", "y"), [(500, 400), (540, 560), (300, 150), (800, 300)])
def test_a_prompt_keeps_off_the_tray(sit, x, y):
    chargers = squad(6, (x - 100, y - 10), step=(0, 18), Ld=12)
    table = Table(chargers, regiment(30, (x, y), facing=0), phase="charge")
    driver = sit(table.force(charge=[6, 6], hit=[1] * 60, leadership=[1, 1]))
    driver.window.settings.speed = AnimationSpeed.FAST
    driver.click(driver.on(1), settle=False)
    while not driver.game.match.question:
        driver.window.step(0.1)
    driver.window.step(FRAME)
    assert isinstance(table.decision, CombatReform) and driver.game.match.queue.tray_rows
    tray = driver.game.match.queue.tray
    assert tray and tray.collidelist([spot.rect for spot in driver.window.painter.hotspots]) < 0


@pytest.mark.parametrize(("dice", "reached"), [([6, 6], True), ([1, 1], False)])
def test_a_turn_s_summary_tells_only_of_charges_that_reached(dice, reached):
    table = Table(squad(1, (300, 200)), [squad(5, (300, 300)), FAR], phase="charge").force(charge=dice, hit=[1] * 6)
    table.unopposed(Charge(0, 1)).skip_to(Phase.MOVEMENT, side=1)
    assert ("charged orange0" in text_of(turn_summary_rows(table.battle, table.engine.events))) == reached
