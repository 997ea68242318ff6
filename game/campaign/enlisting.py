"""How units join a roster and get their names, and who leads it."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from game.campaign.draws import drawn
from game.campaign.roster import Memorial, Roster, RosterUnit, Soldier
from game.files.armies.army_list import ListedUnit
from game.files.armies.wargear import kits_of
from game.files.spelling import first_free_name


def enlisted(roster: Roster, listed: ListedUnit) -> Roster:
    """The roster with one more unit, whose characters are given names."""
    pairs = enumerate(zip(listed.drawn_models, kits_of(listed.models, listed.options), strict=True), roster.next_id + 1)
    soldiers = tuple(Soldier(id=id, profile=profile, wargear=kit) for id, (profile, kit) in pairs)
    keys = {unit.key for unit in roster.units}
    unit = RosterUnit(
        id=roster.next_id,
        key=first_free_name(listed.key, keys.__contains__),
        name=_unused(listed.name, _names_in_use(roster)),
        soldiers=soldiers,
        files=listed.files,
    )
    roster = replace(roster, units=(*roster.units, unit), next_id=roster.next_id + 1 + len(soldiers))
    for soldier in soldiers:
        if soldier.profile.character or (roster.skirmish and not soldier.profile.armour):
            roster = roster.with_member(replace(soldier, name=fresh_name(roster, roster.faction.names, soldier.id)))
    return roster


def fresh_name(roster: Roster, names: Sequence[str], id: int) -> str:
    """One of the names that nobody has had, living or dead. When they run out, they come again with numbers."""
    taken = _names_in_use(roster)
    return _unused(drawn([name for name in names if name not in taken] or names, roster.seed, "name", id), taken)


def _names_in_use(roster: Roster) -> set[str]:
    everyone: list[RosterUnit | Soldier | Memorial] = [*roster.units, *roster.soldiers, *roster.dead]
    return {each.name for each in everyone}


def _unused(name: str, taken: set[str]) -> str:
    if name not in taken:
        return name
    return next(numbered for number in count(2) if (numbered := f"{name} {number}") not in taken)


def most_senior(soldiers: Iterable[Soldier]) -> Soldier | None:
    """Who leads: a hero, then the highest Ld, then the most experienced, then the dearest. A vehicle never does."""
    able = [soldier for soldier in soldiers if not soldier.profile.armour]
    return max(able, key=_seniority, default=None)


def _seniority(soldier: Soldier) -> tuple[bool, int, int, int]:
    return soldier.armed.character, soldier.armed.Ld, soldier.career.experience, soldier.points


def with_general(roster: Roster, among: Iterable[Soldier] | None = None) -> Roster:
    """The roster under its most senior soldier, unless its general lives. One from the ranks is given a name."""
    if any(soldier.id == roster.general for soldier in roster.soldiers):
        return roster
    if not (heir := most_senior(roster.soldiers if among is None else among)):
        return replace(roster, general=None)
    if not heir.name:
        # He brings with him what he learnt in the ranks.
        career = replace(roster.unit_of(heir.id).career, background="")
        roster = roster.with_member(
            replace(heir, name=fresh_name(roster, roster.faction.names, heir.id), career=career)
        )
    return replace(roster, general=heir.id)
