"""A roster as it takes the field: profiles with their gains and injuries, and who may be chosen."""

from collections.abc import Collection

from msgspec.structs import replace

from game.campaign.enlisting import most_senior
from game.campaign.roster import Roster, RosterUnit, Soldier
from game.files.armies.schema import FRONTAGES
from game.files.armies.wargear import Option, equipped
from game.i18n import tr, tr_plural
from game.model.profiles import Army, BodyPart, Profile, UnitEntry
from game.model.units import ARMS
from game.rules.special.fighting import Hatred

_HATRED = Option(key=Hatred.name, name="", profiles=(), grants=(Hatred.name,))


def fighting_profile(unit: RosterUnit, soldier: Soldier) -> Profile:
    """The soldier with its wargear, its gains and its lost limbs. Only the wargear changes its price."""
    armed, gains = soldier.armed, _gains_of(unit, soldier)
    veteran = equipped(armed, (*gains, _HATRED) if soldier.hatred else gains)
    arms = sum(limb in ARMS for limb in soldier.lost)
    return replace(
        veteran,
        key=armed.key,
        name=soldier.name or armed.name,
        WS=max(0, veteran.WS - len(soldier.lost)),
        BS=max(0, veteran.BS - arms),
        missing=tuple(part for part in BodyPart if part in soldier.lost),
    )


def _gains_of(unit: RosterUnit, soldier: Soldier) -> tuple[Option, ...]:
    """A unit's stats go to its rank and file, its special rules to its characters too, and a power to its leader."""
    if soldier.name:
        return (*soldier.career.gains, *(gain for gain in unit.career.gains if gain.grants))
    leader = most_senior(each for each in unit.ranks if each.fit)
    return tuple(gain for gain in unit.career.gains if not gain.powers or (leader and soldier.id == leader.id))


def unit_entry(unit: RosterUnit, soldiers: Collection[Soldier]) -> UnitEntry:
    """These soldiers of a unit, as a unit of an army. Too few to fill a rank fight as a squad."""
    models = tuple(fighting_profile(unit, soldier) for soldier in soldiers)
    files = unit.files if len(models) >= FRONTAGES[0] else None
    return UnitEntry(key=unit.key, name=unit.title, models=models, files=files)


def chosen_units(roster: Roster, chosen: Collection[int]) -> list[RosterUnit]:
    """The units with these ids, in the order that they have in the battle."""
    return [unit for unit in roster.units if unit.id in chosen and unit.fit]


def commander(roster: Roster, chosen: Collection[int]) -> Soldier | None:
    """Who leads these units: the general or, if he is not among them, the most senior of those who are."""
    present = [soldier for unit in chosen_units(roster, chosen) for soldier in unit.fit]
    return next((soldier for soldier in present if soldier.id == roster.general), None) or most_senior(present)


def army_of(roster: Roster, chosen: Collection[int]) -> Army:
    units, leader = (
        tuple(unit_entry(unit, unit.fit) for unit in chosen_units(roster, chosen)),
        commander(roster, chosen),
    )
    used = {model.art for entry in units for model in entry.models}
    return replace(
        roster.faction.army,
        units=units,
        general=roster.unit_of(leader.id).key if leader else None,
        pictures=tuple(picture for picture in roster.faction.army.pictures if picture.key in used),
    )


def ground_units(roster: Roster) -> list[RosterUnit]:
    """The units that could fight a battle by themselves. Flyers alone would lose it at once."""
    return [unit for unit in roster.units if unit.fit and not unit.soldiers[0].profile.flyer]


def allowance(roster: Roster, points: int | None) -> int:
    """The most that may be fielded where the limit is `points`. There is always room for the cheapest unit."""
    if points is None:
        return roster.points
    return max(points, min((unit.points for unit in ground_units(roster)), default=0))


def why_cannot_field(roster: Roster, chosen: Collection[int], points: int | None) -> str:
    """A sentence for the player, or "" if these units may fight."""
    if not any(unit.id in chosen for unit in ground_units(roster)):
        return tr("Choose at least one unit that is not a flyer.")
    over = sum(unit.points for unit in chosen_units(roster, chosen)) - allowance(roster, points)
    return tr_plural("That is {count} point too many.", "That is {count} points too many.", over) if over > 0 else ""
