"""What one model does to another in a round of a fight, on average. The rules are asked about a fight of two."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from game.model.profiles import Profile
from game.odds.estimates.duels import DUEL_TARGETS, Striking, duel
from game.players.computer.evaluation.shooting_estimate import expected_kills
from game.rules.melee.fear_and_impact import impacts_on
from game.rules.melee.melee_attacks import blows, slow_strikers, step_of

KillsOf: TypeAlias = Callable[[Profile, Profile, bool, Striking], float]


@lru_cache(maxsize=8192)
def kills_by_blows(profile: Profile, victim: Profile, hit_locations: bool, how: Striking) -> float:
    """How many models like the victim one model's blows kill."""
    battle = duel(profile, victim, how)
    attacks = blows(battle, battle.units[0], DUEL_TARGETS, supporting=(0,) if how.supporting else ())
    return expected_kills(attacks, victim, hit_locations)


@lru_cache(maxsize=1024)
def kills_by_impact(profile: Profile, victim: Profile, hit_locations: bool, how: Striking) -> float:
    """How many models like the victim one model kills as it charges into them."""
    battle = duel(profile, victim, how)
    return expected_kills(impacts_on(battle, battle.units[0], DUEL_TARGETS), victim, hit_locations)


@lru_cache(maxsize=4096)
def striking_step(profile: Profile, victim: Profile) -> int:
    """The Initiative step at which a model strikes at this victim."""
    if not any(weapon.rules for weapon in profile.weapons):
        return profile.I
    battle = duel(profile, victim, Striking())
    return step_of(battle.units[0].models[0], slow_strikers(battle, battle.units[0], DUEL_TARGETS, ()))
