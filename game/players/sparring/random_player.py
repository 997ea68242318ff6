"""A sparring partner that gives any legal order."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from game.geometry.shapes.points import Point, bearing
from game.model import decisions as ask
from game.model import orders as do
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Order
from game.model.units import BodyPart, Unit
from game.players.computer.movement.transports import transports_of
from game.players.computer.strategy.deployment import first_legal_deployment
from game.players.player import Player
from game.rules.garrisons import holdable
from game.rules.melee import charge_phase
from game.rules.melee.combat_reform import combat_reforms
from game.rules.morale.rally_phase import usual_formation
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners import SquadPlanner, arrival_planners, planner_for
from game.rules.movement.regiment_moves import frontages
from game.rules.order_legality import refusal
from game.rules.powers.casters import legal_casts
from game.rules.reserves.waiting import can_drop
from game.rules.shooting import shooting_phase
from game.rules.shooting.aiming import picks_out_models
from game.rules.shooting.volleys import guns, has_one_use
from game.rules.special.vehicle_types import Tank
from game.rules.special.weapon_area import area_of, lays_smoke
from game.rules.vehicles.tank_shock import death_or_glory_options

T = TypeVar("T")


class RandomPlayer(Player):
    """Chooses among legal orders at random. Between them, its battles use every rule."""

    def decide(self, battle: Battle, decision: Decision) -> Order:
        def legal(*orders: Order) -> Order:
            return next(order for order in orders if not refusal(battle, decision, order))

        match decision:
            case ask.Deployment():
                unit = battle.units[self._any(decision.units)]
                others = *battle.army(unit.side), *holdable(battle)
                rides = [do.Board(unit.id, other.id) for other in others if self._with_chance(0.5)]
                waits = self.keeps_reserves and self._with_chance(0.6 if can_drop(unit) else 0.1)
                points = (self._point_in(*battle.field.zones[decision.side].shape.bounds) for _ in range(5))
                return legal(*rides, *[do.Reserve(unit.id)] * waits, first_legal_deployment(battle, unit, points))
            case ask.UsePowers():
                return self._cast(battle, decision.casters) if self._with_chance(0.8) else do.Decline()
            case ask.Act() if decision.casters and self._with_chance(0.25):
                return self._cast(battle, decision.casters)
            case ask.Act() if decision.withdrawers and self._with_chance(0.3):
                return do.Withdraw(self._any(decision.withdrawers))
            case ask.Withdrawal():
                return do.Withdraw(self._any(decision.units)) if self._with_chance(0.5) else do.Decline()
            case ask.Act():
                if self._with_chance(0.2 / len(decision.units)):
                    return do.EndPhase()
                units = self.random.sample(decision.units, len(decision.units))
                actions = (order for id in units for order in self._actions(battle, battle.units[id]))
                return next((order for order in actions if not refusal(battle, decision, order)), do.EndPhase())
            case ask.ExtraMove():
                return self._move(battle, battle.units[decision.unit], decision.metres)
            case ask.ChooseFoe():
                return do.Strike(self._any(decision.targets), decision.models[:1] if self._with_chance(0.5) else ())
            case ask.Pursuit():
                return do.Pursue(self._any(decision.targets)) if self._with_chance(0.5) else do.Decline()
            case ask.DeathOrGlory():
                if not self._with_chance(0.5):
                    return do.Decline()
                return self._any(death_or_glory_options(battle.units[decision.unit]))
            case ask.CombatReform():
                if not self._with_chance(0.5):
                    return do.Decline()
                return self._any(list(combat_reforms(battle, battle.units[decision.unit])))
            case ask.FormUp():
                return legal(self._reform(unit := battle.units[decision.unit]), usual_formation(battle, unit))
            case ask.Overwatch() if self._with_chance(0.2):
                return legal(do.Flee(), do.Accept())
            case ask.PlayFirst() | ask.GoToGround() | ask.Jink() | ask.Overwatch() | ask.LeaveFight():
                return do.Accept() if self._with_chance(0.5) else do.Decline()

    def _actions(self, battle: Battle, unit: Unit) -> list[Order]:
        """Lists orders for the unit, legal or not, in the order in which to try them."""
        orders: list[Order] = []
        if unit.in_reserve:
            planner = self._any(arrival_planners(battle, unit))
            return [planner.toward(self._point_in(0, 0, *battle.field.size)).order]
        if battle.phase is Phase.MOVEMENT:
            if unit.entry.files and self._with_chance(0.15 if unit.block else 0.6):
                orders.append(self._reform(unit))
            if unit.block and self._with_chance(0.05):
                orders.append(do.BreakRanks(unit.id))
            if (
                unit.has(Tank.name)
                and self._with_chance(0.5)
                and (targets := [*battle.enemies(unit), *battle.buildings()])
            ):
                nearest = min(targets, key=lambda each: math.dist(each.centre, unit.centre))
                orders.append(do.Shock(unit.id, bearing(unit.centre, nearest.centre), allowances(unit)[0]))
            rides = [transport for transport in transports_of(battle, unit.side) if self._with_chance(0.3)]
            if battle.field.holdable and self._with_chance(0.5):
                rides.append(min(holdable(battle), key=lambda each: math.dist(each.centre, unit.centre)))
            if rides and unit.squad and unit.on_table and not unit.holds:
                orders.append(SquadPlanner(battle, unit).aboard(self._any(rides)).order)
            return [*orders, self._move(battle, unit, None)]
        if battle.phase is Phase.CHARGE:
            orders += [do.Charge(unit.id, target.id) for target in charge_phase.targets(battle, unit)]
        else:
            targets = shooting_phase.targets(battle, unit) or shooting_phase.targets(battle, unit, buildings=True)[:1]
            orders += [do.Run(unit.id), *(do.Shoot(unit.id, target.id) for target in targets)]
            orders += [do.Shoot(unit.id, target.holds.id) for target in targets if target.holds]
            parts = (*BodyPart, None) if any(map(picks_out_models, guns(unit))) else tuple(BodyPart)
            aims = ((target.id, do.Aim(target.models[0].id, self._any(parts))) for target in targets)
            orders += [do.Shoot(unit.id, id, aim=aim) for id, aim in aims]
            if spend := tuple(gun.key for gun in guns(unit) if has_one_use(gun)):
                orders += [do.Shoot(unit.id, target.id, spend=spend) for target in targets]
            if len(targets) > 1 and len(weapons := guns(unit)) > 1:
                first, second = self.random.sample(targets, 2)
                orders.append(do.Shoot(unit.id, first.id, split=(do.Split(second.id, (self._any(weapons).key,)),)))
            orders += self._area_fire(battle, unit, targets)
        return self.random.sample(orders, len(orders))

    def _area_fire(self, battle: Battle, unit: Unit, targets: Sequence[Unit]) -> Iterator[Order]:
        """Yields orders that throw a grenade, lay smoke, or choose where a circle or a wedge goes."""
        x, y = battle.carrier_of(unit).centre
        for gun in guns(unit):
            if lays_smoke(gun):
                reach = gun.range / 2
                yield do.FireSmoke(unit.id, gun.key, self._point_in(x - reach, y - reach, x + reach, y + reach))
            if targets and (gun.thrown or area_of(gun)):
                target = self._any(targets)
                marks = (do.Mark(gun.key, self._any(target.models).at),) if area_of(gun) else ()
                yield do.Shoot(unit.id, target.id, marks=marks, grenade=gun.key if gun.thrown else None)

    def _cast(self, battle: Battle, casters: tuple[int, ...]) -> Order:
        return self._any(list(legal_casts(battle, battle.units[self._any(casters)])))

    def _move(self, battle: Battle, unit: Unit, rolled: float | None) -> Order:
        planner, far = planner_for(battle, unit, rolled), max(allowances(unit, rolled))
        x, y = planner.start
        facing = self.random.uniform(0, 360) if not unit.squad and self._with_chance(0.3) else None
        return planner.toward(self._point_in(x - far, y - far, x + far, y + far), facing).order

    def _reform(self, unit: Unit) -> do.Reform:
        return do.Reform(unit.id, self.random.uniform(0, 360), self._any(frontages(unit)))

    def _with_chance(self, chance: float) -> bool:
        return self.random.random() < chance

    def _any(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def _point_in(self, left: float, top: float, right: float, bottom: float) -> Point:
        return self.random.uniform(left, right), self.random.uniform(top, bottom)
