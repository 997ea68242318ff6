"""The computer opponent: for each decision it lists candidate orders, scores them in points, and takes the best."""

import math
from functools import partial

from game.model import decisions as ask
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Accept, Decline, EndPhase, Order
from game.model.units import Unit
from game.players import crossings, reactions
from game.players.assaults import assaults
from game.players.deploying import deploy, next_to_deploy
from game.players.driving import lift, shocks, within_a_walk
from game.players.first_turn import first_or_second
from game.players.manoeuvres import may_charge, moves
from game.players.missions import Mission, assign, hunt
from game.players.options import Option, ranked
from game.players.outlook import Outlook
from game.players.player import Player
from game.players.shots import shots
from game.players.teamwork import Scheme
from game.players.traffic import marching_order
from game.players.weights import NORMAL, Style
from game.rules.speeds import COMBAT_SPEED, CRUISING_SPEED, allowances

_DONE = Option(0.0, EndPhase(), "Nothing more is worth doing in this phase")


class Tactician(Player):
    """Its style says how much it looks at. From one turn to the next it remembers only where its units were going."""

    style: Style = NORMAL

    def __init__(self, seed: int = 0, style: Style | None = None) -> None:
        super().__init__(seed)
        self.style = style or self.style
        self._turn: tuple[int, int] | None = None
        self._missions: dict[int, Mission] = {}
        self._before: dict[int, Mission] = {}
        self._scheme: Scheme | None = None
        self._passed: set[tuple[Phase, int]] = set()
        self._orders: dict[Phase, list[int]] = {}

    def decide(self, battle: Battle, decision: Decision) -> Order:
        if not isinstance(decision, ask.Act):
            return self.options(battle, decision)[0].order
        self._begin(battle, decision)
        for unit in self._in_turn(battle, decision):
            if (best := self.options(battle, decision, unit)[0]) is not _DONE:
                return best.order
            self._passed.add((decision.phase, unit.id))
        return _DONE.order

    def options(self, battle: Battle, decision: Decision, unit: Unit | None = None) -> list[Option]:
        """Legal answers, the best first. Where there is a choice of units, they are for this one."""
        match decision:
            case ask.Deployment():
                unit = unit or next_to_deploy(battle, decision.units, bool(self.style.weights.prowess))
                return [deploy(battle, unit, self.style, self.random)]
            case ask.PlayFirst():
                return first_or_second(battle, decision.side, self.style)
            case ask.Overwatch():
                return [Option(0.0, Accept(), "Fire overwatch: it costs nothing")]
        self._begin(battle, decision)
        if isinstance(decision, ask.Act):
            return self._actions(battle, decision, unit or battle.units[decision.units[0]])
        unit = battle.units[decision.unit]
        outlook = self._outlook(battle, unit)
        match decision:
            case ask.ExtraMove():
                steps = moves(outlook, battle, unit, self._mission(outlook, unit), decision.metres)
                return [step.option for step in steps] or [Option(0.0, Decline(), "Stay")]
            case ask.GoToGround() | ask.Jink():
                return reactions.evade(outlook, decision, self._mission(outlook, unit))
            case ask.DeathOrGlory():
                return reactions.defy(outlook, decision)
            case ask.ChooseFoe():
                return reactions.strike(outlook, decision)
            case ask.Pursuit():
                return reactions.pursue(outlook, decision)
            case ask.FormUp():
                return reactions.form_up(outlook, decision)
            case ask.CombatReform():
                return reactions.combat_reform(outlook, decision)

    def missions(self, outlook: Outlook) -> dict[int, Mission]:
        """Asked once a turn. Units that it leaves out go hunting."""
        return assign(outlook, self._before)

    def _begin(self, battle: Battle, decision: Decision) -> None:
        if self._turn != (battle.round, battle.side):
            self._turn, self._scheme, self._passed, self._orders = (battle.round, battle.side), None, set(), {}
            # In the enemy's turn it only reacts, and the missions that it had will do.
            if battle.side == decision.side:
                self._before = self._missions
                self._missions = self.missions(Outlook(battle, decision.side, self.style))
        if self.style.teamwork and not self._scheme and isinstance(decision, ask.Act):
            outlook, movers = Outlook(battle, decision.side, self.style), decision.units
            self._scheme = Scheme(battle, decision.side, self.style)
            self._scheme.sketch(battle, movers * (battle.phase is Phase.MOVEMENT), lambda u: self._mission(outlook, u))

    def _outlook(self, battle: Battle, unit: Unit) -> Outlook:
        return self._scheme.outlook(battle, unit) if self._scheme else Outlook(battle, unit.side, self.style)

    def _mission(self, outlook: Outlook, unit: Unit) -> Mission:
        """A transport goes where its passengers want to."""
        if passengers := outlook.battle.passengers(unit):
            theirs = self._mission(outlook, passengers)
            return theirs._replace(near=theirs.near + 2 * outlook.kit(unit).base, urge=1.5 * theirs.urge)
        if unit.id not in self._missions:
            aloft = Mission(unit.centre, 0.0, 0.0, "a target")
            self._missions[unit.id] = aloft if unit.flyer else hunt(outlook, unit, self._before.get(unit.id))
        return self._missions[unit.id]

    def _in_turn(self, battle: Battle, decision: ask.Act) -> list[Unit]:
        if decision.phase not in self._orders:
            self._orders[decision.phase] = [unit.id for unit in self._lined_up(battle, decision)]
        order = self._orders[decision.phase]
        waiting = [id for id in dict.fromkeys((*order, *decision.units)) if id in decision.units]
        return [battle.units[id] for id in waiting if (decision.phase, id) not in self._passed]

    def _lined_up(self, battle: Battle, decision: ask.Act) -> list[Unit]:
        units = [battle.units[id] for id in decision.units]
        if decision.phase is Phase.CHARGE:
            # Regiments need the room, and the largest pin the enemy. Then the rest can judge whether to join in.
            return sorted(units, key=lambda unit: (not unit.block, -len(unit.models)))
        outlook = Outlook(battle, decision.side, self.style)
        units = marching_order(outlook, units, partial(self._mission, outlook))
        if decision.phase is Phase.SHOOTING:
            # A transport knows whether to hurry only once its passengers have fired, or not.
            units.sort(key=lambda unit: (unit.aboard is None, not unit.hull))
        return units

    def _actions(self, battle: Battle, decision: ask.Act, unit: Unit) -> list[Option]:
        outlook = self._outlook(battle, unit)
        mission = self._mission(outlook, unit)
        if decision.phase is Phase.MOVEMENT:
            return self._moves(outlook, battle, decision, unit, mission) or [_DONE]
        return ranked([_DONE, *(shots if decision.phase is Phase.SHOOTING else assaults)(outlook, unit, mission)])

    def _sallies(self, outlook: Outlook, battle: Battle, unit: Unit, mission: Mission) -> list[Option]:
        """Passengers with far to go get out only for a charge that is likely to reach."""
        steps = moves(outlook, battle, unit, mission) if may_charge(outlook, unit) else []
        return [step.option for step in steps if step.intent.chance > 0.5]

    def _moves(self, outlook: Outlook, battle: Battle, decision: ask.Act, unit: Unit, mission: Mission) -> list[Option]:
        most, passengers = math.inf, battle.passengers(unit)
        if unit.aboard is not None:
            transport = battle.units[unit.aboard]
            to_move = transport.id in decision.units and not within_a_walk(battle, transport, unit, mission)
            # Once it has slowed down, they stay aboard only for a long way.
            driving_on = transport.metres > COMBAT_SPEED / 2 and any(allowances(transport))
            if to_move or (driving_on and not within_a_walk(battle, transport, unit, mission, CRUISING_SPEED)):
                return [] if to_move else self._sallies(outlook, battle, unit, mission)
        elif passengers and within_a_walk(battle, unit, passengers, self._mission(outlook, passengers), COMBAT_SPEED):
            most = COMBAT_SPEED
        elif ride := lift(battle, unit, mission, decision.units):
            return [ride]
        steps = moves(outlook, battle, unit, mission, most=most)
        if self.style.tricks and not passengers:
            steps += shocks(outlook, battle, unit, mission)
        if unit.out_of_ranks:
            steps += crossings.form_up(outlook, battle, unit, mission)
        elif unit.block and steps:
            steps += crossings.break_ranks(outlook, battle, unit, mission, steps[0])
        steps.sort(key=lambda step: -step.option.value)
        if self._scheme and steps and steps[0].unit.on_table:
            self._scheme.note(outlook, steps[0].unit, steps[0].intent)
        return [step.option for step in steps]
