"""Short descriptions of sides, units, profiles and weapons."""

from game.i18n import tr, tr_context, tr_name, tr_plural, translatable, translatable_context
from game.model.battle import Battle
from game.model.profiles import Profile, Weapon, WeaponType
from game.model.units import TurnFlag, Unit, VehicleEffect
from game.rules.melee.ranks_and_flanks import counting_ranks
from game.rules.special.area_weapons import Blast
from game.rules.special.registry import rules_of
from game.rules.special.special_rule import SpecialRule
from game.text.descriptions.statuses import statuses
from game.text.lists import join_with_commas
from game.text.quantities import distance_number, inches_shown, metres_text
from game.text.value_labels import label

STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
_COLOURED_NAMES = (translatable("{name} (blue)"), translatable("{name} (orange)"))
_TURN_FLAGS = {
    TurnFlag.RALLIED: translatable_context("what a unit has done", "Rallied"),
    TurnFlag.MOVED: translatable_context("what a unit has done", "Moved"),
    TurnFlag.REFORMED: translatable_context("what a unit has done", "Reformed"),
    TurnFlag.WITHDRAWING: translatable_context("what a unit has done", "Tried to withdraw"),
    TurnFlag.SHOCKED: translatable_context("what a unit has done", "Tank shock"),
    TurnFlag.UNLOADED: translatable_context("what a unit has done", "Unloaded"),
    TurnFlag.RAN: translatable_context("what a unit has done", "Ran"),
    TurnFlag.TRIED_POWER: translatable_context("what a unit has done", "Tried a power"),
    TurnFlag.FIRED: translatable_context("what a unit has done", "Fired"),
    TurnFlag.CHARGED: translatable_context("what a unit has done", "Charged"),
    TurnFlag.OVERWATCH: translatable_context("what a unit has done", "Fired overwatch"),
}
_HULL_TURN_FLAGS = _TURN_FLAGS | {TurnFlag.RAN: translatable_context("what a unit has done", "Went flat out")}


def side_name(battle: Battle, side: int) -> str:
    """The player's name or else the army's, with its colour if both sides go by the same name."""
    names = [army.player or tr_name(army.name) for army in battle.armies]
    return tr(_COLOURED_NAMES[side], name=names[side]) if names[0] == names[1] else names[side]


def status_labels(unit: Unit) -> list[str]:
    """The states that the unit is in, such as "Fleeing"."""
    return [label(status) for status in statuses(unit)]


def turn_flag_labels(unit: Unit) -> list[str]:
    """What the unit has done in this turn, such as "Moved"."""
    messages = _HULL_TURN_FLAGS if unit.hull else _TURN_FLAGS
    if TurnFlag.WITHDREW in unit.turn_flags:
        messages = messages | {TurnFlag.WITHDRAWING: translatable_context("what a unit has done", "Withdrew")}
    return [tr(message) for flag, message in messages.items() if flag in unit.turn_flags]


def stats_of(profile: Profile) -> tuple[str, ...]:
    """The stats that a profile's card shows, as names of its attributes. `stat_label` gives their headings."""
    if profile.walker:
        return ("WS", "BS", "S", "I", "A")
    return ("BS",) if profile.armour else STATS


def special_save_labels(profile: Profile) -> list[str]:
    """What protects a model besides its armour."""
    labels = []
    if profile.invulnerable:
        labels.append(tr("{save}+ invulnerable", save=profile.invulnerable))
    if profile.feel_no_pain:
        labels.append(tr("Feel No Pain {roll}+", roll=profile.feel_no_pain))
    return labels


def vehicle_fire_text(vehicle: Unit, weapons: float) -> str:
    """What a vehicle may fire if its speed leaves so many weapons at full BS. It follows the speed and a colon."""
    guns = len(vehicle.models[0].profile.guns)
    if not guns:
        return tr("it has no guns")
    if not weapons or any(map(vehicle.suffers, (VehicleEffect.SHAKEN, VehicleEffect.STUNNED, VehicleEffect.JINKING))):
        return tr("snap shots only")
    return tr("every weapon fires") if weapons >= guns else tr("one weapon, and snap shots")


def weapon_text(weapon: Weapon) -> str:
    """A weapon's profile, such as "Heavy 2, 360 m, S5, AP4"."""
    parts = [label(weapon.type)]
    if weapon.type in (WeaponType.ASSAULT, WeaponType.HEAVY):
        parts = [f"{label(weapon.type)} {weapon.shot_dice or weapon.shots}"]
    if weapon.shoots or weapon.thrown:
        parts.append(range_text(weapon))
    strength = f"{weapon.S:+d}" if weapon.type is WeaponType.MELEE else weapon.S
    parts.append(tr_context("a weapon's Strength", "S{strength}", strength=strength))
    if weapon.AP:
        parts.append(tr_context("a weapon's armour piercing", "AP{ap}", ap=weapon.AP))
    if weapon.arc:
        parts.append(label(weapon.arc))
    return join_with_commas([*parts, *_weapon_rule_labels(weapon)])


def _weapon_rule_labels(weapon: Weapon) -> list[str]:
    """The titles of a weapon's rules. A blast's has its radius, which is a bare number unless it is in inches."""

    def title(rule: SpecialRule) -> str:
        in_inches = inches_shown() and isinstance(rule, Blast)
        return tr(rule.title, number=metres_text(rule.number or 0)) if in_inches else rule.label

    return [title(rule) for rule in rules_of(weapon)]


def range_text(weapon: Weapon) -> str:
    """Such as "360 m", or "90–720 m" for a weapon with a least range."""
    if not weapon.min_range:
        return metres_text(weapon.range)
    return tr("{least}–{distance}", least=distance_number(weapon.min_range), distance=metres_text(weapon.range))


def formation_text(unit: Unit) -> str:
    """A regiment's frontage and counting ranks, such as "5 wide, 2 counting ranks"."""
    assert unit.block
    return tr_plural(
        "{files} wide, {count} counting rank",
        "{files} wide, {count} counting ranks",
        counting_ranks(unit),
        files=unit.block.files,
    )
