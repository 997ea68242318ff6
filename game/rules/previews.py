"""Questions that a player asks before giving an order, answered by the rules that will judge it."""

from collections.abc import Collection

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace

from game.geometry.shapes.points import Path, Point, as_point
from game.model.apply import apply
from game.model.battle import Battle
from game.model.events import Locked, SideAttacked
from game.model.orders import Charge, Move, Reform, Shoot
from game.model.units import Face, TurnFlag, Unit
from game.rules.eligibility import cannot_charge, cannot_move, cannot_shoot
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath
from game.rules.melee.charge_phase import check
from game.rules.melee.fear_and_impact import impacts
from game.rules.melee.melee_attacks import blows, strikers
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.planners import Plan
from game.rules.movement.spacing import placed_at
from game.rules.shooting.shooting_phase import cannot_react_to_fire, check_shot, volley_if_grounded
from game.rules.shooting.sight_and_cover import sight
from game.rules.shooting.targeting import LineOfFire, line_of_fire, out_of_reach
from game.rules.shooting.volleys import Volley, guns
from game.rules.special.vehicle_types import OpenTopped
from game.rules.vehicles.disembarking import disembark_allowances
from game.rules.wounds.attacks import Attack
from game.rules.wounds.wound_allocation import exposed_models


class Sighting(Struct, frozen=True):
    """An enemy in sight, which is mutual. `line` joins the nearest two models that see each other."""

    enemy: Unit
    line: tuple[Point, Point]
    in_our_range: bool
    in_their_range: bool
    chargeable: bool

    @property
    def in_reach(self) -> bool:
        return self.in_our_range or self.chargeable


def sightings(battle: Battle, unit: Unit) -> list[Sighting]:
    """The enemies that the unit sees. It may be a copy that stands where a plan would leave it."""
    found = []
    battle, may_fire = battle.with_unit(unit), TurnFlag.WITHDRAWING not in unit.turn_flags
    for enemy in battle.enemies(unit):
        seen = sight(battle, unit, enemy)
        if seen.any():
            nearest = int(np.where(seen, unit.bases.gaps(enemy.bases), np.inf).argmin())
            ours, theirs = divmod(nearest, len(enemy.models))
            reaches = may_fire and _can_fire(battle, unit, enemy), _can_fire(battle, enemy, unit)
            line = unit.models[ours].at, enemy.models[theirs].at
            found.append(Sighting(enemy, line, reaches[0], reaches[1], not check(battle, Charge(unit.id, enemy.id))))
    return found


def _can_fire(battle: Battle, unit: Unit, target: Unit) -> bool:
    shot = Shoot(unit.id, target.id)
    return not out_of_reach(battle, unit, target) and isinstance(line_of_fire(battle, unit, shot), LineOfFire)


def lines_of_fire(battle: Battle, unit: Unit, target: Unit, models: Collection[int]) -> list[Path]:
    """A line from each of these models to the nearest model of the target that it sees."""
    if piece := battle.building(target.id):
        walls = (shapely.shortest_line(piece.area.polygon, shapely.Point(m.at)) for m in unit.models if m.id in models)
        return [tuple(map(as_point, shapely.get_coordinates(line)[::-1])) for line in walls]
    gaps = np.where(sight(battle, unit, target), unit.bases.gaps(target.bases), np.inf)
    pairs = zip(unit.models, gaps.argmin(axis=1).tolist(), strict=True)
    return [(model.at, target.models[nearest].at) for model, nearest in pairs if model.id in models]


def _longest_move(battle: Battle, unit: Unit) -> float:
    """The farthest that the edge of a base could get over open ground. A transport carries its passengers first."""
    if unit.inside is None:
        return 0.0 if unit.on_table and cannot_move(unit) and not unit.flyer else max(allowances(unit))
    getting_out = max(disembark_allowances(unit)) + 2 * float(unit.bases.radii.max())
    if unit.holds:
        return getting_out
    return min(_longest_move(battle, battle.carrier_of(unit)), COMBAT_SPEED) + getting_out


def charge_reach(battle: Battle, unit: Unit) -> float:
    """How far from it, or from its transport, a unit could move and charge over open ground. It is 0 if it may not.

    Its Movement phase is about to begin.
    """
    flags = _flags_on_getting_out(battle, unit)
    ready = replace(unit, away=False, aboard=None, holds=None, turn_flags=(*unit.turn_flags, *flags))
    return 0.0 if cannot_charge(ready) else _longest_move(battle, unit) + LONGEST_CHARGE


def fire_reach(battle: Battle, unit: Unit) -> float:
    """As `charge_reach`, for a move and then its longest range."""
    if cannot_shoot(unit) or not (own := guns(unit)):
        return 0.0
    return _longest_move(battle, unit) + max(gun.range for gun in own)


def going_to_ground_helps(battle: Battle, shot: Shoot) -> bool:
    """Whether going to ground, or a jink, would improve the save of any model that this volley could hit."""
    upright, grounded = check_shot(battle, shot), volley_if_grounded(battle, shot)
    assert isinstance(upright, Volley) and isinstance(grounded, Volley)
    return any(
        before.to_save(model).needs.value != after.to_save(model).needs.value
        for before, after in zip(upright.attacks, grounded.attacks, strict=False)
        for model in exposed_models(battle.units[shot.target], before.exposed)
    )


def volley_after_reaction(battle: Battle, shot: Shoot) -> Volley | None:
    """The volley if its target goes to ground or jinks. None unless it may, and would gain by it."""
    if cannot_react_to_fire(battle.target(shot.target)) or not going_to_ground_helps(battle, shot):
        return None
    volley = volley_if_grounded(battle, shot)
    assert isinstance(volley, Volley)
    return volley


def unit_after_plan(battle: Battle, plan: Plan) -> Unit:
    """The unit as the plan would leave it, with the turn flags that the move would set."""
    unit, order = plan.unit, plan.order
    if isinstance(order, Reform):
        return replace(unit, turn_flags=(*unit.turn_flags, TurnFlag.REFORMED))
    if isinstance(order, Move) and order.embark is not None:
        return (
            battle.as_garrison(unit, order.embark)
            if battle.building(order.embark)
            else replace(unit, aboard=order.embark)
        )
    flags = _flags_on_getting_out(battle, battle.units[unit.id])
    return replace(unit, turn_flags=(*unit.turn_flags, *flags)) if flags else unit


def _flags_on_getting_out(battle: Battle, unit: Unit) -> tuple[TurnFlag, ...]:
    transport = battle.transport_of(unit)
    return (TurnFlag.CLIMBED_OUT,) if transport and not transport.has(OpenTopped.name) else ()


def battle_after_charge(battle: Battle, unit: Unit, target: Unit, charge_path: ChargePath) -> Battle:
    """The battle if this charge reached with room to spare, and nobody fell to overwatch."""
    if charge_path.block:
        unit = unit.formed(charge_path.block)
    elif charge_path.cost is not None:
        unit = placed_at(unit, [path[-1] for path in charge_path.paths(LONGEST_CHARGE)])
    battle = apply(battle.with_unit(unit), Locked(unit.id, () if target.hull else (target.id,), by_charge=True))
    if target.block and charge_path.face is not Face.FRONT:
        battle = apply(battle, SideAttacked(target.id, (*target.sides_attacked, (unit.id, charge_path.face))))
    return battle


def first_blows(battle: Battle, id: int, foe: int) -> list[Attack]:
    """The attacks that a unit would make on a foe: those of a regiment's models in contact, or of a whole squad."""
    unit = battle.units[id]
    if unit.hull:
        return []
    # A squad closes in before it strikes.
    if not unit.block and not unit.holds and not unit.storming:
        foes = {model.id: foe for model in unit.models}
        return impacts(battle, unit, foes) + blows(battle, unit, foes)
    able = strikers(battle, unit)
    foes = {id: foe for id, targets in able.choices.items() if foe in targets}
    return impacts(battle, unit, foes) + blows(battle, unit, foes, supporting=able.supporting)
