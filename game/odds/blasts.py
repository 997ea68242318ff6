"""What a vehicle's explosion does to the unit that was fighting it."""

import math

import numpy as np

from game.geometry.bodies import Body, Crowd
from game.geometry.points import Floats, within
from game.model.rolls import Needs
from game.odds.averages import of_hurting
from game.odds.chains import Chain
from game.odds.chances import FACES
from game.odds.hulls import Hull
from game.odds.losses import Losses, losses_of
from game.rules.attacks import Attack
from game.rules.dice import PIP
from game.rules.wrecks import to_blast


def with_blast(chain: Chain, spared: Floats, blasted: Floats, wreck: Body) -> Losses:
    """The chances of the chain's states are `spared` where there is no explosion, and `blasted` where there is one."""
    unit = chain.unit
    gaps = unit.crowd.gaps(Crowd([wreck])).ravel().tolist()
    caught = {
        m.id: np.array([within(gap, die * PIP) for die in FACES]) for m, gap in zip(unit.models, gaps, strict=True)
    }
    hits = {
        m.id: Attack(unit=0, target=unit.id, models=(), weapon=None, count=1, hit=Needs(1), wound=to_blast(wreck, m))
        for m in unit.models
    }
    if isinstance(chain, Hull):
        share = caught[0].mean()
        return losses_of(chain, spared + blasted * (1 - share) + blasted @ chain.step(hits[0]) * share)
    kills = {model.id: (caught[model.id] * of_hurting(hits[model.id], model))[:, None] for model in unit.models}
    lost, points = chain.lost(spared), chain.points_lost(spared + blasted)
    # By the blast's die, the chance of each number killed among these models. Later losses leave fewer to count.
    known: dict[frozenset[int], Floats] = {frozenset(): np.eye(1, len(lost)).repeat(len(FACES), axis=0)}
    for states in reversed(chain.sorted_by(chain.ending, blasted)):
        models = chain.unit_in(states[0]).models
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
            chance * math.fsum(float(kills[model.id].sum()) * model.profile.points for model in frail) / len(FACES)
        )
    return Losses(tuple(lost.tolist()), points)
