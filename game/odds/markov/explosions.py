"""What a vehicle's explosion does to the unit that was fighting it."""

import math

import numpy as np

from game.geometry.shapes.points import Floats
from game.model.units import Unit
from game.odds.averages import unsaved_wound_chance
from game.odds.losses import Losses, losses_of
from game.odds.markov.unit_states import UnitStates
from game.odds.markov.vehicle_states import VehicleStates
from game.rules.distance_rolls import EXPLOSION_RADIUS
from game.rules.vehicles.explosions import caught_in_explosion, explosion_attack
from game.rules.wounds.feel_no_pain import to_feel_no_pain


def losses_with_explosion(unit_states: UnitStates, spared: Floats, blasted: Floats, foe: Unit) -> Losses:
    """A unit's losses, given its states' chances where the foe does not explode (`spared`) and where it does."""
    unit, wreck = unit_states.unit, foe.models[0].body
    radii = [EXPLOSION_RADIUS.metres(dice) for dice in EXPLOSION_RADIUS.outcomes]
    reached = [{model.id for model in caught_in_explosion(unit, wreck, metres)} for metres in radii]
    caught = {model.id: np.array([model.id in ids for ids in reached]) for model in unit.models}
    parts = explosion_attack(foe.id, wreck, [(unit, unit.models)]).parts
    hits = {id: part for part in parts for id in part.exposed or ()}
    if isinstance(unit_states, VehicleStates):
        share = caught[0].mean()
        return losses_of(unit_states, spared + blasted * (1 - share) + blasted @ unit_states.step(hits[0]) * share)
    lost, points = unit_states.lost(spared), unit_states.points_lost(spared + blasted)
    # By the blast's die, the chance of each number killed among these models. Later losses leave fewer to count.
    known: dict[frozenset[int], Floats] = {}
    kills: dict[int, Floats] = {}
    profiles, pains = {model.profile for model in unit.models}, None
    for states in reversed(unit_states.grouped_by(unit_states.outcome, blasted)):
        models = (left := unit_states.unit_in(states[0])).models
        # All of that changes with whether a medic is left.
        if pains != (pains := [to_feel_no_pain(profile, left) for profile in profiles]):
            kills = {m.id: (caught[m.id] * unsaved_wound_chance(hits[m.id], m, left))[:, None] for m in unit.models}
            known = {frozenset(): np.eye(1, len(lost)).repeat(len(radii), axis=0)}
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
            chance * math.fsum(float(kills[model.id].sum()) * model.profile.points for model in frail) / len(radii)
        )
    return Losses(tuple(lost.tolist()), points)
