"""What powers do, and how that ends."""

import pytest

from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Phase
from game.model.decisions import ExtraMove, FormUp, UsePowers
from game.model.orders import Aim, Decline, EndPhase, Shoot
from game.model.refusals import RefusalCode
from game.model.units import BodyPart, Down, Grounded
from game.rules.morale.rally_phase import usual_formation
from game.rules.shooting.shooting_phase import check_shot
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle, weapon
from tests.support.powers import bolt, cast, caster, power

SURE = (6, 6) * 3
PIN = weapon("assault", "pin", range=400, S=3)


def table(spell, friend=None, enemy=None, *pieces, phase="movement", **values):
    blue = [caster((100, 100), spell), friend or squad(3, (100, 160))]
    return Table(blue, enemy or squad(4, (100, 300)), *pieces, phase=phase, **values).force(cast=SURE)


@pytest.mark.parametrize(
    ("stat", "before", "by", "after"),
    [
        ("T", 3, 1, 4),
        ("S", 9, 3, 10),
        ("WS", 2, -3, 1),
        ("A", 1, 2, 3),
        ("Ld", 11, 3, 12),
        ("Sv", 4, 1, 3),
        ("Sv", None, 1, 6),
        ("Sv", 3, 3, 2),
        ("Sv", 6, -1, None),
        ("move", 90, 30, 120),
        ("move", 90, -200, 15),
    ],
)
def test_values_change_within_limits_until_the_casters_next_turn(stat, before, by, after):
    game = table(power(stats={stat: by}), squad(3, (100, 160), **{stat: before})).give(cast(1))
    assert getattr(game.skip_to("shooting", side=1).unit(1).models[0].profile, stat) == after
    assert game.skip_to("movement", round=2).unit(1).models == game.opening.units[1].models
    assert "spell ends for blue1" in game.log


def test_a_value_of_nothing_stays_so():
    assert table(power(stats={"BS": 1}), squad(3, (100, 160), BS=0)).refuses(cast(1)) is RefusalCode.NO_EFFECT
    tank = vehicle((100, 180))
    assert table(power(stats={"T": 1, "Sv": 1, "move": 30}), tank).refuses(cast(1)) is RefusalCode.NO_EFFECT
    assert table(power(stats={"BS": 1}), tank).give(cast(1)).unit(1).models[0].profile.BS == 4


def test_a_power_never_adds_to_itself_but_others_do():
    spells = power(stats={"T": 1}), power("other", stats={"T": 2})
    wizards = caster((100, 100), *spells) + caster((120, 100), *spells)
    game = Table([wizards, squad(3, (100, 160))], squad(1, (100, 400)), phase="movement").force(cast=SURE)
    assert game.give(cast(1)).refuses(cast(1, model=1)) is RefusalCode.UNDER_POWER
    assert game.give(cast(1, "other", model=1)).unit(1).models[0].profile.T == 6


@pytest.mark.parametrize(
    ("by", "part", "during", "afterwards"),
    [(2, BodyPart.LEFT_ARM, 5, 3), (-2, BodyPart.LEFT_ARM, 1, 3), (2, BodyPart.HEAD, 1, 1), (-2, BodyPart.HEAD, 1, 1)],
)
def test_injuries_outlast_a_power_and_take_nothing_from_its_ending(by, part, during, afterwards):
    hero, sniper = squad(1, (100, 160), rules=["character"], WS=4, W=4), squad(1, (100, 300), BS=6, weapons=[PIN])
    game = table(power(stats={"WS": by}), hero, sniper).give(cast(1)).skip_to("shooting", side=1)
    game.force(hit=[6], wound=[6], strength=[6]).unopposed(Shoot(2, 1, aim=Aim(0, part)))
    assert during == game.after(game.first(ev.Injured)).units[1].models[0].profile.WS
    assert afterwards == game.skip_to("movement", round=2).unit(1).models[0].profile.WS


def test_granted_rules_go_to_the_models_or_the_weapons_that_they_fit():
    sword = weapon("melee", "sword")
    spell = power(grants=["stubborn", "twin", "lance 1", "barbed", "character"])
    game = table(spell, squad(3, (100, 160), weapons=[CARBINE, sword]), phase="shooting").give(cast(1))
    profile = game.unit(1).models[0].profile
    assert profile.rules == ("stubborn",)
    assert [each.rules for each in profile.weapons] == [("twin", "barbed"), ("lance 1", "barbed")]
    assert check_shot(game.battle, Shoot(1, 2)).attacks[0].to_hit.chance == pytest.approx(3 / 4)
    assert game.skip_to("movement", round=2).unit(1).models == game.opening.units[1].models


def test_a_rule_that_a_model_has_anyway_outlasts_the_power():
    game = table(power(stats={"T": 1}, grants=["stubborn"]), squad(3, (100, 160), rules=["stubborn"])).give(cast(1))
    assert game.skip_to("movement", round=2).unit(1).has("stubborn")


def test_a_weapon_lost_under_a_power_stays_lost():
    game = table(power(grants=["twin"]), vehicle((100, 180), weapons=[CARBINE, PIN])).give(cast(1))
    battle = apply(apply(game.battle, ev.WeaponLost(1, 0)), ev.PowerEnded(1, game.unit(1).powers[0]))
    assert battle.units[1].models[0].profile.weapons == (PIN,)


def test_a_weapon_hits_with_no_roll_and_no_reaction_and_is_not_the_units_shooting():
    game = table(bolt(), phase="shooting").force(wound=(3, 3, 2)).give(cast(2))
    assert game.first(ev.HitRolled).roll.dice == () and len(game.unit(2).models) == 2
    assert game.decision.units == (0, 1) and not game.all(ev.Tested)
    assert game.force(leadership=(6, 6)).give(EndPhase()).all(ev.Fled)


def test_losses_to_a_power_in_the_movement_phase_call_for_a_test_at_once():
    game = table(bolt()).force(wound=(3, 1, 1), leadership=(6, 6)).give(cast(2))
    assert game.unit(2).fleeing and game.battle.phase is Phase.MOVEMENT


def test_a_weapon_hits_a_flyer_only_on_a_six():
    game = table(bolt(S=8), None, [vehicle((100, 300), "flyer"), squad(1, (900, 600))])
    assert game.force(hit=(5, 6, 5)).give(cast(2)).first(ev.HitRolled).hits == 1


def test_a_weapon_obeys_the_limits_of_shooting():
    locked = table(bolt(), squad(3, (100, 285)), locks=[(1, 2)])
    assert locked.refuses(cast(2)) is RefusalCode.TARGET_LOCKED
    assert table(bolt(), None, None, terrain("building", 0, 200, 400, 220)).refuses(cast(2)) is RefusalCode.OUT_OF_SIGHT
    assert table(bolt(range=100.0)).refuses(cast(2)) is RefusalCode.OUT_OF_RANGE
    turned = Table(regiment(5, (100, 200), facing=0, powers=(bolt(),)), squad(1, (100, 320)), phase="movement")
    assert turned.refuses(cast(1)) is RefusalCode.OUT_OF_ARC


def test_an_extra_move_is_besides_the_units_own_and_spoils_heavy_weapons():
    game = table(power(move=45.0), squad(3, (100, 160), weapons=[weapon("heavy", range=400, S=3)])).give(cast(1))
    assert game.decision == ExtraMove(0, 1, ev.MoveKind.POWER, 45.0)
    assert game.refuses(game.shift(1, (46, 0))) is RefusalCode.TOO_FAR
    game.give(game.shift(1, (45, 0)))
    assert 1 in game.decision.units
    assert check_shot(game.give(EndPhase()).battle, Shoot(1, 2)).attacks[0].hit.value == 6


@pytest.mark.parametrize(
    ("friend", "code"),
    [
        (squad(3, (100, 160)).that(fleeing=True), RefusalCode.FLEEING),
        (squad(3, (100, 160)).that(grounded=Grounded.DROPPED), RefusalCode.GROUNDED),
        (vehicle((100, 200), "flyer"), RefusalCode.FLIES_ON),
    ],
)
def test_an_extra_move_needs_a_unit_that_is_free_to_move(friend, code):
    assert table(power(move=45.0), friend).refuses(cast(1)) is code


def test_a_rallied_unit_is_free_to_make_the_same_powers_move():
    game = table(power(move=45.0, rally=True), squad(3, (100, 160)).that(fleeing=True)).give(cast(1))
    assert isinstance(game.decision, ExtraMove) and not game.give(Decline()).unit(1).fleeing


def test_the_movement_phase_waits_for_a_rally_and_a_regiment_then_forms_up():
    game = table(power(rally=True), regiment(10, (100, 220)).that(fleeing=True))
    assert isinstance(game.give(game.shift(0, (10, 0))).decision, UsePowers)
    assert game.give(cast(1)).decision == FormUp(0, 1)
    assert game.give(usual_formation(game.battle, game.unit(1))).unit(1).block


@pytest.mark.parametrize(("points", "wounds"), [(1, [2, 1]), (2, [2, 2]), (9, [3, 3])])
def test_healing_helps_up_the_fallen_then_the_worst_hurt_and_never_the_dead(points, wounds):
    game = table(power(heal=points), squad(3, (100, 160), W=3)).hurt(1, 0, down=Down.COLLAPSED)
    for event in (ev.Wounded(1, 0, 1), ev.Wounded(1, 1, 2), ev.Slain(1, (2,))):
        game.opening = apply(game.opening, event)
    models = game.give(cast(1)).unit(1).models
    assert [model.profile.W for model in models] == wounds and not models[0].injuries.down
