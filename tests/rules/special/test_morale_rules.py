"""Stubborn, the banner and the army banner."""

import msgspec
import pytest

from game.files.saves.event_checks import is_valid_event
from game.files.saves.save_checks import apply_if_valid
from game.model import events as ev
from game.model.events import KindOfTest
from game.model.orders import Strike
from game.model.rolls import RollLimit
from game.model.units import Face
from game.odds.chances import leadership_chance
from game.odds.fights import fight_odds
from game.odds.volleys import shot_odds
from game.rules.dice import Purpose
from game.rules.morale.leadership import leadership_test
from game.ui.animation.dice_tray import tray_rows_for
from game.ui.animation.fight_report import FightReport
from game.ui.panels.cards.fight_card import break_tests, score_lines
from game.ui.table.status_icons import status_icons
from tests.rules.special.positions import SHOOT, losing_fight, shooting, troops
from tests.support.builders import Table, regiment, squad, vehicle


def bearer(at, **state):
    return squad(1, at, rules=["army banner"]).that(**state)


def near_a_banner(*banners, rules=()):
    """Three models of Ld 7 at (300, 400) lose a fight by one."""
    orange = [troops(3, *rules, A=0), *banners]
    return Table(squad(1, (300, 385), I=5), orange, phase="fight", locks=[(0, 1)]).force(hit=[6], wound=[6])


def chance_to_hold(table):
    return leadership_chance(leadership_test(table.opening, table.opening.units[1]))


@pytest.mark.parametrize(("rules", "limit"), [((), 5), (("stubborn",), 7)])
def test_stubborn_takes_nothing_off_for_losing(rules, limit):
    table = losing_fight(*rules).force(leadership=[3, 4])
    assert (table.first(ev.Tested).limit.value, table.first(ev.Tested).passed) == (limit, limit == 7)
    assert ("Ld 7, Stubborn" in table.log) is bool(rules)


@pytest.mark.parametrize(("rules", "limit"), [((), 4), (("stubborn",), 7)])
def test_stubborn_holds_when_it_is_disrupted(rules, limit):
    giant = squad(1, (300, 467.5), rules=["large target"], I=5)
    block = regiment(20, (300, 400), facing=0, rules=rules, A=0).that(sides_attacked=((0, Face.REAR),))
    table = Table(giant, block, phase="fight", locks=[(0, 1)]).force(hit=[6], wound=[6])
    assert table.first(ev.Tested).limit.value == limit


def test_stubborn_uses_the_generals_ld():
    general = squad(1, (300, 500), Ld=9).that(general=True)
    assert near_a_banner(general, rules=["stubborn"]).first(ev.Tested).limit.value == 9


@pytest.mark.parametrize("rules", [["banner"], ["army banner"], ["banner", "army banner"]])
def test_any_number_of_banners_add_one(rules):
    table = losing_fight(*rules, "stubborn")
    scored = table.first(ev.FightScored)
    assert [score.total for score in scored.scores] == [2, 1]
    assert "+1 for a banner" in table.log
    assert ("Banner", (0, 1), "banner") in score_lines(FightReport(scored, table.after(scored)))


def test_two_units_with_banners_add_one_between_them():
    blue = [squad(1, (300, y), rules=["banner"], A=0) for y in (385, 415)]
    table = Table(blue, troops(1, A=0), phase="fight", locks=[(2, 0, 1)]).give(Strike(0))
    assert table.first(ev.FightScored).scores[0].total == 1


def test_a_banner_that_falls_in_the_round_adds_nothing():
    flag_first = troops(1, "banner", A=0, points=1) + squad(2, (320, 400), key="guard", A=0)
    table = Table(squad(1, (300, 385), I=5), flag_first, phase="fight", locks=[(0, 1)]).force(hit=[6], wound=[6])
    assert [score.total for score in table.first(ev.FightScored).scores] == [1, 0]
    odds = fight_odds(table.opening, *table.opening.units)
    assert (odds.wins, odds.loses) == pytest.approx((1 / 4, 3 / 4))


def test_ld_7_near_an_army_banner_holds_119_times_in_144():
    assert chance_to_hold(near_a_banner(bearer((300, 500)))) == pytest.approx(119 / 144)
    battle = shooting([troops(4), bearer((300, 500))]).opening
    assert shot_odds(battle, SHOOT).flees == pytest.approx(1 / 4 * 25 / 144)


@pytest.mark.parametrize(
    ("banner", "steadied"),
    [
        (bearer((300, 595)), True),
        (bearer((300, 596)), False),
        (bearer((300, 500), fleeing=True), False),
        (bearer((300, 500), away=True), False),
        (squad(1, (300, 500), rules=["banner"]), False),
        (squad(1, (300, 590)) + squad(1, (300, 610), key="ensign", rules=["army banner"]), False),
    ],
)
def test_an_army_banner_reaches_180_m_from_a_bearer_who_stands(banner, steadied):
    assert chance_to_hold(near_a_banner(banner)) == pytest.approx(119 / 144 if steadied else 21 / 36)


def test_an_army_banner_is_measured_from_its_transport_and_is_no_help_to_the_enemy():
    table = near_a_banner(vehicle((300, 610), capacity=5), bearer((900, 700), aboard=2))
    assert chance_to_hold(table) == pytest.approx(119 / 144)
    assert leadership_test(table.opening, table.opening.units[0]).again is None


@pytest.mark.parametrize(("second", "holds"), [((3, 3), True), ((3, 4), False)])
def test_a_failed_test_is_rolled_again_once_however_many_banners_are_near(second, holds):
    table = near_a_banner(bearer((300, 500)), bearer((400, 500))).force(leadership=[6, 5, *second, 1, 1])
    test = table.first(ev.Tested)
    assert (test.failed_dice, test.dice, test.passed) == ((6, 5), second, holds)
    assert table.dice.unused[Purpose.LEADERSHIP] == (1, 1)


def test_a_test_that_is_passed_is_not_rolled_again():
    table = near_a_banner(bearer((300, 500))).force(leadership=[3, 3, 6, 6])
    assert (table.first(ev.Tested).failed_dice, table.dice.unused) == ((), {Purpose.LEADERSHIP: (6, 6)})


def test_the_log_the_tray_the_card_and_a_save_have_both_rolls():
    table = near_a_banner(bearer((300, 500))).force(leadership=[6, 5, 2, 3])
    test, scored = table.first(ev.Tested), table.first(ev.FightScored)
    assert "orange0 passes its break test: 11, and then 5 against 6." in table.log
    assert "[6, 5] Ld 7, −1 for losing by 1 [2, 3] Army banner: rolled again" in table.log
    rows = tray_rows_for(test, table.after(scored), 1.0)
    assert [(row.title, row.verdict[0]) for row in rows] == [("Break test", "11: fails"), ("Rolled again", "5: passes")]
    (card,) = break_tests(FightReport(scored, table.after(scored), (test,)))
    assert "6 or less (66%)" in repr(card)
    assert card[-1].faces == ((6, False), (5, False), (2, True), (3, True))
    assert [icon.name for icon in status_icons(table.opening, table.opening.units[2])] == ["army banner"]
    battle = table.opening
    for event in msgspec.json.decode(msgspec.json.encode(table.engine.events), type=list[ev.Event]):
        assert (battle := apply_if_valid(battle, event)), event
    assert battle == table.battle


def test_a_save_cannot_roll_a_test_again_without_a_reason():
    event = ev.Tested(0, KindOfTest.MORALE, RollLimit(7), (3, 3), True, failed_dice=(6, 6))
    assert not is_valid_event(event, near_a_banner().opening)
