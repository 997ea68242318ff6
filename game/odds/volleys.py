"""The odds of a volley, and of the morale test after it."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import Floats
from game.model.battle import Battle
from game.model.events import KindOfTest
from game.model.orders import Shoot
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.area_hits import attacks_on
from game.odds.chances import leadership_chance
from game.odds.losses import Losses, losses_of, monotonic_values, unit_states_for
from game.odds.markov.unit_states import TroopStates, UnitStates, with_units
from game.rules.morale.leadership import Leadership, calls_for_morale_test, leadership, leadership_rules
from game.rules.shooting.shooting_phase import check_shot, volley_if_grounded
from game.rules.shooting.targeting import as_firer
from game.rules.wounds.aftermath import can_be_pinned
from game.rules.wounds.attacks import Attack

# Guns that follow a blast are worked out for each state that it may leave, if there are no more than this.
_MOST_STAGES = 40


def shot_odds(battle: Battle, order: Shoot, evading: bool = False) -> Losses | Refusal:
    """What this order may do, or why it cannot be given. `evading` supposes that the target goes to ground or jinks."""
    volley = volley_if_grounded(battle, order) if evading else check_shot(battle, order)
    if isinstance(volley, Refusal):
        return volley
    return volley_odds(battle, volley.attacks, as_firer(battle, battle.units[order.unit]), battle.target(order.target))


def volley_odds(battle: Battle, attacks: Sequence[Attack], firer: Unit, target: Unit) -> Losses:
    """What these attacks may do to the target. It flees as it would if nothing more were fired at it in this phase."""
    if any(attack.template or attack.target != attacks[0].target for attack in attacks):
        attacks = attacks_on(battle, attacks, target)
        if (hits := [attack for attack in attacks if attack.counts]) and attacks[-1].exposed is not None:
            return _blasts_then_guns(battle, hits, attacks[len(hits) :], firer, target)
    unit_states = unit_states_for(battle, attacks, firer, target)
    losses = losses_of(unit_states, chances := unit_states.after(attacks))
    if not isinstance(unit_states, TroopStates):
        return losses
    fails = {} if target.fleeing else morale_fail_chances(battle, unit_states, target.lost_this_phase)
    flees = math.fsum(losses.lost[count] * chance for count, chance in fails.items())
    pinned = float(pinning_chances(battle, unit_states, attacks, chances).sum())
    return replace(losses, flees=flees, wounds=unit_states.wounds_lost(chances), pinned=pinned)


def _blasts_then_guns(battle: Battle, hits: list[Attack], guns: Sequence[Attack], firer: Unit, target: Unit) -> Losses:
    """The odds where blasts can wound anyone and guns only some, so that they take models in different orders."""
    unit_states = unit_states_for(battle, hits, firer, target)
    assert isinstance(unit_states, TroopStates)
    chances = unit_states.after(hits)
    if np.count_nonzero(chances) > _MOST_STAGES:
        everyone = [*hits, *(replace(gun, exposed=None, aim=None) for gun in guns)]
        return replace(volley_odds(battle, everyone, firer, target), exact=False)
    lost, later = np.zeros(len(target.models) + 1), np.zeros(4)
    for state in np.flatnonzero(chances).tolist():
        fallen = int(unit_states.fallen[state])
        left = replace(unit_states.unit_in(state), lost_this_phase=target.lost_this_phase + fallen)
        rest = volley_odds(with_units(battle, left), guns, firer, left) if left.models else Losses((1.0,))
        lost[fallen:] += chances[state] * np.array(rest.lost)
        later += chances[state] * np.array((rest.points, rest.flees, rest.wounds or 0.0, rest.pinned))
    points, flees, wounds, pinned = later.tolist()
    shelled = float(pinning_chances(battle, unit_states, hits, chances).sum())
    return Losses(
        lost=tuple(lost.tolist()),
        points=unit_states.points_lost(chances) + points,
        flees=flees,
        exact=not shelled,
        wounds=unit_states.wounds_lost(chances) + wounds,
        pinned=1 - (1 - shelled) * (1 - pinned),
    )


def pinning_chances(battle: Battle, unit_states: UnitStates, attacks: Sequence[Attack], chances: Floats) -> Floats:
    """The chance that the attacks leave the unit in each state, and pinned. `chances` are those of the states alone."""
    unit, fallen = unit_states.unit, unit_states.fallen
    if not (isinstance(unit_states, TroopStates) and any(attack.pins for attack in attacks) and can_be_pinned(unit)):
        return np.zeros(unit_states.size)
    fails = np.zeros(len(unit.models) + 1)
    for count, each in leadership_by_losses(
        battle, unit_states, range(1, min(fallen[-1] + 1, len(unit.models)))
    ).items():
        fails[count] = 1 - leadership_chance(each.test(KindOfTest.PINNING))
    pinned: Floats = np.maximum(chances - unit_states.after_no_pinning(attacks), 0.0) * fails[fallen]
    return pinned


def morale_fail_chances(battle: Battle, unit_states: TroopStates, already: int) -> dict[int, float]:
    """For each loss that calls for a morale test, on top of those `already` lost, the chance that it is failed."""
    size = len(unit_states.unit.models) + already
    counts = [count for count in range(unit_states.fallen[-1] + 1) if calls_for_morale_test(already + count, of=size)]
    leaderships = leadership_by_losses(battle, unit_states, counts)
    return {count: 1 - leadership_chance(each.test(KindOfTest.MORALE)) for count, each in leaderships.items()}


def leadership_by_losses(battle: Battle, unit_states: TroopStates, counts: Sequence[int]) -> dict[int, Leadership]:
    """What the survivors would test on after each of these losses, which go from least to most."""

    def after(count: int) -> Leadership:
        unit = unit_states.unit_in(unit_states.state_of(count))
        return leadership(with_units(battle, unit), unit)

    # Ld only falls as models do, but a unit can gain a special rule and lose it again if only some models have it.
    if len({leadership_rules([profile]) for profile in {model.profile for model in unit_states.unit.models}}) > 1:
        return {count: after(count) for count in counts}
    return monotonic_values(counts, after)
