"""The odds of a round of a fight: the losses, the score, the break test and the pursuit."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import Floats
from game.model.battle import Battle
from game.model.events import FightScore
from game.model.rolls import RollLimit
from game.model.units import Face, Unit
from game.odds.chances import catch_chance, leadership_chance
from game.odds.losses import FightOdds, Losses, losses_of
from game.odds.markov.explosions import losses_with_explosion
from game.odds.markov.melee_round import MeleeRound
from game.odds.markov.unit_states import TroopStates, UnitStates
from game.odds.markov.vehicle_states import VehicleStates
from game.odds.markov.wound_states import NEGLIGIBLE_CHANCE
from game.odds.matchups import staged_fight
from game.odds.trials import sampled_fight
from game.odds.volleys import leadership_by_losses
from game.rules.melee.break_tests_and_pursuit import highest_initiative
from game.rules.melee.fight_phase import loser_of, score_value
from game.rules.melee.melee_attacks import fight_of, hulls_touched
from game.rules.melee.ranks_and_steadfast import break_limit, counting_ranks, disrupts, score_bonuses_for
from game.rules.movement.move_distances import allowances

SAMPLES = 60
# A unit with more states than this is not followed.
_MOST_STATES = 2000


def fight_odds(battle: Battle, unit: Unit, foe: Unit, samples: int = SAMPLES) -> FightOdds:
    """A round between two units in contact, just as they stand. The winner is taken to pursue.

    If others are in the fight too, the rules play it `samples` times, and the answer is not exact.
    """
    bases = {*fight_of(battle, unit), *fight_of(battle, foe)}
    bases |= {id for each in bases for id in hulls_touched(battle, battle.units[each])}
    return sampled_fight(battle, unit, foe, samples) if len(bases) > 2 else _two_unit_odds(battle, unit, foe, samples)


def meeting_odds(battle: Battle, unit: Unit, foe: Unit, charged: bool = True, face: Face = Face.FRONT) -> FightOdds:
    """A round if the two met where the foe stands, with nobody else near and no ground to cross.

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
    return _result_odds(battle, exchange.both_states, exchange.play())


class _Outcome(NamedTuple):
    """All that the result needs to know of a unit after the blows. `bonus` is steady, and then Disrupted."""

    lost: int
    alive: bool = False
    ranks: int = 0
    bonus: tuple[int, int] = (0, 0)
    disrupts: bool = False
    Ld: int | None = None
    initiative: int = 0
    pursues: bool = False


def _outcomes(battle: Battle, unit_states: UnitStates, foe: Unit, chances: Floats) -> tuple[list[_Outcome], Floats]:
    """Each that the unit may come to, and which states (columns) belong to each (rows)."""
    groups = unit_states.grouped_by(unit_states.outcome, chances > NEGLIGIBLE_CHANCE)
    counts = sorted({int(unit_states.fallen[states[0]]) for states in groups} - {len(unit_states.unit.models)})
    Lds = leadership_by_losses(battle, unit_states, counts) if isinstance(unit_states, TroopStates) else {}
    faces, full = [face for _, face in foe.sides_attacked], score_value(unit_states.unit)
    bonus = cache(lambda ranks: FightScore(tuple(score_bonuses_for(ranks, faces))).total)
    outcomes: dict[_Outcome, list[int]] = {}
    for states in groups:
        unit = unit_states.unit_in(states[0])
        lost, ranks = full - score_value(unit), counting_ranks(unit)
        if unit.models:
            chase = highest_initiative(unit), any(allowances(unit))
            outcome = _Outcome(lost, True, ranks, (bonus(ranks), bonus(0)), disrupts(unit), Lds.get(lost), *chase)
        else:
            outcome = _Outcome(lost)
        outcomes.setdefault(outcome, []).extend(states)
    members = np.zeros((len(outcomes), unit_states.size))
    for row, states in zip(members, outcomes.values(), strict=True):
        row[states] = 1.0
    return list(outcomes), members


@lru_cache(maxsize=4096)
def _break_chance(Ld: int, ranks: tuple[int, int], disrupted: bool, lost_by: int) -> float:
    return 1 - leadership_chance(break_limit(RollLimit(Ld), ranks, disrupted, lost_by).value)


def _result_odds(battle: Battle, both_states: tuple[UnitStates, UnitStates], chances: Floats) -> FightOdds:
    units = both_states[0].unit, both_states[1].unit
    losses = [_losses(both_states[0], both_states[1], chances), _losses(both_states[1], both_states[0], chances.T)]
    if not units[0].locked:
        return FightOdds(losses[0], losses[1])
    ours, rows = _outcomes(battle, both_states[0], units[1], chances.sum(axis=1))
    theirs, columns = _outcomes(battle, both_states[1], units[0], chances.sum(axis=0))
    flanked = bool(units[0].sides_attacked), bool(units[1].sides_attacked)
    beaten, flees, caught = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    for first, row in zip(ours, (rows @ chances @ columns.T).tolist(), strict=True):
        for second, chance in zip(theirs, row, strict=True):
            if not chance:
                continue
            disrupted = flanked[0] and second.disrupts, flanked[1] and first.disrupts
            scores = second.lost + first.bonus[disrupted[0]], first.lost + second.bonus[disrupted[1]]
            side = loser_of(scores[0] if first.alive else None, scores[1] if second.alive else None)
            if side is None:
                continue
            loser, winner = (second, first) if side else (first, second)
            beaten[side] += chance
            if loser.Ld is not None:
                ranks, lost_by = (loser.ranks, winner.ranks), abs(scores[0] - scores[1])
                breaks = chance * _break_chance(loser.Ld, ranks, disrupted[side], lost_by)
                flees[side] += breaks
                caught[side] += breaks * winner.pursues * catch_chance(winner.initiative, loser.initiative)
    # A winner that the blast of its beaten foe wipes out has not won.
    for side, own in enumerate((chances.sum(axis=1), chances.sum(axis=0))):
        beaten[1 - side] -= losses[side].wiped_out - float(both_states[side].lost(own)[-1])
    attacker, defender = (replace(losses[side], flees=flees[side], caught=caught[side]) for side in (0, 1))
    return FightOdds(attacker, defender, wins=max(beaten[1], 0.0), loses=max(beaten[0], 0.0))


def _losses(unit_states: UnitStates, foe: UnitStates, chances: Floats) -> Losses:
    if isinstance(foe, VehicleStates) and chances[:, -1].any():
        return losses_with_explosion(unit_states, chances[:, :-1].sum(axis=1), chances[:, -1], foe.unit.models[0].body)
    return losses_of(unit_states, chances.sum(axis=1))
