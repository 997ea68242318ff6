"""Stealth, medics and regeneration."""

import pytest

from game.model import events as ev
from game.model.orders import Accept
from game.model.units import BodyPart
from tests.rules.special.positions import SHOOT, attacks, shooting, troops
from tests.support.builders import Table, squad, terrain, weapon


def medic(**values):
    return squad(1, (280, 400), key="medic", rules=["medic 5"], **values)


@pytest.mark.parametrize(("cover", "needs"), [(None, 6), (5, 4), (3, 2), (2, 2)])
def test_stealth_makes_cover_one_better(cover, needs):
    pieces = [terrain("cover", 250, 380, 450, 420, cover=cover)] if cover else []
    firer = squad(1, (300, 200), weapons=[weapon("assault", range=366, S=3)])
    table = Table(firer, troops(2, "stealth"), *pieces, phase="shooting")
    table.force(hit=[4], wound=[4], save=[needs]).unopposed(SHOOT)
    assert table.first(ev.SaveRolled).roll.needs.value == needs and len(table.unit(1).models) == 2
    assert "Stealth" in table.log or cover == 2


def test_stealth_adds_to_going_to_ground():
    table = shooting(troops(2, "stealth")).force(hit=[4], wound=[4]).give(SHOOT, Accept())
    assert table.first(ev.SaveRolled).roll.needs.value == 5


def test_stealth_needs_every_model_but_the_characters():
    assert attacks(shooting(troops(2, "stealth").led_by()))[0].cover
    assert not attacks(shooting(troops(2, "stealth") + squad(1, (280, 400), key="porter")))[0].cover


def test_a_medic_gives_its_unit_feel_no_pain():
    table = shooting(medic(points=20) + troops(4), 2).force(hit=[4, 4], wound=[4, 4], feel_no_pain=[5, 4])
    assert len(table.unopposed(SHOOT).unit(1).models) == 4 and "Medic 5+" in table.log


def test_a_medic_helps_until_the_moment_that_it_dies():
    table = shooting(medic(points=5) + troops(4), 3).force(hit=[4] * 3, wound=[4] * 3, feel_no_pain=[5, 4, 6])
    assert len(table.unopposed(SHOOT).unit(1).models) == 3
    assert [event.roll.dice for event in table.all(ev.FeelNoPainRolled)] == [(5, 4)]


@pytest.mark.parametrize(("own", "needs"), [(6, 5), (4, 4)])
def test_a_model_takes_the_better_of_its_own_feel_no_pain_and_the_medics(own, needs):
    table = shooting(medic(points=20) + troops(4, feel_no_pain=own)).force(hit=[4], wound=[4]).unopposed(SHOOT)
    assert [event.roll.needs.value for event in table.all(ev.FeelNoPainRolled)] == [needs]


def after_rally(target, die, locations=()):
    """The model after it is wounded, once or else on each of the locations, and has had its Rally phase."""
    wounds = len(locations) or 1
    table = shooting(target, wounds).force(hit=[4] * wounds, wound=[4] * wounds, location=locations)
    table.force(toughness=[1], regeneration=[die]).unopposed(SHOOT).skip_to("movement", side=1)
    return table, table.unit(1).models[0]


@pytest.mark.parametrize(("die", "W", "line"), [(4, 3, "regenerates"), (3, 2, "fails to regenerate")])
def test_regeneration_regains_1_w_on_its_number(die, W, line):
    table, model = after_rally(troops(1, "regenerate 4", W=3), die)
    assert model.profile.W == W and line in table.log


def test_regeneration_mends_a_limb_and_gives_back_its_stats():
    _, model = after_rally(troops(1, "monster", "regenerate 4", W=3), 4, [3])
    assert (model.injuries.hit, model.profile.WS, model.profile.BS) == ((), 3, 3)


def test_regeneration_mends_one_thing_and_w_comes_first():
    _, model = after_rally(troops(1, "monster", "regenerate 4", W=3), 4, [1, 5])
    assert model.profile.W == 3 and BodyPart.LEFT_LEG in model.injuries.hit


def test_a_lost_limb_does_not_grow_back():
    table, model = after_rally(troops(1, "monster", "regenerate 2", W=3, WS=1), 6, [1])
    assert model.injuries.lost == (BodyPart.LEFT_LEG,) and not table.all(ev.RegenerationRolled)


def test_the_unhurt_do_not_roll():
    assert not shooting(troops(1, "regenerate 2", W=3)).skip_to("movement", side=1).all(ev.RegenerationRolled)
