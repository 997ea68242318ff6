"""Positions in which one power on one target is plainly right, or none is."""

import pytest

from game.bots import hint, load_army, sensible_orders
from game.model.decisions import ExtraMove, UsePowers
from game.model.orders import Cast, Charge, EndPhase
from game.model.units import Down, Grounded, TurnFlag
from game.players.bot_loader import BotRunner
from game.players.computer.levels import Hard, Normal
from tests.support.builders import CARBINE, Table, regiment, squad, terrain
from tests.support.powers import bolt, cast, caster, power

SHIPPED = {
    each.key: each
    for name in ("watch", "horde", "march", "thorn")
    for entry in load_army(f"{name}-large").units
    for model in entry.models
    for each in model.powers
}
FIRED = (TurnFlag.FIRED,)


def order(table, level=Normal):
    return level().decide(table.battle, table.decision)


def rifles(at, **values):
    return squad(8, at, weapons=[CARBINE], **values)


def a_firefight(spell):
    """Unit 1 is out of the battle, behind a house. Unit 2 trades fire with unit 3, which is in a wood."""
    blue = [caster((400, 200), spell), rifles((240, 100)), rifles((400, 240))]
    pieces = terrain("building", 180, 120, 385, 160), terrain("woods", 380, 370, 600, 420)
    return Table(blue, rifles((400, 390)), *pieces, phase="shooting")


def a_fight(spell):
    """Unit 1 is idle, and unit 2 is locked with unit 3."""
    blue = [caster((400, 250), spell), squad(8, (200, 150)), squad(8, (400, 300), Ld=6)]
    return Table(blue, squad(8, (400, 315), S=4), phase="shooting", locks=[(2, 3), (3, 2)])


def a_march(spell):
    """Unit 1 holds one objective, and unit 2 is just short of the other."""
    officer = caster((400, 200), spell).that(grounded=Grounded.DROPPED)
    blue = [officer, squad(5, (260, 200)), squad(5, (500, 230)).that(turn_flags=FIRED)]
    return Table(blue, squad(5, (900, 700)), phase="shooting", round=2, objectives=((300, 200), (540, 350)))


def a_rout(spell):
    blue = [caster((400, 200), spell), squad(2, (300, 250)).that(fleeing=True), squad(9, (400, 250)).that(fleeing=True)]
    return Table(blue, squad(5, (900, 700)), phase="movement")


def a_wound(spell):
    heroes = [squad(1, (x, 200), W=3, points=points, rules=["character"]) for x, points in ((370, 20), (430, 100))]
    table = Table([caster((400, 200), spell), *heroes], squad(5, (900, 700)), phase="shooting")
    return table.hurt(1, 0, down=Down.COLLAPSED).hurt(2, 0, down=Down.COLLAPSED)


PUZZLES = {
    "take-aim": (a_firefight, 2),
    "flush-them-out": (a_firefight, 2),
    "mist-cloak": (a_firefight, 2),
    "iron-skin": (a_firefight, 2),
    "dread-roar": (a_firefight, 3),
    "call-lightning": (a_firefight, 3),
    "briar-burst": (a_firefight, 3),
    "blood-howl": (a_fight, 2),
    "close-ranks": (a_fight, 2),
    "oak-heart": (a_fight, 2),
    "stand-fast": (a_fight, 2),
    "wither": (a_fight, 3),
    "stampede": (a_march, 2),
    "quick-march": (a_march, 2),
    "wild-hunt": (a_march, 2),
    "double-time": (a_march, 2),
    "get-back-here": (a_rout, 2),
    "to-the-colours": (a_rout, 2),
    "patch-up": (a_wound, 2),
    "mend": (a_wound, 2),
}


@pytest.mark.parametrize("level", [Normal, Hard])
@pytest.mark.parametrize("key", PUZZLES)
def test_it_uses_each_shipped_power_on_the_unit_that_gains_most(key, level):
    position, target = PUZZLES[key]
    assert order(position(SHIPPED[key]), level) == cast(target, key)


def test_it_chooses_the_power_that_suits():
    both = caster((400, 250), power("aim", stats={"BS": 1}), power("fury", stats={"A": 1}))
    table = Table([both, squad(8, (400, 300))], squad(8, (400, 315)), phase="shooting", locks=[(1, 2), (2, 1)])
    assert order(table) == cast(1, "fury")


def test_it_takes_no_risk_for_a_spell_that_can_do_no_good():
    table = Table(caster((100, 50), power(stats={"T": 1})), squad(5, (900, 700)), phase="shooting")
    assert not isinstance(order(table), Cast)


@pytest.mark.parametrize(("W", "casts"), [(4, True), (1, False)])
def test_a_dear_caster_on_its_last_wound_does_not_risk_it_for_little(W, casts):
    blue = caster((300, 200), bolt(shots=1), W=W, points=200)
    assert isinstance(order(Table(blue, squad(20, (200, 400), points=8), phase="shooting")), Cast) == casts


def test_it_keeps_a_spell_until_its_side_has_moved():
    assert not isinstance(order(Table(caster((300, 200), bolt()), squad(5, (300, 400)), phase="movement")), Cast)


def test_it_speeds_a_unit_before_that_moves():
    blue = [caster((400, 100), power(cast=4, stats={"move": 60})), regiment(20, (500, 150))]
    table = Table(blue, squad(5, (900, 700)), phase="movement", objectives=((500, 500),))
    assert order(table) == cast(1)


def test_it_blasts_the_crowd_and_not_the_lone_man():
    orange = [squad(1, (200, 380)), regiment(20, (400, 380), facing=0)]
    assert order(Table(caster((300, 200), bolt(shots=1, rules=("blast 20",))), orange, phase="shooting")) == cast(2)


def test_it_uses_an_extra_move_to_bring_a_charge_within_reach():
    haste = power(cast=None, move=60.0)
    blue = [caster((300, 150), haste).that(grounded=Grounded.DROPPED), squad(8, (300, 200), A=3, S=5)]
    table, player = Table(blue, squad(8, (300, 360)), phase="shooting").force(leadership=[1, 2]), Normal()
    given = []
    while table.battle.phase != "fight" and table.battle.side == 0 and not any(isinstance(o, Charge) for o in given):
        given.append(player.decide(table.battle, table.decision))
        moving = isinstance(table.decision, ExtraMove)
        table.give(given[-1])
        assert not moving or table.unit(1).gap_to(table.unit(2)) < 100
    assert (given[0], given[-1]) == (cast(1), Charge(1, 2))


def only_a_spell_is_left():
    table = Table(caster((300, 200), bolt()).that(turn_flags=FIRED), squad(5, (300, 400)), phase="shooting")
    assert isinstance(table.decision, UsePowers)
    return table


def test_advice_offers_a_power():
    table = only_a_spell_is_left()
    assert hint(table.battle, table.decision)[0] == cast(1)
    assert [option.order for option in sensible_orders(table.battle, table.decision)] == [cast(1), EndPhase()]


def test_a_bot_is_asked_about_its_powers(tmp_path):
    (tmp_path / "wizard.py").write_text(
        "from game.bots import Bot, legal_casts\n"
        "class Wizard(Bot):\n"
        "    def decide(self, battle, decision):\n"
        "        return next(legal_casts(battle, battle.units[decision.casters[0]]))\n"
    )
    table = only_a_spell_is_left()
    assert BotRunner(f"{tmp_path / 'wizard.py'}:Wizard", 0).decide(table.battle, table.decision) == cast(1)
