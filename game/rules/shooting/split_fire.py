"""Split fire: shares a unit's weapons among several targets, within the limits that hold for the whole unit."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.model.battle import Battle
from game.model.orders import Shoot, Split
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.shooting.targeting import LineOfFire, fire_points, line_of_fire
from game.rules.shooting.volleys import chosen_weapons, guns


def for_each_target(unit: Unit, order: Shoot) -> list[Shoot]:
    """The same order once for each of its targets, with that one as its `target` and the others as its `split`."""
    if not order.split:
        return [order]
    rest = tuple(gun.key for gun in guns(unit) if gun.key not in (*order.withheld, *order.split_weapons))
    splits = [Split(order.target, rest, order.aim), *order.split]
    return [
        replace(order, target=own.target, aim=own.aim, split=(*splits[:index], *splits[index + 1 :]))
        for index, own in enumerate(splits)
    ]


def split_line_of_fire(battle: Battle, unit: Unit, order: Shoot) -> LineOfFire | Refusal:
    """The weapons that fire at the order's own `target`, or why some target of the order cannot be fired at."""
    if wrong := _check_split(battle, unit, order):
        return wrong
    # In a fixed order, so that it makes no difference which target the order names first.
    orders = sorted(for_each_target(unit, order), key=lambda each: each.target)
    lines = _lines(battle, unit, [replace(each, main=None) if each.main_is_split else each for each in orders])
    if isinstance(lines, Refusal):
        return lines
    chosen = _chosen_shots(unit, order, lines)
    if unit.vehicle:
        # Only now is it known which weapon is the first to fire, and so may be the only one at full BS.
        lines = _lines(battle, unit, [replace(each, main=chosen[0][1]) for each in orders])
        if isinstance(lines, Refusal):
            return lines
    lines = [line.only(lambda model, weapon: (model.id, weapon.key) in chosen) for line in lines]
    for each, line in zip(orders, lines, strict=True):
        if not line.bearing:
            return Refusal(RefusalCode.NOBODY_LEFT_TO_FIRE, battle.target(each.target).name)
    own = lines[[each.target for each in orders].index(order.target)]
    if not (transport := battle.transport_of(unit)) or (places := fire_points(transport)) is None:
        return own
    if places < len(lines):
        return Refusal(RefusalCode.TOO_FEW_FIRE_POINTS, transport.name)
    firers = _at_fire_points(lines, places)
    return own.only(lambda model, _: model.id in firers)


def _check_split(battle: Battle, unit: Unit, order: Shoot) -> Refusal | None:
    named = [*set(order.withheld), *order.split_weapons]
    if len(set(named)) < len(named) or len(set(order.targets)) < len(order.targets):
        return Refusal(RefusalCode.SPLIT_TWICE)
    if unit.flyer and len({battle.target(id).flyer for id in order.targets}) > 1:
        return Refusal(RefusalCode.AIR_OR_GROUND, unit.name)
    return None


def _lines(battle: Battle, unit: Unit, orders: Sequence[Shoot]) -> list[LineOfFire] | Refusal:
    """For each target, what would bear on it if the weapons for the other targets held their fire."""
    lines = []
    for order in orders:
        line = line_of_fire(battle, unit, replace(order, withheld=(*order.withheld, *order.split_weapons)))
        if isinstance(line, Refusal):
            unarmed = line.code is RefusalCode.NO_WEAPON
            return Refusal(RefusalCode.NOBODY_LEFT_TO_FIRE, battle.target(order.target).name) if unarmed else line
        lines.append(line)
    return lines


def _chosen_shots(unit: Unit, order: Shoot, lines: Sequence[LineOfFire]) -> list[tuple[int, str]]:
    """Each model's id with each weapon that it fires, of those that bear on their own targets."""
    bearing = {(model.id, weapon.key) for line in lines for model, _, weapon, _ in line.bearing}
    return [
        (model.id, weapon.key)
        for model in unit.models
        for weapon in chosen_weapons(model, [w for w in model.profile.weapons if (model.id, w.key) in bearing], order)
    ]


def _at_fire_points(lines: Sequence[LineOfFire], places: int) -> list[int]:
    """The passengers who fire: the best against each target, and then those who would do most harm."""
    harms = [line.harm_by_model() for line in lines]
    best = [max(harm, key=harm.__getitem__) for harm in harms]
    others = sorted((each for harm in harms for each in harm.items()), key=lambda each: each[1], reverse=True)
    return list(dict.fromkeys([*best, *(id for id, _ in others)]))[:places]
