"""What a vehicle's explosion does to the unit that was fighting it."""

import math

import numpy as np

from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.points import Floats, within
from game.model.rolls import TargetNumber
from game.odds.averages import unsaved_wound_chance
from game.odds.chances import DIE_FACES
from game.odds.losses import Losses, losses_of
from game.odds.markov.unit_states import UnitStates
from game.odds.markov.vehicle_states import VehicleStates
from game.rules.dice import PIP
from game.rules.vehicles.explosions import explosion_target_number
from game.rules.wounds.attacks import Attack


def losses_with_explosion(unit_states: UnitStates, spared: Floats, blasted: Floats, wreck: Body) -> Losses:
    """The chances of the chain's states are `spared` where there is no explosion, and `blasted` where there is one."""
    unit = unit_states.unit
    gaps = unit.bases.gaps(BodyGroup([wreck])).ravel().tolist()
    caught = {
        m.id: np.array([within(gap, die * PIP) for die in DIE_FACES]) for m, gap in zip(unit.models, gaps, strict=True)
    }
    hits = {
        m.id: Attack(
            unit=0,
            target=unit.id,
            models=(),
            weapon=None,
            count=1,
            hit=TargetNumber(1),
            wound=explosion_target_number(wreck, m),
        )
        for m in unit.models
    }
    if isinstance(unit_states, VehicleStates):
        share = caught[0].mean()
        return losses_of(unit_states, spared + blasted * (1 - share) + blasted @ unit_states.step(hits[0]) * share)
    kills = {
        model.id: (caught[model.id] * unsaved_wound_chance(hits[model.id], model))[:, None] for model in unit.models
    }
    lost, points = unit_states.lost(spared), unit_states.points_lost(spared + blasted)
    # By the blast's die, the chance of each number killed among these models. Later losses leave fewer to count.
    known: dict[frozenset[int], Floats] = {frozenset(): np.eye(1, len(lost)).repeat(len(DIE_FACES), axis=0)}
    for states in reversed(unit_states.grouped_by(unit_states.outcome, blasted)):
        models = unit_states.unit_in(states[0]).models
        frail = [model for model in models if model.profile.W == 1]
        ids, fallen = frozenset(model.id for model in frail), len(unit.models) - len(models)
        counted = max((each for each in known if each <= ids), key=len)
        killed = known[counted]
        for id in ids - counted:
            more, killed = killed * kills[id], killed * (1 - kills[id])
            killed[:, 1:] += more[:, :-1]
        known[ids], chance = killed, float(blasted[states].sum())
        lost[fallen:] += chance * killed.mean(axis=0)[: len(lost) - fallen]
        points += (
            chance * math.fsum(float(kills[model.id].sum()) * model.profile.points for model in frail) / len(DIE_FACES)
        )
    return Losses(tuple(lost.tolist()), points)
