"""What each unit does to each enemy, by fire and in a fight, when both are at full strength."""

from functools import lru_cache

import numpy as np

from game.cache import cached_by_identity
from game.model.battle import Battle
from game.players.computer.evaluation.melee_estimate import Combatant, estimate_duel, estimate_melee
from game.players.computer.evaluation.shooting_estimate import RANGE_BANDS, FiringState, fire_table
from game.players.computer.evaluation.unit_stats import UnitStats
from game.players.computer.evaluation.unit_strength import starting_stats
from game.players.computer.planning.arrays import TINY, column, single

# A unit that means to charge comes to within so many metres, from centre to centre.
_CHARGING_RANGE = 70.0


def _combatant(stats: UnitStats) -> Combatant:
    return Combatant(stats, max(profile.Ld for profile, _ in stats.groups))


@lru_cache(maxsize=4096)
def _blows(stats: UnitStats, enemy: UnitStats) -> float:
    """The share of the enemy that a fight destroys or routs, whichever of them charges."""
    if stats.victim.hull or enemy.victim.flyer:
        return 0.0
    if enemy.victim.hull:
        return estimate_melee(_combatant(enemy), _combatant(stats)._replace(charging=True))[0]
    return estimate_duel(_combatant(stats), enemy)[0]


class Matchups:
    """One army's units (rows) against the other's (columns). Each effect is a share of the whole enemy unit.

    `fire` holds a run of range bands for each pair, which starts at its place in `offsets`. A unit keeps the share
    `on_the_move` of its fire when it has moved. Left to itself, it goes for an enemy by its `appeal`, and comes to
    within its `standoff`. Of what it could do, the share `gunnery` is by fire.
    """

    def __init__(self, ours: tuple[UnitStats, ...], theirs: tuple[UnitStats, ...]) -> None:
        kinds, targets = list(dict.fromkeys(ours)), list(dict.fromkeys(theirs))
        rows, columns = np.array([*map(kinds.index, ours)]), np.array([*map(targets.index, theirs)])
        # Half of the targets are taken to be in light cover, and half of the vehicles to show a side.
        fire = np.array([[fire_table(own, its, FiringState.STILL)[:2, :2] for its in targets] for own in kinds])
        fire, worths = fire.mean(axis=(2, 3)), np.array([its.worth for its in targets])
        blows = np.array([[_blows(own, its) for its in targets] for own in kinds])
        self.fire, self.blows = single(fire.ravel()), column(blows[rows[:, None], columns])
        self.offsets = ((rows[:, None] * len(targets) + columns) * RANGE_BANDS)[..., None]
        volleys = fire.max(axis=2) * worths
        kept = [_on_the_move(own, targets[best]) for own, best in zip(kinds, volleys.argmax(axis=1), strict=True)]
        gunnery = volleys.sum(axis=1) / (volleys.sum(axis=1) + 0.4 * blows @ worths + TINY)
        ranges = np.array([own.range for own in kinds]) * (0.8 - 0.35 * np.array(kept))
        self.on_the_move, self.gunnery = column(kept)[rows], column(gunnery)[rows]
        self.standoff = single(np.where(gunnery > 0.5, ranges, _CHARGING_RANGE))[rows]
        self.appeal = column((np.maximum(volleys, 0.6 * blows * worths) + 1)[rows[:, None], columns])


def _on_the_move(stats: UnitStats, target: UnitStats) -> float:
    moved, still = (fire_table(stats, target, state)[0, 0].sum() for state in (FiringState.MOVED, FiringState.STILL))
    return float(moved / still) if still else 1.0


# By value, so that the battles of a series share them.
_matchups = lru_cache(maxsize=8)(Matchups)


@cached_by_identity(2, lambda battle: (battle.armies, battle.field.skirmish))
def matchups_of(battle: Battle) -> tuple[Matchups, Matchups]:
    """Each side's against the other."""
    first, second = (tuple(starting_stats(battle, unit) for unit in battle.army(side)) for side in (0, 1))
    return _matchups(first, second), _matchups(second, first)
