"""Regiments in a fight."""

from itertools import product

import pytest

from game.model import events as ev
from game.model.decisions import CombatReform
from game.model.orders import Charge, Decline, Reform, Strike
from game.model.refusals import RefusalCode
from game.model.rolls import ReasonCode
from game.model.units import LEGS, Face
from game.rules.melee.ranks_and_flanks import counting_ranks
from game.rules.wounds.target_numbers import passes_leadership
from tests.support.builders import Table, regiment, squad, vehicle

FAR = squad(1, (1000, 20)), squad(1, (1000, 700))
# Orange's block faces up the table from (300, 300). These are in contact with one that is five wide and four deep.
FRONT, RIGHT, REAR = ((300, 300), 180), ((337.5, 330), 270), ((300, 360), 0)


def block(count, side, **values):
    return regiment(count, side[0], facing=side[1], **values)


def fight(attackers, count=20, faces=(), slain=0, friend=FAR[1], **values):
    """Orange's block is the last unit but one. Blue strikes first and slays so many, and every other blow misses."""
    blue = attackers if isinstance(attackers, list) else [attackers]
    id = len(blue)
    orange = regiment(count, (300, 300), facing=0, I=1, **values).that(sides_attacked=tuple(faces))
    table = Table(blue, [orange, friend], phase="fight", locks=[(id, *range(id))])
    return table.force(hit=[6] * slain + [1] * 80, wound=[6] * slain)


def scores(table):
    return tuple(score.total for score in table.first(ev.FightScored).scores)


def break_test(table):
    return table.first(ev.Tested, trial="break").limit


def whys(limit):
    return {reason.why for reason in limit.reasons}


@pytest.mark.parametrize(
    ("start", "facing", "lost_by", "needs", "chances"),
    [((300, 240), 180, 7, 7, 21), ((400, 360), 270, 11, -4, 1), ((300, 480), 0, 12, -5, 1)],
    ids=["front", "flank", "rear"],
)
def test_the_halberdiers(start, facing, lost_by, needs, chances):
    # Seven attackers slay ten of forty, which leaves thirty, five wide and six deep. Ranks give them 3 from the front.
    attackers = regiment(7, start, facing=facing, I=5, A=2)
    table = Table(attackers, regiment(40, (300, 300), facing=0), phase="charge")
    table.force(charge=[6, 6], hit=[6] * 10 + [1] * 40, wound=[6] * 10, leadership=[3, 4]).give(Charge(0, 1))
    halberdiers = table.after(table.first(ev.FightScored)).units[1].block
    assert (halberdiers.files, halberdiers.ranks, halberdiers.count) == (5, 6, 30)
    assert scores(table)[0] - scores(table)[1] == lost_by
    assert break_test(table).value == needs
    assert sum(passes_leadership(dice, needs) for dice in product(range(1, 7), repeat=2)) == chances
    assert table.unit(1).fleeing == (needs < 7)
    assert ("Steadfast: 6 ranks against 1" if needs == 7 else "Disrupted") in table.log


@pytest.mark.parametrize(
    ("count", "files", "ranks"), [(4, 5, 0), (5, 5, 1), (9, 5, 1), (10, 5, 2), (20, 4, 0), (12, 7, 2), (11, 7, 1)]
)
def test_a_rank_counts_if_it_has_five_models_even_an_incomplete_last_one(count, files, ranks):
    assert counting_ranks(Table(regiment(count, (300, 300), files), FAR[1], phase="movement").unit(0)) == ranks


@pytest.mark.parametrize(("count", "bonus"), [(5, 0), (10, 1), (15, 2), (20, 3), (30, 3)])
def test_each_counting_rank_after_the_first_adds_1_up_to_3(count, bonus):
    assert scores(fight(squad(1, (300, 292.5)), count)) == (0, bonus)


def test_only_a_sides_best_regiment_adds_its_ranks():
    assert scores(fight([block(10, ((262.5, 300), 180)), block(15, ((337.5, 300), 180))], 5).give(Strike(0))) == (2, 0)


def test_the_flank_adds_1_and_the_rear_2_each_once():
    flankers = [squad(1, (345, 330)), squad(1, (255, 330))]
    assert scores(fight(flankers, faces=[(0, Face.FLANK), (1, Face.FLANK)])) == (1, 3)
    assert scores(fight([flankers[0], squad(1, (300, 367.5))], faces=[(0, Face.FLANK), (1, Face.REAR)])) == (3, 3)


def test_steadfast_needs_more_ranks_than_the_winner_after_casualties():
    assert break_test(fight(block(10, FRONT, A=3), 20, slain=5)).value == 7
    assert break_test(fight(block(10, FRONT, A=3), 20, slain=6)).value == 7 - 6


def test_against_several_winners_the_deepest_counts():
    winners = [block(5, ((262.5, 300), 180), A=3), block(15, ((337.5, 300), 180))]
    assert break_test(fight(winners, 20, slain=5).give(Strike(0))).value == 7 - 5


def test_a_squad_has_no_ranks():
    assert break_test(fight(squad(12, (270, 292.5), step=(15, 0)), 10, slain=5)).value == 7


@pytest.mark.parametrize(("y", "needs"), [(500, 9), (600, 7)])
def test_steadfast_uses_the_generals_unmodified_leadership(y, needs):
    general = squad(1, (300, y), Ld=9).that(general=True)
    assert break_test(fight(block(5, FRONT, A=3), 30, slain=10, friend=general)).value == needs


@pytest.mark.parametrize(
    ("attacker", "disrupts"),
    [
        (block(5, RIGHT, A=3), True),
        (block(4, RIGHT, A=3), False),
        (squad(5, (345, 300), step=(0, 15), A=3), False),
        (squad(1, (345, 330), A=5, rules=["large target"]), True),
        (squad(1, (345, 330), A=5, rules=["heavy chariot"]), True),
        (squad(1, (345, 330), A=5, rules=["monster"]), False),
    ],
)
def test_who_disrupts_from_the_flank_and_a_disrupted_regiment_adds_no_ranks(attacker, disrupts):
    table = fight(attacker, faces=[(0, Face.FLANK)], slain=5)
    assert scores(table) == (6, 0 if disrupts else 2)
    assert (break_test(table).value, ReasonCode.DISRUPTED in whys(break_test(table))) == (
        1 if disrupts else 7,
        disrupts,
    )


def test_a_large_target_does_not_disrupt_from_the_front():
    assert ReasonCode.STEADFAST in whys(break_test(fight(squad(1, (300, 292.5), A=5, rules=["large target"]), slain=5)))


def test_a_flanker_that_loses_its_only_counting_rank_no_longer_disrupts():
    orange = regiment(20, (300, 300), facing=0, I=5).that(sides_attacked=((0, Face.FLANK),))
    table = Table(block(5, RIGHT), orange, phase="fight", locks=[(0, 1)]).force(hit=[6] + [1] * 30, wound=[6])
    assert scores(table) == (1, 1 + 3)


def first_round(table, unit):
    scored = table.first(ev.FightScored)
    before = table.engine.events[: table.engine.events.index(scored)]
    return sum(each.roll.tries for each in before if isinstance(each, ev.HitRolled) and each.unit == unit)


def test_models_in_contact_strike_with_all_their_attacks_and_those_right_behind_add_one():
    assert first_round(fight(block(20, FRONT, A=2)), 0) == 5 * 2 + 5
    assert first_round(fight(block(7, FRONT, A=2)), 0) == 5 * 2 + 2


def test_corner_to_corner_is_contact():
    assert first_round(fight(block(3, FRONT), 14, files=7), 1) == 5 + 5


@pytest.mark.parametrize(("side", "face", "attacks"), [(RIGHT, Face.FLANK, 4), (REAR, Face.REAR, 5)])
def test_there_is_no_support_to_the_flank_or_the_rear(side, face, attacks):
    assert first_round(fight(block(5, side), faces=[(0, face)]), 1) == attacks


def test_a_regiment_closes_in_as_a_block_and_carries_its_hurt():
    assert fight(block(10, ((300, 270), 180))).first(ev.Moved, unit=0).block.at == pytest.approx((300, 300), abs=0.05)
    table = fight(block(10, ((300, 270), 180))).hurt(0, 0, hit=LEGS)
    assert len(table.first(ev.Moved, unit=0, kind="close in").steps) == 10


def flanked(slain, **values):
    return fight(squad(3, (345, 315), step=(0, 15), A=3), faces=[(0, Face.FLANK)], slain=slain, **values)


TURN = Reform(1, 90, 4, (300, 330))


def test_a_winner_reforms_freely_and_is_then_no_longer_flanked():
    table = flanked(0).force(leadership=[1, 1])
    assert table.decision == CombatReform(1, 1, None)
    table.give(TURN)
    assert table.first(ev.Moved, kind="combat reform").block.facing == 90
    assert not table.unit(1).sides_attacked and not table.all(ev.Tested, trial="reform")


def test_a_regiment_that_drew_reforms_freely():
    table = flanked(1)
    assert (scores(table), table.decision) == ((2, 2), CombatReform(1, 1, None))


def test_a_unit_attacks_the_side_that_it_charged_until_the_regiment_reforms():
    assert flanked(0).force(leadership=[1, 1]).give(Decline()).unit(1).face_to(0) is Face.FLANK


@pytest.mark.parametrize(("dice", "facing"), [([2, 2], 90), ([2, 3], 0)])
def test_a_loser_must_pass_a_test_on_the_same_value_as_its_break_test(dice, facing):
    # Four wide, it has no counting ranks: it loses by 2 slain and 1 for the flank.
    table = fight(squad(3, (337.5, 315), step=(0, 15)), 22, [(0, Face.FLANK)], 2, files=4)
    table.force(leadership=[1, 2, *dice])
    assert table.decision.test.value == break_test(table).value == 4
    assert table.give(Reform(1, 90, 5, (300, 337.5))).unit(1).block.facing == facing


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (Reform(1, 90, 4, (290, 330)), RefusalCode.LOSES_CONTACT),
        (Reform(1, 90, 4, (300, 285)), RefusalCode.FEWER_IN_CONTACT),
        (Reform(1, 90, 4, (305, 330)), RefusalCode.OVERLAP),
        (Reform(1, 270, 4, (390, 330)), RefusalCode.KEEPS_CENTRE),
        (Reform(1, 90, 11, (300, 330)), RefusalCode.FRONTAGE),
    ],
)
def test_a_combat_reform_keeps_its_enemies_and_its_models_in_contact(order, code):
    assert flanked(0).force(leadership=[1, 1]).refuses(order) is code


def test_a_regiment_that_fled_does_not_reform():
    table = flanked(5).force(leadership=[6, 6]).give(Decline())
    assert table.unit(1).fleeing and not isinstance(table.decision, CombatReform)


def test_a_wide_enemy_that_only_overlaps_the_front_is_not_on_the_flank():
    table = fight(block(10, ((390, 300), 180), files=10)).force(leadership=[1, 1])
    assert not table.give(Decline(), Reform(1, 0, 7, (300, 322.5))).unit(1).sides_attacked


def test_a_regiment_that_also_touches_a_tank_can_still_reform():
    blue = [squad(1, (300, 292.5)), vehicle((355.5, 330), armour=(14, 14, 14))]
    table = Table(blue, regiment(20, (300, 300), facing=0), phase="fight", locks=[(0, 2)])
    table.force(hit=[1] * 30, leadership=[1, 1])
    assert table.decision == CombatReform(1, 2, None)
    assert not table.refuses(Reform(2, 180, 5, (300, 330)))
