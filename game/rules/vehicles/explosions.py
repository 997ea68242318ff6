"""What follows when a vehicle is destroyed: the blast, and its passengers' escape."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from game.geometry.formations.enclosures import HullEnclosure
from game.geometry.shapes.arcs import quarter_by_diagonals
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.points import as_array, within
from game.model.events import ExplosionRolled, Wrecked
from game.model.rolls import Reason, ReasonCode, TargetNumber
from game.model.units import Face, Model, Unit
from game.rules.distance_rolls import EXPLOSION_RADIUS
from game.rules.morale.falling_back import fall_back
from game.rules.morale.leadership import take_morale_tests
from game.rules.umpire import Umpire
from game.rules.vehicles.bailing_out import bail_out, clear_fallen_buildings
from game.rules.wounds.attack_dice import resolve_area_attack
from game.rules.wounds.attacks import AreaAttack, Attack
from game.rules.wounds.target_numbers import to_harm

EXPLOSION_STRENGTH = 4


def resolve_wrecks(umpire: Umpire) -> None:
    """Sees to the vehicles just destroyed: each one's explosion and passengers, and then their morale tests.

    The garrison of a building that has fallen gets out and tests with them.
    """
    bailed = clear_fallen_buildings(umpire)
    while umpire.fresh_wrecks:
        wreck = umpire.fresh_wrecks.pop(0)
        if wreck.exploded:
            _explode(umpire, wreck)
        if passengers := umpire.battle.passengers(umpire.unit(wreck.unit)):
            bail_out(umpire, passengers, HullEnclosure(wreck.body))
            if wreck.exploded and (out := umpire.unit(passengers.id)).models:
                resolve_area_attack(umpire, explosion_attack(wreck.unit, wreck.body, [(out, out.models)]))
            bailed.append(passengers.id)
    for id in take_morale_tests(umpire, [id for id in bailed if umpire.unit(id).models]):
        fall_back(umpire, id)


def explosion_attack(source: int, wreck: Body, caught: Iterable[tuple[Unit, Sequence[Model]]]) -> AreaAttack:
    """One hit at S4, with no AP and no cover, on each of these models. `source` is the vehicle that explodes."""
    parts = []
    for unit, models in caught:
        for needs, alike in groupby(models, lambda model: _target_number(wreck, model)):
            ids = tuple(model.id for model in alike)
            parts.append(
                Attack(
                    unit=source,
                    target=unit.id,
                    models=(),
                    weapon=None,
                    count=len(ids),
                    hit=TargetNumber(1),
                    wound=TargetNumber(needs.value, (Reason(ReasonCode.BLAST), *needs.reasons)),
                    exposed=ids,
                )
            )
    return AreaAttack(tuple(parts))


def caught_in_explosion(unit: Unit, wreck: Body, metres: float) -> list[Model]:
    """The unit's models that an explosion of this radius hits. It spares flyers and garrisons."""
    if unit.flyer or unit.holds:
        return []
    gaps = unit.bases.gaps(BodyGroup([wreck])).ravel().tolist()
    return [model for model, gap in zip(unit.models, gaps, strict=True) if within(gap, metres)]


def _explode(umpire: Umpire, wreck: Wrecked) -> None:
    dice = EXPLOSION_RADIUS.roll(umpire.dice)
    umpire.record(ExplosionRolled(wreck.unit, wreck.body, dice, metres := EXPLOSION_RADIUS.metres(dice)))
    caught = [(unit, caught_in_explosion(unit, wreck.body, metres)) for unit in umpire.battle.standing()]
    resolve_area_attack(umpire, explosion_attack(wreck.unit, wreck.body, caught))


def _target_number(wreck: Body, model: Model) -> TargetNumber:
    """What the blast needs to wound the model, or to glance the side that faces it."""
    face = Face.FRONT
    if model.profile.armour:
        face = Face.of(int(quarter_by_diagonals(model.body, as_array([wreck.at]))[0]))
    return to_harm(EXPLOSION_STRENGTH, [model], face)
