"""A sparring partner that gives any legal order."""

from game.geometry.points import Point
from game.model import decisions as ask
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Accept, Charge, Decline, EndPhase, Move, Order, Pursue, Run, Shoot, Strike
from game.model.units import Unit
from game.players.deploying import first_legal
from game.players.player import Player
from game.rules import charges, shooting
from game.rules.movement import allowances
from game.rules.planner import Planner
from game.rules.readiness import cannot_run


class RandomPlayer(Player):
    def decide(self, battle: Battle, decision: Decision) -> Order:
        choose = self.random.choice
        match decision:
            case ask.Deployment():
                points = (self._point_in(*battle.field.zones[decision.side].shape.bounds) for _ in range(5))
                return first_legal(battle, battle.units[choose(decision.units)], points)
            case ask.Act():
                if self.random.random() < 0.2 / len(decision.units):
                    return EndPhase()
                return self._act(battle, battle.units[choose(decision.units)])
            case ask.ExtraMove():
                return self._move(battle, battle.units[decision.unit], decision.metres)
            case ask.ChooseFoe():
                return Strike(choose(decision.targets), choose(((), decision.models[:1])))
            case ask.Pursuit():
                return Pursue(choose(decision.targets)) if self.random.random() < 0.5 else Decline()
            case ask.PlayFirst() | ask.GoToGround() | ask.Overwatch():
                return Accept() if self.random.random() < 0.5 else Decline()

    def _act(self, battle: Battle, unit: Unit) -> Order:
        if battle.phase is Phase.MOVEMENT:
            return self._move(battle, unit, None)
        orders: list[Order]
        if battle.phase is Phase.SHOOTING:
            orders = [Shoot(unit.id, target.id) for target in shooting.targets(battle, unit)]
            orders += [] if cannot_run(unit) else [Run(unit.id)]
        else:
            orders = [Charge(unit.id, target.id) for target in charges.targets(battle, unit)]
        return self.random.choice(orders)

    def _move(self, battle: Battle, unit: Unit, rolled: float | None) -> Move:
        (x, y), far = unit.centre, max(allowances(unit, rolled))
        return Planner(battle, unit, rolled).toward(self._point_in(x - far, y - far, x + far, y + far)).order

    def _point_in(self, left: float, top: float, right: float, bottom: float) -> Point:
        return self.random.uniform(left, right), self.random.uniform(top, bottom)
