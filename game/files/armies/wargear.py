"""Options: which of a unit's models take them, and what a model is once it has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.files.armies.schema import MAX_LIST_LENGTH, WALKER_KEYS
from game.files.errors import BadValue, quoted
from game.i18n import tr, tr_plural
from game.model.profiles import Power, Profile, Weapon
from game.rules.special.registry import find_rule, rules_of
from game.rules.special.special_rule import Bearer, SpecialRule
from game.rules.special.weapon_fit import misfit
from game.text.lists import join_with_commas

_SAVES = ("Sv", "invulnerable", "feel_no_pain")
_BOUNDS = {"WS": (0, 10), "BS": (0, 10), "W": (1, 100), "A": (0, 100), "Ld": (1, 12), "move": (0.0, 1000.0)}


class Option(Struct, frozen=True, kw_only=True, cache_hash=True):
    """Wargear that a model may buy. `profiles` are the keys of those that may, and `stats` what it adds to them."""

    key: str
    name: str
    profiles: tuple[str, ...]
    replaces: Weapon | None = None
    weapon: Weapon | None = None
    grants: tuple[str, ...] = ()
    stats: tuple[tuple[str, int], ...] = ()
    powers: tuple[Power, ...] = ()
    points: int = 0
    per: int | None = None
    art: str | None = None

    def rules_for(self, bearer: Bearer) -> list[SpecialRule]:
        """Those of the rules that it grants which go on this kind of bearer."""
        return [rule for rule in map(find_rule, self.grants) if rule and bearer in rule.bearers]

    def room_on(self, profile: Profile) -> int:
        """How many times one model may take it: once, or once for each weapon that it can replace."""
        if profile.key not in self.profiles:
            return 0
        return profile.weapons.count(self.replaces) if self.replaces else 1

    def room_in(self, models: Sequence[Profile]) -> int:
        return sum(map(self.room_on, models))


def why_not_for(option: Option, profile: Profile) -> BadValue | None:
    """What stops a profile from taking an option, if anything does."""
    name = quoted(profile.key)
    if option.replaces and option.replaces not in profile.weapons:
        cause = tr("{profile} has no {weapon} to replace", profile=name, weapon=quoted(option.replaces.key))
        return BadValue(cause, tr("Name one of its weapons, or take it out of for."))
    weapons = _weapons(profile, (option,))
    for rule in filter(None, map(find_rule, option.grants)):
        on_a_weapon = Bearer.WEAPON in rule.bearers and not all(misfit(rule, weapon) for weapon in weapons)
        if not on_a_weapon and _bearer(profile) not in rule.bearers:
            cause = tr("neither {profile} nor its weapons can have {rule}", profile=name, rule=quoted(rule.name))
            return BadValue(cause, tr("Remove the rule, or take the profile out of for."))
    lacking = {"HP"}
    if profile.armour:
        lacking = {"T", "W", "Ld", "Sv", "feel_no_pain", *(() if profile.walker else ("move", *WALKER_KEYS))}
    if strays := [stat for stat, _ in option.stats if stat in lacking]:
        cause = tr("{profile} has no {stat} to change", profile=name, stat=strays[0])
        return BadValue(cause, tr("Remove it from stats, or take the profile out of for."))
    return None


def _bearer(profile: Profile) -> Bearer:
    return Bearer.VEHICLE if profile.armour else Bearer.MODEL


def can_equip(models: Sequence[Profile], options: Sequence[tuple[Option, int]]) -> bool:
    try:
        equipped_models(models, options)
    except BadValue:
        return False
    return True


def equipped_models(models: Sequence[Profile], options: Sequence[tuple[Option, int]]) -> tuple[Profile, ...]:
    """The models with so many of each option handed out among them. Raises BadValue if they cannot take them all."""
    if not options:
        return tuple(models)
    return tuple(map(equipped, models, kits_of(models, options)))


def kits_of(models: Sequence[Profile], options: Sequence[tuple[Option, int]]) -> list[tuple[Option, ...]]:
    """The options that each model gets. Raises BadValue if they cannot take them all."""
    # Sorted, so that the order in which a file lists its options changes nothing.
    counts = dict(sorted(options, key=lambda taken: (taken[0].room_in(models), taken[0].key)))
    shared = {option for option, count in counts.items() if count == option.room_in(models)}
    kits: list[list[Option]] = [[] for _ in models]
    for option in sorted(counts, key=lambda option: option not in shared):
        for _ in range(counts[option]):
            if not _hand_out(option, models, kits, shared, set()):
                raise _no_room(option, models, counts)
    return [tuple(sorted(kit, key=lambda option: (option in shared, option.key))) for kit in kits]


def _hand_out(
    option: Option, models: Sequence[Profile], kits: list[list[Option]], shared: set[Option], tried: set[Option]
) -> bool:
    """Gives an option to the model with the least wargear of its own. It may pass another option on to make room."""
    tried.add(option)
    takers = sorted(
        (at for at, model in enumerate(models) if model.key in option.profiles),
        key=lambda at: (sum(each not in shared for each in kits[at]), option.profiles.index(models[at].key)),
    )
    for at in takers:
        if sum(are_rivals(option, each) for each in kits[at]) < option.room_on(models[at]):
            kits[at].append(option)
            return True
    for at in takers:
        for rival in kits[at]:
            if rival not in tried and are_rivals(option, rival) and _hand_out(rival, models, kits, shared, tried):
                kits[at][kits[at].index(rival)] = option
                return True
    return False


def are_rivals(one: Option, other: Option) -> bool:
    """Whether two options take the same place on a model."""
    return one == other or (one.replaces is not None and one.replaces == other.replaces)


def _no_room(option: Option, models: Sequence[Profile], counts: dict[Option, int]) -> BadValue:
    name, room = quoted(option.key), option.room_in(models)
    if not room:
        cure = tr("It is for: {profiles}.", profiles=join_with_commas(option.profiles))
        cause = tr("no model of the unit may take {option}", option=name)
        return BadValue(cause, cure if option.profiles else tr("Remove it."))
    if counts[option] > room or not option.replaces:
        cause = tr(
            "the unit takes {count} of {option}, but has room for {room}", count=counts[option], option=name, room=room
        )
        return BadValue(cause, tr("Take fewer, or add models that may take it."))
    rivals = join_with_commas(quoted(each.key) for each in counts if are_rivals(option, each))
    cause = tr(
        "{options} replace more of {weapon} than the unit has", options=rivals, weapon=quoted(option.replaces.key)
    )
    return BadValue(cause, tr("Take fewer of them: each weapon can be replaced only once."))


@lru_cache(maxsize=1024)
def equipped(profile: Profile, kit: tuple[Option, ...]) -> Profile:
    """A profile with these options. Where two of them give a weapon or a figure, the earlier has the first place."""
    if not kit:
        return profile
    changes = Counter[str]()
    for option in kit:
        changes.update({"W" if stat == "HP" else stat: by for stat, by in option.stats})
    weapons = _weapons(profile, kit)
    if len(weapons) > MAX_LIST_LENGTH:
        cause = tr_plural("a model would carry {count} weapon", "a model would carry {count} weapons", len(weapons))
        raise BadValue(cause, tr("Keep it to {most}.", most=MAX_LIST_LENGTH))
    return replace(
        profile,
        key="+".join((profile.key, *(option.key for option in kit))),
        name=_with_wargear(profile.name, kit),
        weapons=tuple(_improved(weapon, kit) for weapon in weapons),
        rules=_with_rules(profile, [rule for option in kit for rule in option.rules_for(_bearer(profile))]),
        powers=tuple(dict.fromkeys((*profile.powers, *(power for option in kit for power in option.powers)))),
        points=profile.points + sum(option.points for option in kit),
        art=next((option.art for option in kit if option.art), profile.art),
        **{stat: _changed(stat, getattr(profile, stat), by) for stat, by in changes.items()},
    )


def _with_wargear(name: str, kit: Iterable[Option]) -> str:
    """The name is stored, so it is the same in every language. `tr_name` takes it apart again."""
    return f"{name} ({join_with_commas(dict.fromkeys(each.name for each in kit))})"


def _with_rules(bearer: Profile | Weapon, granted: Sequence[SpecialRule]) -> tuple[str, ...]:
    """A granted rule takes the place of the same rule with another number."""
    return tuple({rule.name: str(rule) for rule in (*rules_of(bearer), *granted)}.values())


def _improved(weapon: Weapon, kit: tuple[Option, ...]) -> Weapon:
    """The weapon with each granted rule that suits it. That makes it another kind of weapon, with a key of its own."""
    for option in kit:
        if granted := [rule for rule in option.rules_for(Bearer.WEAPON) if not misfit(rule, weapon)]:
            key, name = f"{weapon.key}+{option.key}", _with_wargear(weapon.name, [option])
            weapon = replace(weapon, key=key, name=name, rules=_with_rules(weapon, granted))
    return weapon


def _changed(stat: str, value: float | None, by: int) -> float | None:
    if stat in _SAVES:
        return None if (save := (value or 7) - by) > 6 else max(2, save)
    least, most = _BOUNDS.get(stat, (1, 10))
    return min(max((value or 0) + by, least), most)


def _weapons(profile: Profile, kit: tuple[Option, ...]) -> tuple[Weapon, ...]:
    kept = list(profile.weapons)
    for option in kit:
        if option.replaces:
            kept.remove(option.replaces)
    bought = [option.weapon for option in kit if option.weapon]
    # A vehicle fires all its weapons. Any other model uses the first that it can, so what it paid for comes first.
    return (*kept, *bought) if profile.armour and not profile.walker else (*bought, *kept)
