"""The Charge phase: declaring a charge, overwatch or flight, the roll, and the move into contact."""

from collections.abc import Iterator

from msgspec import UNSET

from game.cache import cached
from game.geometry.shapes.arcs import Quarter
from game.geometry.shapes.points import EPSILON, bearing, expand_box, within
from game.model.battle import Battle, Phase
from game.model.decisions import Act, Overwatch
from game.model.events import (
    ChargeDeclared,
    ChargeRolled,
    DestructionCause,
    GotUp,
    KindOfTest,
    Locked,
    MoveKind,
    Rallied,
    WentToGround,
)
from game.model.orders import Charge, Decline, Flee, Shoot
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Grounded, Unit
from game.rules.distance_rolls import distance_roll, keep_best
from game.rules.eligibility import cannot_charge, cannot_flee_charge, cannot_overwatch
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath
from game.rules.melee.ranks_and_flanks import quarter_of, record_attacked_sides, record_new_foes
from game.rules.melee.regiment_contact import flush_block
from game.rules.morale.falling_back import destroy, flee_charge
from game.rules.morale.leadership import calls_for_morale_test, take_leadership_test
from game.rules.movement.climbing_and_danger import move_models
from game.rules.movement.move_distances import allowances
from game.rules.movement.movement_phase import follow_up
from game.rules.movement.regiment_moves import block_at, paths_into_block, take_places
from game.rules.movement.spacing import touching
from game.rules.shooting.arcs_of_fire import seen_ahead
from game.rules.shooting.shooting_phase import check_shot, fire
from game.rules.shooting.sight_and_cover import SightLines
from game.rules.shooting.volleys import Volley
from game.rules.umpire import Procedure, Umpire


@cached
def check(battle: Battle, order: Charge) -> Refusal | None:
    """Why the charge cannot be declared, or None if it can."""
    unit, target = battle.units[order.unit], battle.units[order.target]
    if barred := cannot_charge(unit):
        return barred
    if target.flyer:
        return Refusal(RefusalCode.AIRBORNE, target.name)
    if not within(gap := unit.gap_to(target), LONGEST_CHARGE):
        return Refusal(RefusalCode.OUT_OF_RANGE, target.name, gap - LONGEST_CHARGE)
    if not (view := SightLines(battle, unit, target)).seen.any():
        return Refusal(RefusalCode.OUT_OF_SIGHT, target.name)
    if unit.block and not seen_ahead(unit, view).any():
        return Refusal(RefusalCode.NOT_AHEAD, target.name)
    if not unit.block:
        return None
    if not (charge_path := ChargePath(battle, unit, target)).block:
        return Refusal(RefusalCode.NO_FIT, target.name)
    return None if charge_path.has_wide_way else Refusal(RefusalCode.NO_WIDE_WAY, target.name)


def targets(battle: Battle, unit: Unit) -> list[Unit]:
    """The enemies that the unit may declare a charge against."""
    return list(_chargeable(battle, unit))


def _chargeable(battle: Battle, unit: Unit) -> Iterator[Unit]:
    if not cannot_charge(unit):
        for other in battle.about(expand_box(unit.footprint.box, LONGEST_CHARGE + EPSILON)):
            if other.side != unit.side and not check(battle, Charge(unit.id, other.id)):
                yield other


def overwatch(battle: Battle, unit: Unit, charger: Unit) -> Volley | Refusal:
    """The volley that the unit could fire at a charger, or why it cannot."""
    return cannot_overwatch(unit) or check_shot(battle, Shoot(unit.id, charger.id), overwatch=True)


def can_fire_overwatch(battle: Battle, unit: Unit, charger: Unit) -> bool:
    return isinstance(overwatch(battle, unit, charger), Volley)


def step(umpire: Umpire) -> Procedure[bool]:
    """Plays one charge. Returns whether the phase is over."""
    battle = umpire.battle
    ready = tuple(unit.id for unit in battle.standing(battle.side) if any(_chargeable(battle, unit)))
    if ready and isinstance(order := (yield Act(battle.side, Phase.CHARGE, ready)), Charge):
        umpire.record(ChargeDeclared(order.unit, order.target))
        declared_at = quarter_of(battle.units[order.target], battle.units[order.unit])
        if (yield from _face_reaction(umpire, order)):
            unit, target = umpire.unit(order.unit), umpire.unit(order.target)
            quarter = None if target.fleeing and not battle.units[target.id].fleeing else declared_at
            roll_and_move(umpire, order, ChargePath(umpire.battle, unit, target, quarter))
            if not umpire.unit(order.target).models:
                yield from follow_up(umpire, order.unit)
        return False
    return True


def _face_reaction(umpire: Umpire, order: Charge) -> Procedure[bool]:
    """Lets the target fire overwatch or flee, and returns whether the charge goes on."""
    unit, target = umpire.unit(order.unit), umpire.unit(order.target)
    can_fire = can_fire_overwatch(umpire.battle, target, unit)
    if not can_fire and cannot_flee_charge(target):
        return True
    answer = yield Overwatch(target.side, target.id, unit.id)
    if isinstance(answer, Flee):
        flee_charge(umpire, target.id, unit.id)
        return bool(umpire.unit(target.id).models)
    if isinstance(answer, Decline) or not can_fire:
        return True
    fire(umpire, answer if isinstance(answer, Shoot) else Shoot(target.id, unit.id), overwatch=True)
    if umpire.unit(unit.id).grounded:
        return False
    left = len(umpire.unit(unit.id).models)
    must_test = calls_for_morale_test(len(unit.models) - left, of=len(unit.models))
    if must_test and not take_leadership_test(umpire, unit.id, KindOfTest.MORALE):
        umpire.record(WentToGround(unit.id, Grounded.PINNED))
        return False
    return left > 0 and any(allowances(umpire.unit(unit.id))) and bool(umpire.unit(target.id).models)


def roll_and_move(umpire: Umpire, order: Charge, charge_path: ChargePath) -> None:
    """Rolls for the charge and, if it reaches, moves the chargers into contact and locks the units."""
    unit, target = umpire.unit(order.unit), umpire.unit(order.target)
    distance = distance_roll(MoveKind.CHARGE, unit)
    dice, dropped = keep_best(distance.roll(umpire.dice), distance.dice)
    metres, reaches = distance.metres(dice), charge_path.needs is not None and distance.pips(dice) >= charge_path.needs
    umpire.record(ChargeRolled(unit.id, target.id, dice, metres, charge_path.cost, reaches, dropped or UNSET))
    if not reaches:
        return
    arrived, limits = True, allowances(unit, metres)
    if charge_path.block:
        costs = [(charge_path.cost or 0.0) * max(limits) / metres] * charge_path.block.count
        take_places(umpire, unit.id, MoveKind.CHARGE, charge_path.block, charge_path.tracks(), costs, max(limits))
    else:
        arrived = move_models(
            umpire, unit.id, MoveKind.CHARGE, charge_path.paths(metres), limits, lambda: charge_path.squad
        )
    unit = umpire.unit(unit.id)
    if unit.models and (arrived or touching(unit, target)) and _stands(umpire, target, unit):
        _lock(umpire, unit, target, charge_path)


def _stands(umpire: Umpire, target: Unit, charger: Unit) -> bool:
    """Gets the target up, or has it turn and fight. Returns whether it is still there to be fought."""
    if target.grounded:
        umpire.record(GotUp(target.id))
    if not target.fleeing:
        return True
    if not take_leadership_test(umpire, target.id, KindOfTest.TURN_AND_FIGHT):
        destroy(umpire, target.id, DestructionCause.RUN_DOWN)
        return False
    umpire.record(Rallied(target.id))
    if target.entry.files:
        mob = target.formed(block_at(target, target.centre, bearing(target.centre, charger.centre), target.entry.files))
        block = flush_block(umpire.battle, mob, charger, Quarter.FRONT, [charger.id])
        if block and (tracks := paths_into_block(umpire.battle, target, block)):
            take_places(umpire, target.id, MoveKind.FORM_UP, block, tracks)
    return bool(umpire.unit(target.id).models)


def _lock(umpire: Umpire, unit: Unit, target: Unit, charge_path: ChargePath) -> None:
    touched = (id for id in charge_path.engaging if id == target.id or touching(unit, umpire.unit(id)))
    foes = tuple(id for id in touched if not umpire.unit(id).hull)
    umpire.record(Locked(unit.id, foes, by_charge=True))
    others = [id for id in foes if id != target.id]
    record_new_foes(umpire, unit.id, others)
    for id in others:
        record_new_foes(umpire, id, [unit.id])
    if target.block:
        record_attacked_sides(umpire, target.id, {unit.id: charge_path.face})
