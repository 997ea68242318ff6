"""Fills a list up to a number of points, or cuts it down to them."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum

from msgspec.structs import replace

from game.files.armies.army_list import ArmyList, ListedUnit
from game.files.armies.editing import recruiting
from game.files.armies.legality import is_too_large, unit_fault
from game.files.armies.regularity import allowance, too_many, unit_irregularities
from game.files.armies.wargear import Option, are_rivals
from game.model.profiles import INFANTRY_MOVE, Profile
from game.rules.special.registry import rules_of
from game.rules.special.special_rule import Bearer, SpecialRule

# How many sizes and kits are tried for a unit before it is given up, and how many times a whole list is.
_TRIES = 4
_FEWEST_LED = 3
_NEARLY_ALL, _SHORT_LIST = 0.97, 10
_LEADER_CHANCE, _WARGEAR_CHANCE = 0.6, 0.55
# No unit takes more of the points than this, unless nothing cheaper can be had.
_LARGEST_SHARE = 0.35
# Up to these points, a skirmish list is filled with single models.
_LARGEST_SKIRMISH = 250


class _Role(Enum):
    """A kind of unit, with the share of the points that a list aims to spend on it."""

    TROOPS = 0.48
    HEAVY = 0.24
    FAST = 0.16
    HERO = 0.12


def fit_to_points(
    listed: ArmyList, profiles: Sequence[Profile], options: Sequence[Option], points: int, seed: int
) -> ArmyList:
    """The list with as nearly this many points as it can have, and no more. The same seed gives the same list.

    What it already has is kept as far as the points allow, and a regular list stays regular.
    """
    chance, tried = random.Random(seed), []
    for _ in range(_TRIES):
        tried.append(fitted := _Fitter(listed, profiles, options, points, chance).fitted())
        # Only a short list can be left with many points that nothing fits into.
        if fitted.points >= _NEARLY_ALL * points or len(fitted.units) > _SHORT_LIST:
            break
    return max(tried, key=lambda each: each.points)


def _under_best_general(listed: ArmyList) -> ArmyList:
    heroes = [(model.Ld, model.points, unit.key) for unit in listed.units for model in unit.models if model.character]
    return replace(listed, general=max(heroes)[-1]) if heroes else listed


def _role(profile: Profile) -> _Role:
    if profile.character:
        return _Role.HERO
    if recruiting.stands_alone(profile):
        return _Role.HEAVY
    return _Role.FAST if profile.move > INFANTRY_MOVE else _Role.TROOPS


class _Fitter:
    def __init__(
        self,
        listed: ArmyList,
        profiles: Sequence[Profile],
        options: Sequence[Option],
        points: int,
        chance: random.Random,
    ) -> None:
        self.listed, self._points, self._chance, self._options = listed, points, chance, options
        # What costs nothing would be taken without end.
        self._profiles = [profile for profile in profiles if profile.points]
        self._singly = listed.skirmish and points <= _LARGEST_SKIRMISH
        self._attendants = set[Profile]() if self._singly else self._find_attendants()

    def fitted(self) -> ArmyList:
        self.cut()
        kept, general = {unit.key for unit in self.listed.units}, self.listed.general
        self.recruit()
        self.top_up(spared=kept)
        self.top_up(spared=set())
        return self.listed if general else _under_best_general(self.listed)

    def _find_attendants(self) -> set[Profile]:
        """The profiles, such as sergeants and medics, that are taken only to join a unit of others."""
        fielded = {unit.main_profile for unit in self.listed.units if len(unit.models) > 1}
        sized = [recruiting.new_unit(profile) for profile in self._profiles if profile.size]
        return {
            profile
            for profile in self._profiles
            if profile not in fielded and not profile.character and any(_suits(profile, unit) for unit in sized)
        }

    def cut(self) -> None:
        """Takes out models and units until the list is within the points, with no more of a profile than they allow."""
        was_over = self.listed.points > self._points
        while was_over and self.listed.units:
            over = self.listed.points - self._points
            crowded = {key for each in too_many(self.listed) for key in each.units}
            if over <= 0 and not crowded:
                return
            units = [unit for unit in self.listed.units if over > 0 or unit.key in crowded]
            smaller = [each for unit in units for each in self._smaller(unit) if 0 < over <= unit.points - each.points]
            if smaller:
                self.listed = recruiting.with_changed(self.listed, max(smaller, key=lambda unit: unit.points))
            else:
                copies = Counter(unit.main_profile for unit in units)
                spare = [unit for unit in units if unit.key != self.listed.general] or units
                (unit,) = self._chance.choices(spare, [copies[unit.main_profile] ** 3 for unit in spare])
                self.listed = recruiting.without_unit(self.listed, unit)

    def _smaller(self, unit: ListedUnit) -> Iterator[ListedUnit]:
        for size in recruiting.usual_sizes(unit.main_profile):
            if (fewer := len(unit.models) - size) > 0 and (left := unit.models.count(unit.main_profile) - fewer) > 0:
                smaller = recruiting.with_count(unit, unit.main_profile, left)
                if self._is_sound(smaller):
                    yield smaller

    def recruit(self) -> None:
        """Adds units while any fits: first the general's, and then whichever kind the list is shortest of."""
        largest = self._points * _LARGEST_SHARE
        while self._add_one(largest) or (len(self.listed.units) < 2 and self._add_one(self._points)):
            pass

    def _add_one(self, largest: float) -> bool:
        for profile in self._by_need():
            for attempt in range(_TRIES):
                unit = self._unit_of(profile, plain=attempt == _TRIES - 1)
                if unit.points <= largest and self._accept(recruiting.with_unit(self.listed, unit), unit):
                    return True
        return False

    def _by_need(self) -> list[Profile]:
        """The profiles in a random order that favours roles that are short of points, and what is not yet fielded."""
        spent, copies = Counter[_Role](), Counter(unit.main_profile for unit in self.listed.units)
        for model in (model for unit in self.listed.units for model in unit.entry.models):
            spent[_role(model)] += model.points
        copies.update(model for unit in self.listed.units for model in unit.models if model.character)

        def need(profile: Profile) -> float:
            role = _role(profile)
            if role is _Role.HERO and not self.listed.general:
                return 100 + profile.Ld + 1.5 * self._chance.random()
            return (1 - spent[role] / (role.value * self._points) + self._chance.random()) / (1 + copies[profile])

        grounded = sum(not unit.main_profile.flyer for unit in self.listed.units) >= 3
        heroes = not self.listed.general or spent[_Role.HERO] < _Role.HERO.value * self._points
        offered = [
            profile
            for profile in self._profiles
            if profile not in self._attendants and (grounded or not profile.flyer) and (heroes or not profile.character)
        ]
        return sorted(offered, key=need, reverse=True)

    def _unit_of(self, profile: Profile, plain: bool) -> ListedUnit:
        """A unit with this profile in it. A plain one is as cheap as can be."""
        unit = recruiting.new_unit(profile, self._singly)
        if plain or self._singly:
            return unit if plain else self._armed(unit)
        if profile.character:
            troops = [
                each for each in self._profiles if each not in self._attendants and not recruiting.stands_alone(each)
            ]
            escorts = [each for each in map(recruiting.new_unit, troops) if _suits(profile, each)]
            return self._armed(self._sized(self._chance.choice(escorts), profile) if escorts else unit)
        leaders = [each for each in self._profiles if each in self._attendants and _suits(each, unit)]
        led = leaders and self._chance.random() < _LEADER_CHANCE
        return self._armed(self._sized(unit, self._chance.choice(leaders) if led else None))

    def _sized(self, unit: ListedUnit, leader: Profile | None) -> ListedUnit:
        """The unit at a random usual size, in which the leader takes one place."""
        sizes = recruiting.usual_sizes(unit.main_profile)
        size = sizes[int(self._chance.triangular(0, len(sizes), len(sizes) / 3)) % len(sizes)]
        ranks = (unit.main_profile,) * size
        return recruiting.with_models(unit, (leader, *ranks[1:]) if leader else ranks)

    def _armed(self, unit: ListedUnit) -> ListedUnit:
        for option in self._chance.sample(self._options, len(self._options)):
            if self._chance.random() < _WARGEAR_CHANCE:
                unit = _with_usual(unit, option)
        return unit

    def top_up(self, spared: set[str]) -> None:
        """Spends what is left on whole ranks, more models and wargear, for the units that are not spared."""
        keys = [unit.key for unit in self.listed.units if unit.key not in spared]
        while keys:
            key = self._chance.choice(keys)
            unit = next(unit for unit in self.listed.units if unit.key == key)
            larger = (each for each in self._larger(unit) if each.points > unit.points)
            if not any(self._accept(recruiting.with_changed(self.listed, each), each) for each in larger):
                keys.remove(key)

    def _larger(self, unit: ListedUnit) -> Iterator[ListedUnit]:
        main, models = unit.main_profile, len(unit.models)
        if models > 1 and not self._singly and models < (most := recruiting.usual_sizes(main)[-1]):
            rank = unit.files - models % unit.files if unit.files else 1
            yield recruiting.with_count(unit, main, unit.models.count(main) + min(rank, most - models))
        for option in self._chance.sample(self._options, len(self._options)):
            yield _with_usual(unit, option)

    def _is_sound(self, unit: ListedUnit) -> bool:
        return not unit_fault(unit.entry) and not any(unit_irregularities(unit, self.listed.skirmish))

    def _accept(self, listed: ArmyList, unit: ListedUnit) -> bool:
        """Takes a list in which this unit is new or changed, if that is within the points and breaks nothing."""
        if listed.points > self._points or not self._is_sound(unit):
            return False
        if is_too_large(len(listed.units), sum(len(each.models) for each in listed.units)):
            return False
        if len(listed.units) > len(self.listed.units) and any(
            listed.units[-1].key in each.units for each in too_many(listed)
        ):
            return False
        self.listed = listed
        return True


def _serves_whole_unit(rule: SpecialRule) -> bool:
    return rule.is_banner or rule.one_is_enough or bool(rule.unit_feel_no_pain())


def _suits(leader: Profile, unit: ListedUnit) -> bool:
    """Whether a model belongs with a unit that it leads or serves: it keeps up, and shoots if the unit does."""
    ranks = unit.main_profile
    serves = leader != ranks and leader.base == ranks.base and any(map(_serves_whole_unit, rules_of(leader)))
    keeps_up = leader.move == ranks.move and bool(leader.guns) >= bool(ranks.guns)
    return len(unit.models) >= _FEWEST_LED and keeps_up and (serves or recruiting.can_lead(leader, unit))


def _with_usual(unit: ListedUnit, option: Option) -> ListedUnit:
    """The unit with as many of an option as players take, unless it has that already or a rival to it."""
    if any(are_rivals(option, each) for each, _ in unit.options) or not (allowed := allowance(option, unit)):
        return unit
    serves_unit = any(map(_serves_whole_unit, option.rules_for(Bearer.MODEL))) or option.powers
    return recruiting.with_option(unit, option, 1 if serves_unit else allowed)
