"""What units are worth, and what they can expect to do to one another, in points."""

from bisect import bisect_left
from functools import lru_cache

from msgspec.structs import replace

from game.model.apply import apply
from game.model.battle import Battle
from game.model.events import Locked
from game.model.profiles import Profile
from game.model.rolls import Reason, Why
from game.model.units import Unit
from game.odds.averages import mean_wounds
from game.odds.chances import of_leadership
from game.rules.attacks import Attack
from game.rules.leadership import leadership
from game.rules.melee import blows
from game.rules.sight import NO_COVER
from game.rules.volleys import Bead, guns, volley_at

# The share of a unit's worth that is lost when it breaks: it may be caught, and otherwise it loses turns.
_ROUT = 0.65


@lru_cache(maxsize=1024)
def _price(profile: Profile) -> float:
    """Armies need not give points, so a model without any is judged by its profile."""
    return (
        profile.points
        or profile.W * (profile.WS + profile.BS + profile.S + profile.T + profile.A + 50 * bool(profile.armour)) / 2
    )


def worth(unit: Unit) -> float:
    fresh = unit.entry.models
    return sum(_price(fresh[model.id]) * (1 + model.profile.W / fresh[model.id].W) / 2 for model in unit.models)


def wounds_left(unit: Unit) -> int:
    return sum(model.profile.W for model in unit.models)


def harm(attacks: tuple[Attack, ...] | list[Attack], target: Unit) -> float:
    """The share of the target that these attacks can expect to destroy."""
    return min(mean_wounds(attacks, target) / wounds_left(target), 1.0)


class Appraisal:
    """Remembers each match-up for as long as neither unit changes."""

    def __init__(self) -> None:
        self._volleys: dict[tuple[object, ...], float] = {}
        self._bands: dict[tuple[int, int], list[float]] = {}
        self._fights: dict[tuple[object, ...], float] = {}

    def bands(self, unit: Unit) -> list[float]:
        """The ranges at which its fire changes."""
        key = unit.id, len(unit.models)
        if key not in self._bands:
            self._bands[key] = sorted({gun.range * share for gun in guns(unit) for share in (0.5, 1.0)})
        return self._bands[key]

    def volley(self, unit: Unit, target: Unit, metres: float, cover: int, moved: bool) -> float:
        bands = self.bands(unit)
        if (band := bisect_left(bands, metres)) == len(bands):
            return 0.0
        key = unit.id, wounds_left(unit), target.id, wounds_left(target), band, cover, moved
        if key not in self._volleys:
            firer = replace(unit, movers=tuple(model.id for model in unit.models if moved), grounded=None, deeds=())
            shelter = None if cover == NO_COVER else Reason(Why.COVER, (cover,))
            attacks = volley_at(firer, target, [Bead(bands[band])] * len(unit.models), shelter).attacks
            self._volleys[key] = harm(attacks, target) * worth(target)
        return self._volleys[key]

    def charge(self, battle: Battle, unit: Unit, target: Unit) -> float:
        """What the unit gains, less what it loses, in the first round of a fight that it charges into."""
        key = unit.id, wounds_left(unit), target.id, wounds_left(target), target.foes, target.fleeing
        if key not in self._fights:
            self._fights[key] = _fight(apply(battle, Locked(unit.id, (target.id,), by_charge=True)), unit.id, target.id)
        return self._fights[key]


def _fight(battle: Battle, charger: int, charged: int) -> float:
    units = battle.units[charger], battle.units[charged]
    # Not everyone gets to strike, and a unit that is already fighting divides its blows.
    effort = [0.85, 0.85 / len(units[1].foes)]
    attacks = [blows(battle, a, {model.id: b.id for model in a.models}) for a, b in (units, units[::-1])]
    left = [1.0, 1.0]
    for step in sorted({attack.initiative or 0 for each in attacks for attack in each}, reverse=True):
        dealt = [
            effort[own] * left[own] * harm([a for a in attacks[own] if a.initiative == step], units[1 - own])
            for own in (0, 1)
        ]
        left = [max(left[0] - dealt[1], 0.0), max(left[1] - dealt[0], 0.0)]
    margin = (1 - left[1]) * len(units[1].models) - (1 - left[0]) * len(units[0].models)
    losses = []
    for unit, share, lost_by in zip(units, left, (-margin, margin), strict=True):
        lost_by = -9 if unit.vehicle else lost_by
        nerve = leadership(battle, unit).value
        breaks = (
            sum(1 - of_leadership(nerve - by) for by in (round(lost_by + luck) for luck in (-1.5, 0, 1.5)) if by > 0)
            / 3
        )
        losses.append(worth(unit) * (1 - share + share * breaks * _ROUT))
    if units[1].fleeing:
        stands = of_leadership(leadership(battle, units[1]).value)
        return (1 - stands) * worth(units[1]) + stands * (losses[1] - losses[0])
    return losses[1] - losses[0]
