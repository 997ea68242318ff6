"""What one model does to another in a round of a fight, on average. The rules are asked about a fight of two."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from game.model.battle import Battle
from game.model.battlefield import Battlefield, Edge, Zone
from game.model.profiles import Army, Profile
from game.model.units import TurnFlag
from game.players.computer.evaluation.shooting_estimate import expected_kills
from game.players.computer.evaluation.unit_stats import one_model_unit
from game.rules.melee.fear_and_impact import impacts_on
from game.rules.melee.melee_attacks import blows, slow_strikers, step_of

_ZONE, _ARMY = Zone((), Edge.TOP), Army(name="", units=())
_EMPTY_BATTLE = Battle(field=Battlefield(size=(1.0, 1.0), zones=(_ZONE, _ZONE)), armies=(_ARMY, _ARMY), units=())
# The one model of the first unit strikes at the second.
_TARGETS = {0: 1}


class Striking(NamedTuple):
    """How a model comes to strike. `afraid` is for the striker, and then for its victim."""

    charging: bool = False
    first_round: bool = False
    supporting: bool = False
    afraid: tuple[bool, bool] = (False, False)


KillsOf: TypeAlias = Callable[[Profile, Profile, bool, Striking], float]


def _duel(profile: Profile, victim: Profile, how: Striking) -> Battle:
    ours, theirs = ((TurnFlag.AFRAID,) * afraid for afraid in how.afraid)
    flags = (*ours, TurnFlag.CHARGED) if how.charging else ours
    striker = replace(one_model_unit(profile), turn_flags=flags, foes=(1,), has_fought=not how.first_round)
    return replace(_EMPTY_BATTLE, units=(striker, replace(one_model_unit(victim, 1), turn_flags=theirs, foes=(0,))))


@lru_cache(maxsize=8192)
def kills_by_blows(profile: Profile, victim: Profile, hit_locations: bool, how: Striking) -> float:
    """How many models like the victim one model's blows kill."""
    battle = _duel(profile, victim, how)
    attacks = blows(battle, battle.units[0], _TARGETS, supporting=(0,) if how.supporting else ())
    return expected_kills(attacks, victim, hit_locations)


@lru_cache(maxsize=1024)
def kills_by_impact(profile: Profile, victim: Profile, hit_locations: bool, how: Striking) -> float:
    """How many models like the victim one model kills as it charges into them."""
    battle = _duel(profile, victim, how)
    return expected_kills(impacts_on(battle, battle.units[0], _TARGETS), victim, hit_locations)


@lru_cache(maxsize=4096)
def striking_step(profile: Profile, victim: Profile) -> int:
    """The Initiative step at which a model strikes at this victim."""
    if not any(weapon.rules for weapon in profile.weapons):
        return profile.I
    battle = _duel(profile, victim, Striking())
    return step_of(battle.units[0].models[0], slow_strikers(battle, battle.units[0], _TARGETS, ()))
