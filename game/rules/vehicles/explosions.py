"""What follows when a vehicle is destroyed: the blast, and its passengers' escape."""

from collections.abc import Sequence
from itertools import groupby

from game.geometry.shapes.arcs import quarter_by_diagonals
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.points import as_array, within
from game.model.events import ExplosionRolled, WoundRolled, Wrecked
from game.model.rolls import Reason, ReasonCode, TargetNumber
from game.model.units import Face, Model, Unit
from game.rules.dice import PIP, Purpose
from game.rules.morale.falling_back import fall_back
from game.rules.morale.leadership import take_morale_tests
from game.rules.umpire import Umpire
from game.rules.vehicles.bailing_out import bail_out
from game.rules.wounds.attacks import Attack, roll_against_armour, wound_each
from game.rules.wounds.target_numbers import to_harm

EXPLOSION_STRENGTH = 4


def resolve_wrecks(umpire: Umpire) -> None:
    bailed = []
    while umpire.fresh_wrecks:
        wreck = umpire.fresh_wrecks.pop(0)
        if wreck.exploded:
            _blast(umpire, wreck)
        if passengers := umpire.battle.passengers(umpire.unit(wreck.unit)):
            bail_out(umpire, passengers, wreck.body)
            if wreck.exploded and (out := umpire.unit(passengers.id)).models:
                _hit_each(umpire, wreck, out, out.models)
            bailed.append(passengers.id)
    for id in take_morale_tests(umpire, [id for id in bailed if umpire.unit(id).models]):
        fall_back(umpire, id)


def _blast(umpire: Umpire, wreck: Wrecked) -> None:
    dice = umpire.dice.roll(1, Purpose.BLAST)
    umpire.record(ExplosionRolled(wreck.unit, wreck.body, dice, metres := dice[0] * PIP))
    for unit in umpire.battle.standing():
        gaps = zip(unit.models, unit.bases.gaps(BodyGroup([wreck.body])).ravel().tolist(), strict=True)
        if not unit.flyer and (caught := [model for model, gap in gaps if within(gap, metres)]):
            _hit_each(umpire, wreck, unit, caught)


def explosion_target_number(wreck: Body, model: Model) -> TargetNumber:
    """What the blast needs to wound the model, or to glance the side that faces it."""
    face = (
        Face.of(int(quarter_by_diagonals(model.body, as_array([wreck.at]))[0])) if model.profile.armour else Face.FRONT
    )
    return to_harm(EXPLOSION_STRENGTH, [model], face)


def _hit_each(umpire: Umpire, wreck: Wrecked, unit: Unit, models: Sequence[Model]) -> None:
    """One hit at S4 with no AP on each model, which neither cover nor hit locations affect."""
    for needs, group in groupby(models, lambda model: explosion_target_number(wreck.body, model)):
        needs, alike = TargetNumber(needs.value, (Reason(ReasonCode.BLAST), *needs.reasons)), list(group)
        if unit.vehicle:
            hit = Attack(
                unit=wreck.unit, target=unit.id, models=(), weapon=None, count=1, hit=TargetNumber(1), wound=needs
            )
            roll_against_armour(umpire, hit, 1)
            continue
        umpire.record(rolled := WoundRolled(wreck.unit, unit.id, umpire.attempt(len(alike), needs, Purpose.WOUND)))
        if needs.value:
            dice = zip(alike, rolled.roll.dice, strict=True)
            wound_each(umpire, unit.id, [model for model, die in dice if die >= needs.value])
