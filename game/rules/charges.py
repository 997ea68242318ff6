"""The Charge phase."""

from collections.abc import Iterator

from game.geometry.arcs import Quarter
from game.geometry.memory import remembered
from game.geometry.points import EPSILON, bearing, grown, within
from game.model.battle import Battle, Phase
from game.model.decisions import Act, Overwatch
from game.model.events import ChargeDeclared, ChargeRolled, Fate, GotUp, Locked, MoveKind, Rallied, Trial, WentToGround
from game.model.orders import Charge, Decline, Shoot
from game.model.refusals import Bar, Refusal
from game.model.units import Grounded, Unit
from game.rules.closing import flush
from game.rules.dice import PIP, Purpose
from game.rules.falling_back import destroy
from game.rules.leadership import shaken_by, take_test
from game.rules.movement import follow_up
from game.rules.onsets import LONGEST_CHARGE, Onset
from game.rules.ranging import seen_ahead
from game.rules.ranks import note_faces, note_new_foes, quarter_of
from game.rules.readiness import cannot_charge, cannot_overwatch
from game.rules.regiments import arrayed, take_places, ways_into
from game.rules.shooting import aim, fire
from game.rules.sight import View
from game.rules.spacing import touching
from game.rules.speeds import allowances
from game.rules.travel import travel
from game.rules.umpire import Procedure, Umpire
from game.rules.volleys import Volley


@remembered
def check(battle: Battle, order: Charge) -> Refusal | None:
    unit, target = battle.units[order.unit], battle.units[order.target]
    if barred := cannot_charge(unit):
        return barred
    if target.flyer:
        return Refusal(Bar.AIRBORNE, target.name)
    if not within(gap := unit.gap_to(target), LONGEST_CHARGE):
        return Refusal(Bar.OUT_OF_RANGE, target.name, gap - LONGEST_CHARGE)
    if not (view := View(battle.field, unit, target)).seen.any():
        return Refusal(Bar.OUT_OF_SIGHT, target.name)
    if unit.block and not seen_ahead(unit, view).any():
        return Refusal(Bar.NOT_AHEAD, target.name)
    if not unit.block:
        return None
    if not (onset := Onset(battle, unit, target)).block:
        return Refusal(Bar.NO_FIT, target.name)
    return None if onset.has_wide_way else Refusal(Bar.NO_WIDE_WAY, target.name)


def targets(battle: Battle, unit: Unit) -> list[Unit]:
    return list(_chargeable(battle, unit))


def _chargeable(battle: Battle, unit: Unit) -> Iterator[Unit]:
    if not cannot_charge(unit):
        for other in battle.about(grown(unit.footprint.box, LONGEST_CHARGE + EPSILON)):
            if other.side != unit.side and not check(battle, Charge(unit.id, other.id)):
                yield other


def overwatch(battle: Battle, unit: Unit, charger: Unit) -> Volley | Refusal:
    """What the unit could fire at a charger."""
    return cannot_overwatch(unit) or aim(battle, Shoot(unit.id, charger.id), overwatch=True)


def step(umpire: Umpire) -> Procedure[bool]:
    """One charge. Returns whether the phase is over."""
    battle = umpire.battle
    ready = tuple(unit.id for unit in battle.standing(battle.side) if any(_chargeable(battle, unit)))
    if ready and isinstance(order := (yield Act(battle.side, Phase.CHARGE, ready)), Charge):
        umpire.record(ChargeDeclared(order.unit, order.target))
        quarter = quarter_of(battle.units[order.target], battle.units[order.unit])
        if (yield from _brave_overwatch(umpire, order)):
            rush(umpire, order, Onset(umpire.battle, umpire.unit(order.unit), umpire.unit(order.target), quarter))
            if not umpire.unit(order.target).models:
                yield from follow_up(umpire, order.unit)
        return False
    return True


def _brave_overwatch(umpire: Umpire, order: Charge) -> Procedure[bool]:
    """Returns whether the charge goes on."""
    unit, target = umpire.unit(order.unit), umpire.unit(order.target)
    if isinstance(overwatch(umpire.battle, target, unit), Refusal):
        return True
    answer = yield Overwatch(target.side, target.id, unit.id)
    if isinstance(answer, Decline):
        return True
    fire(umpire, answer if isinstance(answer, Shoot) else Shoot(target.id, unit.id), overwatch=True)
    left = len(umpire.unit(unit.id).models)
    if shaken_by(len(unit.models) - left, of=len(unit.models)) and not take_test(umpire, unit.id, Trial.MORALE):
        umpire.record(WentToGround(unit.id, Grounded.PINNED))
        return False
    return left > 0 and any(allowances(umpire.unit(unit.id))) and bool(umpire.unit(target.id).models)


def rush(umpire: Umpire, order: Charge, onset: Onset) -> None:
    unit, target = umpire.unit(order.unit), umpire.unit(order.target)
    dice = umpire.dice.roll(2, Purpose.CHARGE)
    metres, reaches = sum(dice) * PIP, onset.needs is not None and sum(dice) >= onset.needs
    umpire.record(ChargeRolled(unit.id, target.id, dice, metres, onset.cost, reaches))
    if not reaches:
        return
    arrived, limits = True, allowances(unit, metres)
    if onset.block:
        costs = [(onset.cost or 0.0) * max(limits) / metres] * onset.block.count
        take_places(umpire, unit.id, MoveKind.CHARGE, onset.block, onset.tracks(), costs, max(limits))
    else:
        arrived = travel(umpire, unit.id, MoveKind.CHARGE, onset.paths(metres), limits, lambda: onset.squad)
    unit = umpire.unit(unit.id)
    if unit.models and (arrived or touching(unit, target)) and _stands(umpire, target, unit):
        _lock(umpire, unit, target, onset)


def _stands(umpire: Umpire, target: Unit, charger: Unit) -> bool:
    """Returns whether the target is still there to be fought."""
    if target.grounded:
        umpire.record(GotUp(target.id))
    if not target.fleeing:
        return True
    if not take_test(umpire, target.id, Trial.TURN_AND_FIGHT):
        destroy(umpire, target.id, Fate.RUN_DOWN)
        return False
    umpire.record(Rallied(target.id))
    if target.entry.files:
        mob = target.formed(arrayed(target, target.centre, bearing(target.centre, charger.centre), target.entry.files))
        block = flush(umpire.battle, mob, charger, Quarter.FRONT, [charger.id])
        if block and (tracks := ways_into(umpire.battle, target, block)):
            take_places(umpire, target.id, MoveKind.FORM_UP, block, tracks)
    return bool(umpire.unit(target.id).models)


def _lock(umpire: Umpire, unit: Unit, target: Unit, onset: Onset) -> None:
    touched = (id for id in onset.engaging if id == target.id or touching(unit, umpire.unit(id)))
    foes = tuple(id for id in touched if not umpire.unit(id).hull)
    umpire.record(Locked(unit.id, foes, by_charge=True))
    others = [id for id in foes if id != target.id]
    note_new_foes(umpire, unit.id, others)
    for id in others:
        note_new_foes(umpire, id, [unit.id])
    if target.block:
        note_faces(umpire, target.id, {unit.id: onset.face})
