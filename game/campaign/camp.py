"""The camp: what supplies can buy. A point's worth of anything costs one of supplies."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.enlisting import enlisted, fresh_name, with_general
from game.campaign.roster import Roster, RosterUnit, Soldier
from game.files.armies.army_list import ArmyList, ListedUnit
from game.files.armies.editing import recruiting
from game.files.armies.legality import is_too_large, unit_fault
from game.files.armies.regularity import allowance, too_many
from game.files.armies.wargear import Option, can_equip
from game.i18n import tr, tr_plural
from game.model.profiles import BodyPart, Profile

LEAST_LIMB_PRICE = 5


class Ware(StrEnum):
    REPAIR = "repair"
    LIMB = "limb"
    REPLACEMENT = "replacement"
    EXTRA_MODEL = "extra model"
    WARGEAR = "wargear"
    RECRUIT = "recruit"


class Offer(NamedTuple):
    """Something to buy, for the unit with the id `unit` unless it is a recruit.

    `soldier` is the one that is mended or armed, or the like of the one that joins.
    """

    ware: Ware
    price: int
    soldier: Soldier
    unit: int | None = None
    option: Option | None = None
    limb: BodyPart | None = None


def repair_price(vehicle: Soldier) -> int:
    """Half its price, rounded up."""
    return -(-vehicle.points // 2)


def limb_price(soldier: Soldier) -> int:
    """A quarter of its price, rounded up."""
    return max(LEAST_LIMB_PRICE, -(-soldier.points // 4))


def offers_for(roster: Roster, unit: RosterUnit) -> list[Offer]:
    """All that could be bought for one unit, whatever it costs."""
    offers = [Offer(Ware.REPAIR, repair_price(each), each, unit.id) for each in unit.soldiers if each.wrecked]
    offers += [
        Offer(Ware.LIMB, limb_price(each), each, unit.id, limb=limb) for each in unit.soldiers for limb in each.lost
    ]
    kinds = {soldier.armed: soldier for soldier in reversed(unit.vacancies)}
    offers += [Offer(Ware.REPLACEMENT, soldier.points, soldier, unit.id) for soldier in kinds.values()]
    return [*offers, *_extra_model(roster, unit), *_wargear(roster, unit)]


def _extra_model(roster: Roster, unit: RosterUnit) -> Iterator[Offer]:
    """A unit at full strength may grow to the largest size that its army list allows."""
    listed = unit.listed
    main, larger = listed.main_profile, replace(listed, models=(*listed.models, listed.main_profile))
    grows = unit.ranks and not unit.vacancies and not roster.skirmish and not main.character
    if grows and len(listed.models) < recruiting.usual_sizes(main)[-1] and not unit_fault(larger.entry):
        yield Offer(Ware.EXTRA_MODEL, main.points, Soldier(id=roster.next_id, profile=main), unit.id)


def _wargear(roster: Roster, unit: RosterUnit) -> Iterator[Offer]:
    """Each option for each character who may take it, and for the least laden of the rank and file who may."""
    listed, ranks = unit.listed, sorted(unit.ranks, key=lambda soldier: len(soldier.wargear))
    for option in roster.faction.options:
        if listed.count_of(option) < allowance(option, listed):
            takers = [soldier for soldier in unit.characters if _can_take(soldier, option)]
            takers += [soldier for soldier in ranks if _can_take(soldier, option)][:1]
            yield from (Offer(Ware.WARGEAR, option.points, soldier, unit.id, option) for soldier in takers)


def _can_take(soldier: Soldier, option: Option) -> bool:
    kit = tuple(Counter((*soldier.wargear, option)).items())
    return bool(option.room_on(soldier.profile)) and not soldier.wrecked and can_equip([soldier.profile], kit)


def recruits(roster: Roster) -> list[Offer]:
    """A new unit of each of the army's profiles. A warband takes no vehicles."""
    profiles = (profile for profile in roster.faction.profiles if not (roster.most and profile.armour))
    return [
        Offer(Ware.RECRUIT, new_unit(roster, profile).points, Soldier(id=roster.next_id, profile=profile))
        for profile in profiles
    ]


def new_unit(roster: Roster, profile: Profile) -> ListedUnit:
    return recruiting.new_unit(profile, roster.skirmish)


def why_cannot_buy(roster: Roster, offer: Offer) -> str:
    """A sentence for the player, or "" if it can be bought."""
    if offer.ware in (Ware.RECRUIT, Ware.EXTRA_MODEL) and (why := _why_no_room(roster, offer)):
        return why
    short = offer.price - roster.supplies
    return tr_plural("You are {count} short.", "You are {count} short.", short) if short > 0 else ""


def _why_no_room(roster: Roster, offer: Offer) -> str:
    if roster.most and len(roster.soldiers) >= roster.most:
        return tr_plural(
            "The warband has room for {count} model.", "The warband has room for {count} models.", roster.most
        )
    new = replace(new_unit(roster, offer.soldier.profile), key="")
    units = (*(unit.listed for unit in roster.units), new)
    if is_too_large(len(units), sum(len(unit.models) for unit in units)):
        return tr("The roster is as large as an army can be.")
    crowded = too_many(ArmyList(name="", units=units)) if offer.ware is Ware.RECRUIT else ()
    return tr("The roster may have no more of these.") if any(new.key in each.units for each in crowded) else ""


def bought(roster: Roster, offer: Offer) -> Roster:
    """The roster after a purchase. One that is no longer on offer, or cannot be afforded, changes nothing."""
    units = (unit for unit in roster.units if unit.id == offer.unit)
    on_offer = recruits(roster) if offer.unit is None else [each for unit in units for each in offers_for(roster, unit)]
    if offer not in on_offer or why_cannot_buy(roster, offer):
        return roster
    roster, soldier = replace(roster, supplies=roster.supplies - offer.price), offer.soldier
    if offer.unit is None:
        return _recruited(roster, soldier.profile)
    if offer.option:
        return roster.with_member(replace(soldier, wargear=(*soldier.wargear, offer.option)))
    if offer.limb:
        lost = tuple(limb for limb in soldier.lost if limb is not offer.limb)
        return roster.with_member(replace(soldier, lost=lost, artificial=(*soldier.artificial, offer.limb)))
    if offer.ware is Ware.REPAIR:
        return roster.with_member(replace(soldier, wrecked=False))
    unit = roster.unit_of(offer.unit)
    vacancies = tuple(each for each in unit.vacancies if each.id != soldier.id)
    joined = replace(unit, soldiers=(*unit.soldiers, replace(soldier, id=roster.next_id)), vacancies=vacancies)
    return replace(roster.with_member(joined), next_id=roster.next_id + 1)


def _recruited(roster: Roster, profile: Profile) -> Roster:
    listed = new_unit(roster, profile)
    if roster.faction.unit_names and not (roster.skirmish or profile.character or profile.armour):
        listed = replace(listed, name=fresh_name(roster, roster.faction.unit_names, roster.next_id))
    return with_general(enlisted(roster, listed))


def dismissed(roster: Roster, id: int) -> Roster:
    """The roster without a unit. Nothing is paid back."""
    return with_general(replace(roster, units=tuple(unit for unit in roster.units if unit.id != id)))


def is_spent(roster: Roster) -> bool:
    """Whether nobody is left who could ever hold the ground, and the supplies can neither hire nor repair anybody."""
    if any(not soldier.wrecked and not soldier.profile.flyer for soldier in roster.soldiers):
        return False
    repairs = (offer for unit in roster.units for offer in offers_for(roster, unit) if offer.ware is Ware.REPAIR)
    return all(offer.soldier.profile.flyer or why_cannot_buy(roster, offer) for offer in (*repairs, *recruits(roster)))
