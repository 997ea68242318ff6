"""What attacks do on average: quick estimates, for comparing many choices."""

import math
from collections.abc import Iterable
from functools import lru_cache

from game.model.battlefield import Battlefield
from game.model.events import Condition, DamageResult
from game.model.profiles import rank_and_file
from game.model.rolls import WoundPool
from game.model.units import BodyPart, Model, Unit
from game.odds.chances import pass_chance
from game.odds.markov.wound_states import injury_states
from game.rules.vehicles.damage import hull_hits
from game.rules.wounds.attacks import Attack
from game.rules.wounds.feel_no_pain import to_feel_no_pain
from game.rules.wounds.hit_locations import condition_of, uses_hit_locations
from game.rules.wounds.wound_allocation import first_victim

# Wounds on one model are followed no farther than this. A few aimed at a limb never kill.
_MOST_WOUNDS = 200


def hit_chance(attack: Attack) -> float:
    return attack.to_hit.chance


def unsaved_chance(attack: Attack, victim: Model, pool: WoundPool | None = None, unit: Unit | None = None) -> float:
    """The chance that a wound gets past the model's save and Feel No Pain, or a hit past a vehicle's save.

    Give the model's `unit` to count its medics.
    """
    pain = to_feel_no_pain(victim.profile, unit)
    return (1 - attack.to_save(victim, pool).chance) * (1 - pass_chance(pain))


def wound_chance(attack: Attack) -> float:
    """The chance that one shot or blow hits, and then wounds or gets through the armour."""
    return hit_chance(attack) * attack.to_wound.chance


def unsaved_wound_chance(attack: Attack, victim: Model, unit: Unit | None = None) -> float:
    """The chance that one shot or blow wounds this model, and is not saved."""
    hits, pools = hit_chance(attack), attack.pool_chances()
    return math.fsum([hits * chance * unsaved_chance(attack, victim, pool, unit) for pool, chance in pools])


def typical_model(unit: Unit) -> Model:
    """One of a unit's living rank and file."""
    listed = [unit.entry.models[model.id] for model in unit.models]
    return unit.models[listed.index(rank_and_file(listed))]


def victim_of(attack: Attack, target: Unit) -> Model:
    """A model like the one that takes the attack's first wound."""
    return first_victim(target, attack.exposed)


def mean_wounds(attacks: Iterable[Attack], target: Unit, field: Battlefield | None = None) -> float:
    """The W or HP lost, if every wound fell on a model like the first to take one and none were wasted.

    Where hit locations apply, a wound counts as its share of what it takes to kill. Only `field` can tell that the
    battle is a skirmish.
    """
    total = 0.0
    for attack in attacks:
        victim = victim_of(attack, target)
        if target.vehicle:
            total += (
                attack.mean_count
                * hit_chance(attack)
                * unsaved_chance(attack, victim)
                * _mean_hull_points(attack, target)
            )
        else:
            wounds = attack.mean_count * unsaved_wound_chance(attack, victim, target)
            total += wounds * _wound_value(attack, victim, field)
    return total


def _mean_hull_points(attack: Attack, target: Unit) -> float:
    """The mean HP that one hit takes before saves. An explosion takes all that are left."""
    total, left = 0.0, target.wounds
    for hit in hull_hits(attack, target):
        explodes = hit.results.count(DamageResult.EXPLODES) / len(hit.results)
        total += hit.chance * (explodes * left + (1 - explodes) * min(hit.hull_points, left))
    return total


def _wound_value(attack: Attack, victim: Model, field: Battlefield | None) -> float:
    """The W that one unsaved wound is worth."""
    W, aimed = victim.profile.W, attack.aim.part if attack.aim else None
    if not aimed and not uses_hit_locations(field, victim):
        return W / math.ceil(W / attack.damage)
    return W / wounds_to_kill(condition_of(victim), victim.profile.T, aimed, attack.damage)


@lru_cache(maxsize=1024)
def wounds_to_kill(condition: Condition, T: int, aimed: BodyPart | None = None, damage: int = 1) -> float:
    """The mean number of unsaved wounds that a model with hit locations takes, the last one included."""
    return injury_states(condition, T, aimed, damage > 1).mean_wounds_to_kill(_MOST_WOUNDS, damage)
