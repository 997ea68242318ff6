"""What a unit is made of and is worth, wherever it stands. Like units share their stats, and so their tables."""

import math
from collections import Counter
from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from game.cache import cached_by_identity
from game.model.battle import Battle
from game.model.events import Condition, KindOfTest
from game.model.powers import boosted
from game.model.profiles import Profile
from game.model.units import Unit
from game.odds.averages import typical_model
from game.odds.estimates.crowding import crowding_of
from game.rules.melee.fear_and_impact import causes_fear
from game.rules.melee.fleeing_and_pursuit import pursuit_dice_of
from game.rules.melee.melee_attacks import supporting_ranks
from game.rules.melee.score_and_break_test import has_banner
from game.rules.morale.leadership import Leadership, leadership_rules
from game.rules.shooting.targeting import RANKS_FROM_ABOVE, SHOOTING_RANKS
from game.rules.special.registry import rules_of, unit_rules
from game.rules.special.weapon_area import area_of
from game.rules.wounds.feel_no_pain import to_feel_no_pain
from game.rules.wounds.hit_locations import condition_of, uses_hit_locations

# What indirect fire does without sight, against what it does with it.
_BLIND_FIRE = 0.45
_BEST_GUNS = 1.25

ProfileCounts: TypeAlias = tuple[tuple[Profile, int], ...]


def model_value(profile: Profile) -> float:
    """A model's worth in points. Armies need not give points, so a model without any is judged by its profile."""
    skills = profile.WS + profile.BS + profile.S + profile.T + profile.A + (50 if profile.armour else 0)
    return profile.points or profile.W * skills / 2


def health_share(fresh: Profile, now: Condition) -> float:
    """The share of its price that a model in this condition is still worth."""
    skill = (now.WS + now.BS + 1) / (fresh.WS + fresh.BS + 1)
    upright = 0.8 if now.injuries.down else 1.0
    return now.W / fresh.W * (0.4 + 0.6 * skill) * upright * 0.93 ** len(now.injuries.hit)


class UnitStats:
    """What the estimates need to know of a unit. `groups` counts its models by profile.

    `victim` is the unhurt profile that attacks fall on, with any power's and any medic's help, and
    `size` is how many of those the unit can lose.
    `general_Ld` is the Ld of the general, if he is in the unit. `steadies` is the reason, if there is one, for which
    friends near it roll failed Leadership tests again. `blind_fire` is the share of its fire that needs no sight.
    """

    def __init__(
        self,
        groups: ProfileCounts,
        files: int,
        victim: Profile,
        hit_locations: bool,
        size: float,
        worth: float,
        general_Ld: int,
        fire_points: int | None = None,
    ) -> None:
        self.groups, self.files, self.victim, self.hit_locations = groups, files, victim, hit_locations
        self.size, self.worth, self.general_Ld = size, worth, general_Ld
        self.count = sum(count for _, count in groups)
        self.firing = min(files * SHOOTING_RANKS / self.count, 1.0) if files else 1.0
        # How many times as many fire at a lower target.
        self.from_above = min(files * RANKS_FROM_ABOVE / self.count, 1.0) / self.firing if files else 1.0
        self.range = max((gun.range for profile, _ in groups for gun in profile.guns), default=0.0)
        if fire_points is not None:
            # The best guns take the fire points, so they do more than their share.
            self.firing = min(_BEST_GUNS * fire_points / self.count, 1.0)
        self.pursuit = pursuit_dice_of([profile for profile, _ in groups])
        self.extra_dice = self.pursuit.extra
        self.leadership_rules = leadership_rules([profile for profile, _ in groups])
        rules = [rule for profile, _ in groups for rule in rules_of(profile)]
        self.banner, self.causes_fear = has_banner(rules), causes_fear(rules)
        self.ignores_fear = causes_fear(unit_rules([profile for profile, _ in groups]))
        self.never_tests = Leadership(0, self.leadership_rules).test(KindOfTest.MORALE).value is None
        self.has_impact = any(rule.impact_hits() for rule in rules)
        self.supporting_ranks = supporting_ranks(max(groups, key=lambda group: group[1])[0])
        self.steadies = next((rule.reason for rule in rules if rule.steadies_within), None)
        self.steadies_within = max([rule.steadies_within for rule in rules], default=0.0)
        self.base = victim.stands_on.width
        self.crowding = crowding_of(self.count, self.base, in_ranks=bool(files))
        self.blind_fire = _BLIND_FIRE * sum(count for profile, count in groups if _fires_blind(profile)) / self.count
        self.width = self.base * (files or 1.2 * math.sqrt(self.count) - 0.2)
        self.depth = self.base * math.ceil(self.count / files) if files else self.width


def _fires_blind(profile: Profile) -> bool:
    return any((area := area_of(gun)) and area.indirect and not area.smoke for gun in profile.guns)


def _without(profile: Profile, lost: tuple[str, ...]) -> Profile:
    return replace(profile, rules=tuple(rule for rule in profile.rules if rule not in lost)) if lost else profile


_shared = lru_cache(maxsize=4096)(UnitStats)


@cached_by_identity(
    500, lambda battle, unit: (unit.models, unit.block, unit.holds, unit.lost_rules, battle.field.skirmish)
)
def stats_of(battle: Battle, unit: Unit) -> UnitStats:
    files = unit.block.files if unit.block else 0
    fresh, victim = unit.entry.models, typical_model(unit)
    profiles = {id(model.profile): model.profile for model in unit.models}
    counts = Counter(id(model.profile) for model in unit.models)
    size = worth = 0.0
    for model in unit.models:
        whole = fresh[model.id]
        left = 1.0 if model.profile is whole and not model.injuries.down else health_share(whole, condition_of(model))
        size += left * whole.W / fresh[victim.id].W
        worth += model_value(whole) * (0.25 + 0.75 * left)
    groups = tuple((_without(profiles[each], unit.lost_rules), count) for each, count in counts.items())
    general_Ld = max((model.profile.Ld for model in unit.models if model.general), default=0)
    unhurt = boosted(fresh[victim.id], fresh[victim.id], unit.powers) if unit.powers else fresh[victim.id]
    if (pain := to_feel_no_pain(unhurt, unit)) and pain.value != unhurt.feel_no_pain:
        unhurt = replace(unhurt, feel_no_pain=pain.value)
    places = building.fire_points if unit.holds and (building := battle.building(unit.holds.id)) else None
    return _shared(groups, files, unhurt, uses_hit_locations(battle.field, victim), size, worth, general_Ld, places)
