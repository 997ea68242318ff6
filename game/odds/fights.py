"""The odds of a round of a fight: the losses, the score, the break test and the pursuit."""

from functools import cache, reduce
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import Floats
from game.model.battle import Battle
from game.model.units import Face, Unit
from game.odds.chances import break_chance, catch_chance, leadership_chance
from game.odds.losses import FightOdds, Losses, losses_of
from game.odds.markov.explosions import losses_with_explosion
from game.odds.markov.melee_round import MeleeRound
from game.odds.markov.unit_states import TroopStates, UnitStates
from game.odds.markov.vehicle_states import VehicleStates
from game.odds.markov.wound_states import NEGLIGIBLE_CHANCE
from game.odds.matchups import staged_fight
from game.odds.sampling.trials import sampled_fight
from game.odds.volleys import leadership_by_losses
from game.rules.eligibility import cannot_follow_up
from game.rules.melee.fear_and_impact import fear_test
from game.rules.melee.fleeing_and_pursuit import PursuitDice, can_be_pursued, pursuit_dice
from game.rules.melee.melee_attacks import fight_of, hulls_touched
from game.rules.melee.ranks_and_flanks import counting_ranks, disrupts
from game.rules.melee.score_and_break_test import (
    Fighter,
    fight_score,
    has_banner,
    has_high_ground,
    loser_of,
    score_value,
)
from game.rules.special.registry import rules_in

SAMPLES = 60
# A unit with more states than this is not followed.
_MOST_STATES = 2000


def fight_odds(battle: Battle, unit: Unit, foe: Unit, samples: int = SAMPLES) -> FightOdds:
    """The odds of a round between two units in contact, just as they stand. The winner is taken to pursue.

    If others are in the fight too, the rules play it `samples` times, and the answer is not exact.
    """
    involved = {*fight_of(battle, unit), *fight_of(battle, foe)}
    involved |= {id for each in involved for id in hulls_touched(battle, battle.units[each])}
    if len(involved) > 2:
        return sampled_fight(battle, unit, foe, samples)
    return _two_unit_odds(battle, unit, foe, samples)


def meeting_odds(battle: Battle, unit: Unit, foe: Unit, charged: bool = True, face: Face = Face.FRONT) -> FightOdds:
    """The odds of a round if the two met where the foe stands, with nobody else near and no ground to cross.

    Every model of a squad can strike, and regiments meet centre to centre. `face` is the side of the foe that is hit.
    """
    battle = staged_fight(battle, unit, foe, charged, face)
    return _two_unit_odds(battle, battle.units[unit.id], battle.units[foe.id], SAMPLES)


def _two_unit_odds(battle: Battle, unit: Unit, foe: Unit, samples: int) -> FightOdds:
    # A walker may be left with any choice of its weapons, and there may be too many even to list.
    walkers = (each.models[0].profile for each in (unit, foe) if each.vehicle and not each.hull)
    if any(walker.W * 2 ** len(walker.weapons) > _MOST_STATES for walker in walkers):
        return sampled_fight(battle, unit, foe, samples)
    exchange = MeleeRound(battle, unit, foe)
    if any(unit_states.size > _MOST_STATES for unit_states in exchange.both_states):
        return sampled_fight(battle, unit, foe, samples)
    return _result_odds(battle, exchange.both_states, _after_fear_and_blows(battle, unit, foe, exchange))


def fear_chance(battle: Battle, unit: Unit) -> float | None:
    """The chance that a unit in a fight fails its fear test, or None if it takes none."""
    test = fear_test(battle, unit)
    return 1 - leadership_chance(test) if test else None


def _after_fear_and_blows(battle: Battle, unit: Unit, foe: Unit, unafraid: MeleeRound) -> Floats:
    """The chance of each pair of states after the blows, summed over each way that the fear tests may go."""
    ways: dict[tuple[int, ...], float] = {(): 1.0}
    for each in (unit, foe):
        if fails := fear_chance(battle, each):
            passed = {afraid: chance * (1 - fails) for afraid, chance in ways.items()}
            ways = passed | {(*afraid, each.id): chance * fails for afraid, chance in ways.items()}
    rounds = {afraid: MeleeRound(battle, unit, foe, afraid) if afraid else unafraid for afraid in ways}
    return reduce(np.add, (chance * rounds[afraid].play() for afraid, chance in ways.items()))


class _Outcome(NamedTuple):
    """A unit after the blows. `lost` is what the enemy scores for that, and one that is wiped out has nothing else.

    `fighters` and the `bonuses` to its score are indexed by whether the foe is able to disrupt it.
    """

    lost: int
    fighters: tuple[Fighter, ...] = ()
    bonuses: tuple[int, ...] = ()
    disrupts: bool = False
    pursuit: PursuitDice = PursuitDice(0)
    pursues: bool = False


def _outcomes(battle: Battle, unit_states: UnitStates, foe: Unit, chances: Floats) -> tuple[list[_Outcome], Floats]:
    """Each outcome that the unit may come to, and which states (columns) belong to each (rows)."""
    groups = unit_states.grouped_by(unit_states.outcome, chances > NEGLIGIBLE_CHANCE)
    counts = sorted({int(unit_states.fallen[states[0]]) for states in groups} - {len(unit_states.unit.models)})
    leaderships = leadership_by_losses(battle, unit_states, counts) if isinstance(unit_states, TroopStates) else {}
    faces, full = [face for _, face in foe.sides_attacked], score_value(unit_states.unit)
    flanked = bool(unit_states.unit.sides_attacked)
    higher = has_high_ground(battle, [unit_states.unit.id], [foe.id])
    bonus = cache(lambda fighter: fight_score(0, [fighter], faces, higher).total)
    outcomes: dict[_Outcome, list[int]] = {}
    for states in groups:
        unit = unit_states.unit_in(states[0])
        lost, ranks = full - score_value(unit), counting_ranks(unit)
        if unit.models:
            fighter = Fighter(leaderships.get(lost), ranks, banner=has_banner(rules_in(unit)))
            fighters = fighter, fighter._replace(disrupted=flanked)
            bonuses, chase = (
                tuple(map(bonus, fighters)),
                (pursuit_dice(unit), can_be_pursued(foe) and not cannot_follow_up(replace(unit, foes=()))),
            )
            outcome = _Outcome(lost, fighters, bonuses, disrupts(ranks, rules_in(unit)), *chase)
        else:
            outcome = _Outcome(lost)
        outcomes.setdefault(outcome, []).extend(states)
    members = np.zeros((len(outcomes), unit_states.size))
    for row, states in zip(members, outcomes.values(), strict=True):
        row[states] = 1.0
    return list(outcomes), members


def _result_odds(battle: Battle, both_states: tuple[UnitStates, UnitStates], chances: Floats) -> FightOdds:
    """Sums the result of the fight over every pair of states that the blows may leave the two units in."""
    units = both_states[0].unit, both_states[1].unit
    losses = [_losses(both_states[0], both_states[1], chances), _losses(both_states[1], both_states[0], chances.T)]
    if not units[0].locked:
        return FightOdds(losses[0], losses[1])
    ours, rows = _outcomes(battle, both_states[0], units[1], chances.sum(axis=1))
    theirs, columns = _outcomes(battle, both_states[1], units[0], chances.sum(axis=0))
    beaten, flees, caught = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    for first, row in zip(ours, (rows @ chances @ columns.T).tolist(), strict=True):
        for second, chance in zip(theirs, row, strict=True):
            if not chance:
                continue
            our_score = second.lost + first.bonuses[second.disrupts] if first.fighters else None
            their_score = first.lost + second.bonuses[first.disrupts] if second.fighters else None
            if (side := loser_of(our_score, their_score)) is None:
                continue
            loser, winner = (second, first) if side else (first, second)
            beaten[side] += chance
            if our_score is not None and their_score is not None:
                lost_by = abs(our_score - their_score)
                breaks = chance * break_chance(loser.fighters[winner.disrupts], winner.fighters[0].ranks, lost_by)
                flees[side] += breaks
                caught[side] += breaks * winner.pursues * catch_chance(winner.pursuit, loser.pursuit)
    # A winner that the blast of its beaten foe wipes out has not won.
    for side, own in enumerate((chances.sum(axis=1), chances.sum(axis=0))):
        beaten[1 - side] -= losses[side].wiped_out - float(both_states[side].lost(own)[-1])
    attacker, defender = (replace(losses[side], flees=flees[side], caught=caught[side]) for side in (0, 1))
    return FightOdds(attacker, defender, wins=max(beaten[1], 0.0), loses=max(beaten[0], 0.0))


def _losses(unit_states: UnitStates, foe: UnitStates, chances: Floats) -> Losses:
    if isinstance(foe, VehicleStates) and chances[:, -1].any():
        return losses_with_explosion(unit_states, chances[:, :-1].sum(axis=1), chances[:, -1], foe.unit)
    return losses_of(unit_states, chances.sum(axis=1))
