"""What a battle teaches, and the gains that each level offers."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.campaign.draws import drawn
from game.campaign.fielding import fighting_profile
from game.campaign.roster import Count, Outcome, Roster, RosterUnit, Soldier
from game.files.armies.wargear import Option
from game.model.profiles import Profile, WeaponType
from game.rules.special.arrival import Scout
from game.rules.special.fighting import Fear, Frenzy
from game.rules.special.morale import Fearless, Stubborn
from game.rules.special.shooting import Relentless
from game.rules.special.special_rule import SpecialRule
from game.rules.special.speed import HitAndRun, Swift
from game.rules.special.survival import Stealth
from game.rules.special.terrain import PathfinderRule

GAINS_OFFERED = 3
MOST_FOR_DESTROYING = 3
_HIGHEST_STAT = 10


class Earnings(Struct, frozen=True):
    """The experience from one battle, by what it was for."""

    fighting: Count
    destroying: Count
    winning: Count
    objective: Count

    @property
    def total(self) -> int:
        return self.fighting + self.destroying + self.winning + self.objective


def earnings(outcome: Outcome, cost: int, kills: int, destroyed: int, at_objective: bool) -> Earnings:
    """For a unit that cost so many points, and killed models that were worth `destroyed`."""
    destroying = min(1 + destroyed // max(cost, 1), MOST_FOR_DESTROYING) if kills else 0
    stayed = outcome is not Outcome.CONCEDED
    return Earnings(int(stayed), destroying, int(outcome is Outcome.WON), int(stayed and at_objective))


def with_offers(roster: Roster) -> Roster:
    """The roster with gains on offer to each veteran who has a level to pick for."""
    for id in [veteran.id for veteran in roster.veterans()]:
        veteran = roster.member(id)
        if veteran.career.level > len(veteran.career.gains) and not veteran.career.offer:
            roster = roster.with_member(replace(veteran, career=replace(veteran.career, offer=_offer(roster, veteran))))
    return roster


def with_gain(roster: Roster, id: int, gain: Option) -> Roster:
    """The roster in which a veteran has picked a gain. One that is not on offer changes nothing."""
    veteran = roster.member(id)
    if gain not in veteran.career.offer:
        return roster
    career = replace(veteran.career, gains=(*veteran.career.gains, gain), offer=())
    return with_offers(roster.with_member(replace(veteran, career=career)))


def _offer(roster: Roster, veteran: RosterUnit | Soldier) -> tuple[Option, ...]:
    """A stat, a special rule and a power. Where there is none of a kind to give, another stat or rule stands in."""
    unit, hero = roster.unit_of(veteran.id), isinstance(veteran, Soldier)
    soldiers = [veteran] if isinstance(veteran, Soldier) else unit.ranks
    models = [fighting_profile(unit, soldier) for soldier in soldiers]
    stats = [_gain(stat, stats=((stat, 1),)) for stat in _stats(models, hero)]
    rules = [_gain(rule.name, grants=(rule.name,)) for rule in _rules(models, alone=len(unit.soldiers) == 1, hero=hero)]
    new_stats = [stat for stat in stats if stat not in veteran.career.gains]
    offer: list[Option] = []
    for kind in (new_stats or stats, rules, _powers(roster, models), stats, rules, stats):
        if len(offer) < GAINS_OFFERED and (left := [gain for gain in kind if gain not in offer]):
            offer.append(drawn(left, roster.seed, "gain", veteran.id, len(veteran.career.gains), len(offer)))
    return tuple(offer)


def _gain(key: str, stats: tuple[tuple[str, int], ...] = (), grants: tuple[str, ...] = ()) -> Option:
    return Option(key=key, name="", profiles=(), stats=stats, grants=grants)


def _stats(models: Sequence[Profile], hero: bool) -> list[str]:
    """The stats that could rise. Those that would double a whole unit's worth are for characters only."""
    first, stats = models[0], ["BS"] if any(model.guns for model in models) else []
    if first.armour:
        stats += ["WS", "A"] if first.walker else []
    else:
        stats += ["WS", "A", "S", "T", "W"] if hero else ["WS", "I", "Ld"]
    rising = [stat for stat in stats if any(getattr(model, stat) < _HIGHEST_STAT for model in models)]
    return [*rising, "HP"] if first.armour else rising


def _rules(models: Sequence[Profile], alone: bool, hero: bool) -> list[type[SpecialRule]]:
    """The special rules that these models lack, and would have a use for."""
    first, weapons = models[0], [weapon for model in models for weapon in model.weapons]
    rules: list[type[SpecialRule]] = [Stealth]
    if not first.hull:
        rules += [Fear, Frenzy]
    if not first.armour and any(weapon.type in (WeaponType.HEAVY, WeaponType.RAPID_FIRE) for weapon in weapons):
        rules.append(Relentless)
    # These work only if the whole unit has them.
    if (alone or not hero) and not first.flyer:
        rules += [Scout] if first.armour else [Scout, Swift, PathfinderRule, HitAndRun]
        if not first.armour and Fearless.name not in first.rules:
            rules.append(Stubborn)
    return [rule for rule in rules if not all(rule.name in model.rules for model in models)]


def _powers(roster: Roster, models: Sequence[Profile]) -> list[Option]:
    """The army's own powers that none of these models knows."""
    if models[0].armour:
        return []
    teachers: Iterable[Profile | Option] = (*roster.faction.profiles, *roster.faction.options)
    powers = dict.fromkeys(power for teacher in teachers for power in teacher.powers)
    unknown = (power for power in powers if not any(power in model.powers for model in models))
    return [Option(key=power.key, name="", profiles=(), powers=(power,)) for power in unknown]
