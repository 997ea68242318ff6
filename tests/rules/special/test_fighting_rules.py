"""Fear, frenzy, hatred, impact, and the rules of melee weapons."""

import pytest

from game.model import events as ev
from game.model.apply import apply
from game.model.events import KindOfTest
from game.model.orders import Charge, Strike
from game.model.units import Face, TurnFlag
from game.odds.fights import fight_odds
from game.rules.dice import Purpose
from game.rules.melee.melee_attacks import strikers
from game.ui.odds_cards.charge import charge_summary, fight_rows
from game.ui.table.status_icons import condition_icons
from tests.support.builders import Table, regiment, squad, vehicle, weapon

CHARGED = {"turn_flags": (TurnFlag.CHARGED,)}
MISSES = [1] * 20


def blue(*rules, count=1, **values):
    return squad(count, (300, 385), rules=rules, **values)


def orange(*rules, count=1, **values):
    return squad(count, (300, 400), rules=rules, **values)


def fight(first, second):
    """One round is fought, and then orange is asked to move a unit that is far away."""
    return Table(first, [second, squad(1, (900, 600))], phase="fight", locks=[(0, 1)])


def blade(*rules, **values):
    return [weapon("melee", "blade", rules=rules, **values)]


def blows_of(table, unit=0):
    return table.all(ev.HitRolled, unit=unit)


def icons(table, event, unit):
    battle = table.after(event)
    return [icon.name for icon in condition_icons(battle, battle.units[unit])]


@pytest.mark.parametrize(("state", "S"), [(CHARGED, 6), ({}, 4)])
def test_a_lance_adds_its_s_only_in_the_round_of_the_charge(state, S):
    table = fight(blue(weapons=blade("lance 2", S=1)).that(**state), orange(T=5, A=0)).force(hit=[6, 1])
    assert table.first(ev.WoundRolled).roll.needs.reasons[0].values == (S, 5)
    assert ("Lance 2" in table.log) is bool(state)


def test_a_lance_is_no_help_to_a_unit_that_is_charged_or_that_strikes_with_another_weapon():
    sword_first = [weapon("melee", "sword"), *blade("lance 2")]
    table = fight(blue(weapons=sword_first).that(**CHARGED), orange(weapons=blade("lance 2")))
    table.force(hit=[6] * 4, wound=MISSES)
    assert [event.roll.needs.value for event in table.all(ev.WoundRolled)] == [4, 4]


@pytest.mark.parametrize(("rules", "blows"), [((), 10), (("reach 1",), 15), (("reach 2",), 20), (("reach 5",), 22)])
def test_reach_adds_ranks_of_one_attack_each(rules, blows):
    pikes = regiment(22, (300, 400), weapons=blade(*rules))
    table = fight(pikes, regiment(5, (300, 400), facing=0, A=0)).force(hit=[1] * 22)
    assert sum(event.roll.tries for event in blows_of(table)) == blows


def test_reach_is_no_help_to_the_rear():
    pikes = regiment(20, (300, 400), facing=0, weapons=blade("reach 2")).that(sides_attacked=((0, Face.REAR),))
    battle = fight(regiment(5, (300, 460), facing=0), pikes).opening
    assert len(strikers(battle, battle.units[1]).choices) == 5


def test_a_slow_weapon_strikes_after_i_2_and_with_i_1():
    axe = blue(I=6, weapons=blade("slow"))
    assert not blows_of(fight(axe, orange(I=2)).force(hit=[6], wound=[6]))
    both = fight(axe, orange(I=1)).force(hit=[6, 6], wound=[6, 6])
    assert [event.initiative for event in both.all(ev.HitRolled)] == [1, 1]
    assert both.first(ev.FightScored).wiped_out == (True, True)


def test_a_slow_weapon_does_not_slow_a_grenade():
    sapper = blue(I=4, weapons=[*blade("slow"), weapon("grenade", S=8)])
    table = fight(sapper, vehicle((300, 407.5), "walker", A=0)).force(hit=MISSES)
    assert [(event.weapon.key, event.initiative) for event in blows_of(table)] == [("grenade", 4)]


@pytest.mark.parametrize(("dice", "ours", "theirs"), [((3, 4), 4, 4), ((4, 4), 5, 3)])
def test_a_unit_that_fails_its_fear_test_strikes_and_is_struck_at_ws_1(dice, ours, theirs):
    table = fight(blue(), orange("fear")).force(leadership=dice, hit=MISSES)
    assert [blows_of(table, unit)[0].roll.needs.value for unit in (0, 1)] == [ours, theirs]
    assert ("blue0 is afraid, and has WS 1 for this round." in table.log) is (ours == 5)
    assert ("afraid" in icons(table, blows_of(table)[0], 0)) is (ours == 5)


def test_fear_lasts_one_round_and_is_tested_in_each():
    table = (
        fight(blue(), orange("fear")).force(leadership=[6, 6, 1, 2], hit=MISSES).skip_to("movement", side=1, round=2)
    )
    assert [event.roll.needs.value for event in blows_of(table)[:2]] == [5, 4]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (blue("fear"), orange("fear")),
        (vehicle((300, 377.5), "walker"), orange("fear")),
        (blue(), regiment(10, (300, 392.5), facing=0) + regiment(1, (0, 0), key="ghoul", rules=["fear"])),
    ],
)
def test_no_fear_test_for_the_fearsome_for_vehicles_or_without_a_touch(ours, theirs):
    theirs.spots = theirs.spots[:1]
    assert not fight(ours, theirs).force(hit=MISSES).all(ev.Tested, trial=KindOfTest.FEAR)


def test_a_fearless_unit_passes_its_fear_test():
    table = fight(blue("fearless"), orange("fear")).force(hit=MISSES)
    assert "blue0 passes its fear test: Fearless, no roll needed." in table.log


def test_a_fearsome_hero_keeps_his_ws_in_a_unit_that_is_afraid():
    table = fight(blue().led_by(["fear"]), orange("fear", count=2)).force(leadership=[6, 6], hit=MISSES)
    assert {event.models: event.roll.needs.value for event in blows_of(table)[:2]} == {(0,): 5, (1,): 4}


def test_the_odds_weigh_both_results_of_a_fear_test():
    battle = fight(blue(), orange("fear")).opening
    odds = fight_odds(battle, *battle.units[:2])
    assert odds.defender.wiped_out == pytest.approx((21 / 36 * 3 / 6 + 15 / 36 * 2 / 6) / 2)
    assert odds.attacker.wiped_out == pytest.approx((21 / 36 * 3 / 6 + 15 / 36 * 4 / 6) / 2)


def test_frenzy_outlasts_a_draw_and_ends_with_a_defeat_even_if_the_unit_holds():
    table = fight(blue("frenzy", "fearless", count=2, T=1), orange(I=1, count=2))
    table.force(hit=[*[1] * 6, *[1] * 4, 6, 1, *MISSES], wound=[6]).skip_to("movement", side=1, round=2)
    assert [event.roll.tries / len(event.models) for event in blows_of(table)[:3]] == [2, 2, 1]
    assert table.all(ev.RuleLost) == [ev.RuleLost(0, "frenzy")]
    assert "blue0 loses Frenzy." in table.log
    assert "frenzy" in icons(table, blows_of(table)[0], 0)
    assert "frenzy" not in icons(table, table.first(ev.RuleLost), 0)


def test_frenzy_adds_nothing_to_a_supporting_attack():
    table = fight(regiment(10, (300, 400), rules=["frenzy"]), regiment(5, (300, 400), facing=0, A=0)).force(hit=MISSES)
    assert [event.roll.tries for event in blows_of(table)] == [10, 5]


@pytest.mark.parametrize("hater", [0, 1])
def test_hatred_rolls_misses_again_in_the_first_round_whoever_charged(hater):
    sides = [side(*["hatred"] * (n == hater)) for n, side in enumerate((blue, orange))]
    table = fight(sides[0].that(**CHARGED), sides[1]).force(hit=MISSES).skip_to("movement", side=1, round=2)
    first, second = blows_of(table, hater)[:2]
    assert (first.second.tries, first.second.needs.value, second.second) == (first.roll.tries, 4, None)
    assert "Hatred" in table.log


def test_hatred_comes_back_in_a_new_fight():
    table = fight(blue("hatred"), orange()).force(hit=MISSES)
    battle = table.after(table.first(ev.FightScored))
    assert battle.units[0].has_fought
    assert not apply(battle, ev.Fled(1)).units[0].has_fought


def test_hatred_and_a_twin_weapon_roll_a_miss_again_only_once():
    table = fight(blue("hatred", weapons=blade("twin")), orange(A=0)).force(hit=[1, 1, 6])
    assert (blows_of(table)[0].hits, table.dice.unused) == (0, {Purpose.HIT: (6,)})
    assert fight_odds(table.opening, *table.opening.units[:2]).defender.wiped_out == pytest.approx(3 / 4 * 1 / 2)


def test_impact_hits_come_first_at_the_models_own_s_with_no_ap():
    chariot = blue("impact 2", S=4, I=1, weapons=blade("lance 3", S=1, AP=1)).that(**CHARGED)
    table = fight(chariot, orange(I=10, Sv=3)).force(wound=[3, 2], save=[2])
    assert [(event.unit, event.hits, event.roll.dice) for event in table.all(ev.HitRolled)] == [(0, 2, ())]
    assert (table.first(ev.WoundRolled).roll.needs.value, table.first(ev.SaveRolled).roll.needs.value) == (3, 3)
    assert table.first(ev.FightScored).scores[0].total == 1
    assert "blue0 crashes into orange0: 2 hits. [] Impact 2" in table.log


@pytest.mark.parametrize(("state", "hits"), [(CHARGED, [5]), ({}, [])])
def test_only_chargers_in_contact_make_impact_hits(state, hits):
    riders = regiment(10, (300, 400), rules=["impact 1"]).that(**state)
    table = fight(riders, regiment(5, (300, 400), facing=0, A=0)).force(hit=MISSES, wound=MISSES)
    assert [event.hits for event in blows_of(table) if not event.roll.dice] == hits


def test_impact_hits_fall_on_the_enemy_that_the_model_strikes():
    foes = [orange(A=0), squad(1, (300, 370), A=0)]
    table = Table(blue("impact 1").that(**CHARGED), foes, phase="fight", locks=[(0, 1, 2)])
    table.force(hit=MISSES, wound=MISSES).give(Strike(2))
    assert [event.target for event in blows_of(table)] == [2, 2]


def test_the_card_of_a_charge_names_the_rules_and_gives_the_chance_of_fear():
    knights = regiment(5, (300, 300), rules=["impact 1", "banner"], weapons=blade("lance 2"))
    pikes = regiment(15, (300, 400), facing=0, rules=["fear", "stubborn"], weapons=blade("reach 1", "slow"))
    battle, order = Table(knights, pikes, phase="charge").opening, Charge(0, 1)
    rows = fight_rows(battle, order, charge_summary(battle, order).forecast)
    for text in ("For you: Impact 1, Lance 2, Banner.", "For them: Slow, Reach 1, Fear, Stubborn."):
        assert text in repr(rows)
    assert "From 5 hits, 10 blows at I 3" in repr(rows[-1].right)
    assert "From 15 blows at I 1" in repr(rows[-1].left)
    assert (rows[-1].left[-1].name, rows[-1].left[-1].chance) == ("Afraid: WS 1", pytest.approx(15 / 36))
