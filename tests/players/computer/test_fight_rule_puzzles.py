"""Positions in which a special rule of fighting or morale changes the right answer."""

import pytest

from game.model.orders import Charge, EndPhase
from game.model.units import Face, TurnFlag
from game.players.computer.evaluation.situation import Situation
from game.players.computer.levels import Normal
from game.players.computer.styles import NORMAL
from tests.support.builders import Table, regiment, squad, weapon


def order(table):
    return Normal().decide(table.battle, table.decision)


def armed(*rules):
    return [weapon("melee", rules=rules)]


def worth_of_charging(blue, orange, face=Face.FRONT):
    battle = Table(blue, orange, phase="charge").opening
    return Situation(battle, 0, NORMAL).fight(battle.army(1)[0], [(battle.units[0], face, True)])


@pytest.mark.parametrize(
    ("values", "answer"),
    [({}, EndPhase()), ({"weapons": armed("lance 4")}, Charge(0, 1)), ({"rules": ["impact 4"]}, Charge(0, 1))],
)
def test_it_charges_a_stronger_unit_only_with_a_lance_or_an_impact(values, answer):
    tough = squad(5, (300, 360), T=5, A=2, S=4)
    assert order(Table(squad(5, (300, 300), I=4, **values), tough, phase="charge")) == answer


@pytest.mark.parametrize(("rules", "answer"), [((), Charge(0, 1)), (("reach 3",), EndPhase())])
def test_it_does_not_charge_pikes_in_the_front(rules, answer):
    pikes = regiment(25, (300, 360), facing=0, I=4, S=4, weapons=armed(*rules))
    assert order(Table(regiment(20, (300, 300), A=2, S=4), pikes, phase="charge")) == answer


def test_it_knows_that_pikes_have_no_reach_to_the_flank():
    blue, spears, pikes = (
        regiment(25, (300, y), weapons=armed(*r)) for y, r in ((100, ()), (400, ()), (400, ["reach 2"]))
    )
    assert worth_of_charging(blue, pikes, Face.FLANK) == pytest.approx(worth_of_charging(blue, spears, Face.FLANK))


@pytest.mark.parametrize("rule", ["fearless", "stubborn", "army banner"])
@pytest.mark.parametrize("steady", [1, 2])
def test_it_charges_the_unit_that_will_break(rule, steady):
    orange = [squad(8, (x, 360), step=(0, 20), rules=[rule] * (n == steady)) for n, x in ((1, 200), (2, 400))]
    assert order(Table(squad(5, (260, 320), A=2, S=4), orange, phase="charge")) == Charge(0, 3 - steady)


@pytest.mark.parametrize("rule", ["fear", "frenzy", "hatred", "banner"])
def test_it_values_a_rule_for_whichever_side_has_it(rule):
    def worth(ours, theirs):
        return worth_of_charging(squad(8, (300, 300), rules=ours), squad(8, (300, 360), rules=theirs))

    assert worth([rule], []) > worth([], []) > worth([], [rule])


def test_it_knows_that_a_slow_weapon_strikes_last_and_that_a_lost_frenzy_is_gone():
    foe = squad(8, (300, 360))
    slow, last = squad(8, (300, 300), I=5, weapons=armed("slow")), squad(8, (300, 300), I=5, weapons=armed())
    assert worth_of_charging(slow, foe) < worth_of_charging(last, foe)
    calmed = squad(8, (300, 300), rules=["frenzy"]).that(lost_rules=("frenzy",))
    assert worth_of_charging(calmed, foe) == pytest.approx(worth_of_charging(squad(8, (300, 300)), foe))


@pytest.mark.parametrize(("rules", "stays"), [((), False), (("army banner",), True)])
def test_it_keeps_an_army_banner_near_the_line(rules, stays):
    line = [regiment(30, (x, 300)).that(turn_flags=(TurnFlag.MOVED,)) for x in (200, 300)]
    ensign = squad(1, (470, 280), rules=["character", *rules], points=40)
    table = Table([ensign, *line], squad(5, (900, 700)), phase="movement", objectives=((250, 330), (900, 280)))
    table.give(order(table))
    assert (table.unit(0).gap_to(table.unit(2)) <= 180) is stays
