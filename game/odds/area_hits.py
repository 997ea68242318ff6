"""The chance of each number of hits that a blast or a flame makes on each unit."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from game.cache import cached
from game.geometry.shapes.points import Floats
from game.geometry.shapes.templates import Circle
from game.model.battle import Battle
from game.model.rolls import DIE_FACES
from game.model.units import Unit
from game.rules.areas.hits import hits_on, under_circles, under_wedge
from game.rules.areas.templates import scatter_chances, scatters
from game.rules.wounds.attacks import Attack


@cached
def hit_chances(battle: Battle, attack: Attack) -> dict[int, Floats]:
    """For each unit or building that an attack with a template may hit, the chance of each number of hits."""
    template = attack.template
    assert template
    if isinstance(template.shape, Circle):
        tables = under_circles(battle, attack, scatters(template.blind) + template.shape.at)
        chances = scatter_chances(attack.to_hit.chance, template.blind)
    else:
        tables, chances = {id: row[None] for id, row in under_wedge(battle, attack, template.shape).items()}, [1.0]
    shots = {id: _one_shot(battle.target(id), np.bincount(table.sum(axis=1), chances)) for id, table in tables.items()}
    return {id: _all_shots(one, attack) for id, one in shots.items() if one[1:].any()}


def _one_shot(victim: Unit, touched: ArrayLike) -> Floats:
    """The chance of each number of hits from one shot, given the chance that it touches each number of models."""
    chances = np.asarray(touched, dtype=np.float64)
    if not victim.holds:
        return chances
    return np.array([chances[0], *[chances[1:].sum() / len(DIE_FACES)] * len(DIE_FACES)])


def _all_shots(one: Floats, attack: Attack) -> Floats:
    """The chance of each number of hits from all of the attack's shots, given the same for one."""
    total, so_far = np.zeros((len(one) - 1) * attack.most + 1), np.ones(1)
    for shots in range(1, attack.most + 1):
        so_far = np.convolve(so_far, one)
        total[: len(so_far)] += attack.count_chances.get(shots, 0.0) * so_far
    return total


def attacks_on(battle: Battle, attacks: Sequence[Attack], victim: Unit) -> list[Attack]:
    """What falls on one unit, in order. Each blast or flame becomes an ordinary attack, whose number of hits varies."""
    found = []
    for attack in attacks:
        if attack.template and (chances := hit_chances(battle, attack).get(victim.id)) is not None:
            found.append(replace(hits_on(battle, attack, victim, 1), counts=tuple(chances.tolist())))
    return found + [attack for attack in attacks if not attack.template and attack.target == victim.id]
