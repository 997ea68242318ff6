"""Makes the choices between battles: for `simulate`, and for a person who asks. It obeys the same rules."""

from collections import Counter
from collections.abc import Iterable, Sequence

from game.campaign import camp, fielding
from game.campaign.camp import Offer, Ware
from game.campaign.draws import seed_for
from game.campaign.experience import with_gain
from game.campaign.roster import Roster, RosterUnit, Soldier
from game.files.armies.wargear import Option
from game.model.profiles import Profile, WeaponType, rank_and_file
from game.model.units import LEGS

# What a gain adds to a unit's worth, and a lost limb takes from its model's.
_PER_GAIN, _PER_LIMB = 0.1, 0.2
# The gains that it likes, best first, for those who mostly shoot and those who mostly fight. Others come last.
_SHOOTERS_LIKE = ("W", "HP", "BS", "T", "stealth", "relentless", "Ld", "scout", "pathfinder")
_FIGHTERS_LIKE = ("W", "HP", "T", "A", "frenzy", "WS", "S", "fear", "swift", "stubborn", "I", "Ld", "stealth")
_LEADERS_SHARE = 0.35
_FEWEST_RECRUITS = 3


def with_gains_picked(roster: Roster) -> Roster:
    while veteran := next((each for each in roster.veterans() if each.career.offer), None):
        roster = with_gain(roster, veteran.id, best_gain(veteran))
    return roster


def best_gain(veteran: RosterUnit | Soldier) -> Option:
    typical = veteran.armed if isinstance(veteran, Soldier) else rank_and_file(each.armed for each in veteran.ranks)
    shoots = any(gun.type is not WeaponType.PISTOL and not gun.thrown for gun in typical.guns)
    liked = _SHOOTERS_LIKE if shoots else _FIGHTERS_LIKE
    return min(veteran.career.offer, key=lambda gain: liked.index(gain.key) if gain.key in liked else len(liked))


def with_supplies_spent(roster: Roster, points: int | None) -> Roster:
    """Mends and refills what the roster has, and then makes it up to the points. It saves what is not needed."""
    while offer := _next_purchase(roster, points):
        roster = camp.bought(roster, offer)
    return roster


def _next_purchase(roster: Roster, points: int | None) -> Offer | None:
    room = roster.supplies if points is None else points - roster.points
    offers = [offer for unit in roster.units for offer in camp.offers_for(roster, unit)]
    offers = [offer for offer in offers if offer.price and not camp.why_cannot_buy(roster, offer)]

    def of(ware: Ware, within: int = roster.supplies) -> list[Offer]:
        return [offer for offer in offers if offer.ware is ware and offer.price <= within]

    if not fielding.ground_units(roster) and not of(Ware.REPAIR):
        return _recruit(roster, roster.supplies)
    if limbs := [offer for offer in of(Ware.LIMB) if offer.price < offer.soldier.points]:
        return max(limbs, key=lambda offer: (offer.limb in LEGS, offer.soldier.points))
    if room <= 0:
        return None
    if mending := of(Ware.REPAIR) or of(Ware.REPLACEMENT, room):
        return max(mending, key=lambda offer: (len(roster.unit_of(offer.unit or 0).career.gains), offer.price))
    extras = of(Ware.EXTRA_MODEL, room) or of(Ware.WARGEAR, room)
    return _recruit(roster, room) or min(extras, key=lambda offer: _size(roster, offer), default=None)


def _size(roster: Roster, offer: Offer) -> int:
    return roster.unit_of(offer.unit or 0).points


def _hirable(roster: Roster) -> list[Offer]:
    offers = (offer for offer in camp.recruits(roster) if offer.price and not offer.soldier.profile.flyer)
    return [offer for offer in offers if not camp.why_cannot_buy(roster, offer)]


def _recruit(roster: Roster, most: float) -> Offer | None:
    """A new unit for no more than so much. Outside a skirmish, it is one that can fight by itself."""
    offers = [offer for offer in _hirable(roster) if offer.price <= most]
    if not roster.skirmish:
        whole = [offer for offer in offers if _stands_by_itself(roster, offer.soldier.profile)]
        offers = whole if whole or fielding.ground_units(roster) else offers
    copies = Counter(unit.listed.main_profile.key for unit in roster.units)

    def wanted(offer: Offer) -> float:
        key = offer.soldier.profile.key
        whim = 1 + seed_for(roster.seed, "recruit", roster.next_id, key) % 100 / 100
        return offer.price * whim / (1 + copies[key])

    return max(offers, key=wanted, default=None)


def _stands_by_itself(roster: Roster, profile: Profile) -> bool:
    unit = camp.new_unit(roster, profile)
    return len(unit.models) >= _FEWEST_RECRUITS or (profile.W > 1 and not profile.character and not profile.capacity)


def with_warband(roster: Roster, fewest: int, points: int | None) -> Roster:
    """Hires a leader and enough others to set out, and then spends what the points still have room for."""
    hired = _hired(roster, fewest, points)
    # A good start may leave too little for the last places, and then only the cheapest will do.
    return with_supplies_spent(hired if len(hired.soldiers) >= fewest else _hired(roster, fewest, 0), points)


def _hired(roster: Roster, fewest: int, points: int | None) -> Roster:
    while (missing := fewest - len(roster.soldiers)) > 0 and (offers := _hirable(roster)):
        purse = roster.supplies if points is None else min(roster.supplies, points - roster.points)
        cheapest = min(offers, key=lambda offer: offer.price)
        spare = purse - cheapest.price * (missing - 1)
        if roster.units:
            offer = _recruit(roster, min(spare, 1.3 * purse / missing))
        else:
            leaders = (offer for offer in offers if offer.price <= min(spare, _LEADERS_SHARE * purse))
            offer = max(leaders, key=lambda offer: (offer.soldier.profile.Ld, offer.price), default=None)
        roster = camp.bought(roster, offer or cheapest)
    return roster


def line_up(roster: Roster, points: int | None) -> list[int]:
    """The ids of the units that should fight: the general's, and then the most worth that fits in the points."""
    ranked = sorted(
        (unit for unit in roster.units if unit.fit),
        key=lambda unit: (not _has_general(roster, unit), -_worth(unit) / max(unit.points, 1), -unit.points),
    )
    most = fielding.allowance(roster, points)
    # Leaving out any one unit may make room for others that are worth more together.
    tried = [_fitted((unit for unit in ranked if unit is not spared), most) for spared in (None, *ranked)]
    tried += [[unit] for unit in ranked]
    legal = (units for units in tried if not fielding.why_cannot_field(roster, [unit.id for unit in units], points))
    best = max(legal, key=lambda units: _merit(roster, units), default=[])
    return [unit.id for unit in best]


def _fitted(units: Iterable[RosterUnit], points: int) -> list[RosterUnit]:
    taken = []
    for unit in units:
        if unit.points <= points:
            taken.append(unit)
            points -= unit.points
    return taken


def _has_general(roster: Roster, unit: RosterUnit) -> bool:
    return any(soldier.id == roster.general for soldier in unit.fit)


def _merit(roster: Roster, units: Sequence[RosterUnit]) -> tuple[bool, int]:
    return any(_has_general(roster, unit) for unit in units), sum(map(_worth, units))


def _worth(unit: RosterUnit) -> int:
    """In hundredths of a point."""

    def share(soldier: Soldier) -> float:
        gains = (soldier if soldier.name else unit).career.gains
        return 1 + _PER_GAIN * len(gains) - _PER_LIMB * len(soldier.lost)

    return sum(round(100 * soldier.points * share(soldier)) for soldier in unit.fit)
