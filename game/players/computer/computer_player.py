"""The computer opponent: for each decision it lists candidate orders, scores them in points, and takes the best."""

import math
from functools import partial

from msgspec.structs import replace

from game.geometry.shapes.points import Point
from game.i18n import tr
from game.model import decisions as ask
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Decline, EndPhase, Order
from game.model.units import Unit
from game.players.computer.combat import reactions, retreats
from game.players.computer.combat.charging import charge_options
from game.players.computer.combat.powers import power_options
from game.players.computer.combat.shooting import shooting_options
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement import breaking_ranks
from game.players.computer.movement.arrivals import arrival_moves
from game.players.computer.movement.buildings import entering_moves, leaving_options
from game.players.computer.movement.move_choice import may_charge, scored_moves
from game.players.computer.movement.tank_shock import tank_shock_moves
from game.players.computer.movement.traffic.order_of_march import order_of_march
from game.players.computer.movement.transports import embark_option, within_walking_distance
from game.players.computer.planning.battle_plan import BattlePlan
from game.players.computer.planning.rough_battle import as_begun
from game.players.computer.planning.search import plan_battle
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.deployment import choose_deployment, next_to_deploy
from game.players.computer.strategy.first_turn import first_or_second
from game.players.computer.strategy.hunting import assign_target
from game.players.computer.strategy.move_sequence import move_order
from game.players.computer.strategy.plan_assignments import planned_assignments
from game.players.computer.strategy.reserves import reserve_option
from game.players.computer.strategy.turn_plan import TurnPlan
from game.players.computer.styles import NORMAL, PlayStyle
from game.players.options import Option, ranked
from game.players.player import Player
from game.rules.movement.move_distances import COMBAT_SPEED, CRUISING_SPEED, allowances
from game.rules.shooting.special_shots import smoke_weapons


def _done() -> Option:
    return Option(0.0, EndPhase(), tr("Nothing more is worth doing in this phase."))


class ComputerPlayer(Player):
    """Plays in the given style. From one turn to the next it remembers only its plan."""

    style: PlayStyle = NORMAL

    def __init__(self, seed: int = 0, style: PlayStyle | None = None) -> None:
        super().__init__(seed)
        self.style = style or self.style
        self.plan: BattlePlan | None = None
        self._turn: tuple[int, int] | None = None
        self._assignments: dict[int, Assignment] = {}
        self._before: dict[int, Assignment] = {}
        # These take the place of the assignments of the units that a narrow crossing concerns.
        self.march: dict[int, Assignment] = {}
        self._turn_plan: TurnPlan | None = None
        self._passed: set[tuple[Phase, int]] = set()
        # Where each caster stood when it last found no use for a power, in this phase of this turn.
        self._passed_powers: dict[int, tuple[int, Phase, Point]] = {}
        self._acting_orders: dict[Phase, list[int]] = {}

    def decide(self, battle: Battle, decision: Decision) -> Order:
        if not isinstance(decision, ask.Act | ask.UsePowers):
            return self.options(battle, decision)[0].order
        self._prepare_turn(battle, decision)
        if power := self._next_power(battle, decision.casters):
            return power
        if isinstance(decision, ask.UsePowers):
            return EndPhase()
        for unit in self._waiting_units(battle, decision):
            if not isinstance((best := self._actions(battle, decision, unit)[0]).order, EndPhase):
                return best.order
            self._passed.add((decision.phase, unit.id))
        return EndPhase()

    def options(self, battle: Battle, decision: Decision, unit: Unit | None = None) -> list[Option]:
        """Lists legal answers, the best first. Where the decision offers a choice of units, they are for `unit`."""
        match decision:
            case ask.Deployment():
                return [self._deployment(battle, unit or next_to_deploy(battle, decision.units, self.style.teamwork))]
            case ask.PlayFirst():
                return first_or_second(battle, decision.side, self._quick_style, self.plan)
        self._prepare_turn(battle, decision)
        if isinstance(decision, ask.UsePowers):
            casters = [unit] if unit and unit.id in decision.casters else [battle.units[id] for id in decision.casters]
            return ranked([*(option for each in casters for option in self._powers(battle, each)), _done()])
        if isinstance(decision, ask.Act):
            unit = unit or battle.units[decision.units[0]]
            powers = self._powers(battle, unit) if unit.id in decision.casters else []
            acts = unit.id in (*decision.units, *decision.withdrawers)
            return powers + (self._actions(battle, decision, unit) if acts else [_done()])
        if isinstance(decision, ask.Withdrawal):
            units = [unit] if unit else [battle.units[id] for id in decision.units]
            stay = Option(0.0, Decline(), tr("Fight on: withdrawing would not pay."))
            return ranked([stay, *(option for each in units for option in self._withdrawals(battle, each))])
        unit = battle.units[decision.unit]
        situation = self._situation(battle, unit)
        match decision:
            case ask.Overwatch():
                return retreats.answer_charge(situation, decision, self._assignment(situation, unit))
            case ask.LeaveFight():
                return retreats.hit_and_run(situation, unit, self._assignment(situation, unit))
            case ask.ExtraMove():
                assignment = self._assignment(situation, unit)
                if unit.locked:
                    # The way out must be found with friends where they are, and not where they mean to be.
                    moves = retreats.moves_out(self._judged(battle, unit.side), unit, assignment, decision.metres)
                else:
                    moves = scored_moves(situation, battle, unit, assignment, decision.metres)
                return [move.option for move in moves] or [Option(0.0, Decline(), tr("Stay."))]
            case ask.GoToGround() | ask.Jink():
                return reactions.evade(situation, decision, self._assignment(situation, unit))
            case ask.DeathOrGlory():
                return reactions.death_or_glory(situation, decision)
            case ask.ChooseFoe():
                return reactions.choose_foe(situation, decision)
            case ask.Pursuit():
                return reactions.pursue(situation, decision)
            case ask.FormUp():
                return reactions.form_up(situation, decision)
            case ask.CombatReform():
                return reactions.combat_reform(situation, decision)

    def assignments(self, situation: Situation) -> dict[int, Assignment]:
        """Says where each unit should go, once a turn. Units that are left out go after an enemy."""
        battle = situation.battle
        begun = battle if battle.round else as_begun(battle, battle.first)
        self.plan = plan_battle(begun, situation.side, self.style, self.plan)
        return planned_assignments(situation, self.plan)

    @property
    def _quick_style(self) -> PlayStyle:
        """The style for the many plans of a deployment, each of which carries on from the last."""
        effort = self.style.effort
        return replace(
            self.style, effort=replace(effort, generations=min(effort.generations, 2), replies=0, stakes=False)
        )

    def _deployment(self, battle: Battle, unit: Unit) -> Option:
        """With teamwork it plans afresh for each unit, since the enemy has shown more of its hand."""
        if not self.plan or self.style.teamwork:
            first = battle.field.scenario.first_turn
            begun = as_begun(battle, (battle.roll_off_winner or 0) if first is None else first)
            self.plan = plan_battle(begun, unit.side, self._quick_style if self.plan else self.style, self.plan)
        place = self.plan.places.get(unit.id)
        wait = reserve_option(battle, unit, place) if self.keeps_reserves and self.style.special_actions else None
        return wait or choose_deployment(battle, unit, place, self.style, self.random)

    def _judged(self, battle: Battle, side: int) -> Situation:
        return Situation(battle, side, self.style, plan=self.plan)

    def _prepare_turn(self, battle: Battle, decision: Decision) -> None:
        """Makes the turn's assignments and its plan, if this is the turn's first decision."""
        if self._turn != (battle.round, battle.side):
            self._turn, self._turn_plan, self._passed, self._acting_orders = (
                (battle.round, battle.side),
                None,
                set(),
                {},
            )
            # In the enemy's turn it only reacts, and the assignments that it had will do.
            if battle.side == decision.side or not battle.round:
                self._before = self._assignments
                self._assignments = self.assignments(self._judged(battle, decision.side))
                last, self.march, situation = self.march, {}, self._judged(battle, decision.side)
                self.march = order_of_march(situation, partial(self._assignment, situation), last)
        if self.style.teamwork and not self._turn_plan and isinstance(decision, ask.Act):
            situation = self._judged(battle, decision.side)
            movers = decision.units if battle.phase is Phase.MOVEMENT else ()
            self._turn_plan = TurnPlan(battle, decision.side, self.style, self.plan)
            self._turn_plan.draft(battle, movers, partial(self._assignment, situation))

    def _situation(self, battle: Battle, unit: Unit) -> Situation:
        return self._turn_plan.situation(battle, unit) if self._turn_plan else self._judged(battle, unit.side)

    def _assignment(self, situation: Situation, unit: Unit) -> Assignment:
        """The unit's assignment for this turn. A transport goes where its passengers want to."""
        if unit.id in self.march:
            return self.march[unit.id]
        if passengers := situation.battle.passengers(unit):
            theirs = self._assignment(situation, passengers)
            if (own := self._assignments.get(unit.id)) and own.leaves and not theirs.leaves:
                return own
            short = 0.0 if theirs.leaves else 2 * situation.stats(unit).base
            return theirs._replace(near=theirs.near + short, cost_per_metre=1.5 * theirs.cost_per_metre)
        if unit.id not in self._assignments:
            if unit.flyer:
                self._assignments[unit.id] = Assignment(unit.centre)
            else:
                self._assignments[unit.id] = assign_target(situation, unit, self._before.get(unit.id))
        return self._assignments[unit.id]

    def _assignment_on_arrival(self, battle: Battle, unit: Unit) -> Assignment:
        """Assigns a unit that is coming out of reserve, as if it were already where `unit` stands."""
        situation = self._judged(battle.with_unit(unit), unit.side)
        planned = planned_assignments(situation, self.plan) if self.plan else {}
        return planned.get(unit.id) or assign_target(situation, unit, None)

    def _next_power(self, battle: Battle, casters: tuple[int, ...]) -> Order | None:
        """Powers come first in a phase, so that others gain by them. A caster thinks again only once it has moved."""
        for unit in (battle.units[id] for id in casters):
            if self._passed_powers.get(unit.id) != (now := (battle.turn, battle.phase, unit.centre)):
                if options := self._powers(battle, unit):
                    return options[0].order
                self._passed_powers[unit.id] = now
        return None

    def _powers(self, battle: Battle, unit: Unit) -> list[Option]:
        situation = self._judged(battle, unit.side)
        return power_options(situation, unit, partial(self._assignment, situation))

    def _waiting_units(self, battle: Battle, decision: ask.Act) -> list[Unit]:
        """The units that have yet to act or pass in this phase, in the order in which they should."""
        if decision.phase not in self._acting_orders:
            self._acting_orders[decision.phase] = [unit.id for unit in self._acting_order(battle, decision)]
        order = self._acting_orders[decision.phase]
        # Withdrawals come first, since the rest can then count on shooting at the enemy that is left.
        waiting = [
            *decision.withdrawers,
            *(id for id in dict.fromkeys((*order, *decision.units)) if id in decision.units),
        ]
        return [battle.units[id] for id in waiting if (decision.phase, id) not in self._passed]

    def _acting_order(self, battle: Battle, decision: ask.Act) -> list[Unit]:
        """Sorts the units that may act in this phase into the order in which they should."""
        units = [battle.units[id] for id in decision.units]
        if decision.phase is Phase.CHARGE:
            # Regiments need the room, and the largest pin the enemy. Then the rest can judge whether to join in.
            return sorted(units, key=lambda unit: (not unit.block, -len(unit.models)))
        situation = self._judged(battle, decision.side)
        # Reserves come last, when the others have made room for them.
        reserves, others = ([unit for unit in units if unit.in_reserve is wanted] for wanted in (True, False))
        units = move_order(situation, others, partial(self._assignment, situation)) + reserves
        if decision.phase is Phase.SHOOTING:
            # A transport knows whether to hurry only once its passengers have fired, or not.
            # Smoke comes last, so that it blocks no friend's fire.
            units.sort(key=lambda unit: (unit.aboard is None, bool(smoke_weapons(unit)), not unit.hull))
        return units

    def _withdrawals(self, battle: Battle, unit: Unit) -> list[Option]:
        situation = self._judged(battle, unit.side)
        return retreats.withdrawals(situation, unit, self._assignment(situation, unit))

    def _actions(self, battle: Battle, decision: ask.Act, unit: Unit) -> list[Option]:
        situation, done = self._situation(battle, unit), _done()
        if unit.in_reserve:
            arrivals = arrival_moves(situation, battle, unit, partial(self._assignment_on_arrival, battle))
            return [move.option for move in arrivals] or [done]
        assignment = self._assignment(situation, unit)
        if unit.id in decision.withdrawers:
            return [*self._withdrawals(battle, unit), done]
        if decision.phase is Phase.MOVEMENT:
            return self._moves(situation, battle, decision, unit, assignment) or [done]
        attack_options = shooting_options if decision.phase is Phase.SHOOTING else charge_options
        return ranked([done, *attack_options(situation, unit, assignment)])

    def _disembark_to_charge(
        self, situation: Situation, battle: Battle, unit: Unit, assignment: Assignment
    ) -> list[Option]:
        """Passengers with far to go get out only for a charge that is likely to reach."""
        moves = scored_moves(situation, battle, unit, assignment) if may_charge(situation, unit) else []
        return [move.option for move in moves if move.intent.chance > 0.5]

    def _moves(
        self, situation: Situation, battle: Battle, decision: ask.Act, unit: Unit, assignment: Assignment
    ) -> list[Option]:
        if unit.holds:
            return leaving_options(situation, battle, unit, assignment)
        most, passengers = math.inf, battle.passengers(unit)
        if unit.aboard is not None:
            transport = battle.units[unit.aboard]
            if transport.id in decision.units and not within_walking_distance(battle, transport, unit, assignment):
                return []
            # Once the transport has slowed down, they stay aboard only if there is a long way to go.
            driving_on = transport.metres > COMBAT_SPEED / 2 and any(allowances(transport))
            if driving_on and not within_walking_distance(battle, transport, unit, assignment, CRUISING_SPEED):
                return self._disembark_to_charge(situation, battle, unit, assignment)
        elif passengers and within_walking_distance(
            battle, unit, passengers, self._assignment(situation, passengers), COMBAT_SPEED
        ):
            most = COMBAT_SPEED
        elif ride := embark_option(battle, unit, assignment, decision.units):
            return [ride]
        moves = scored_moves(situation, battle, unit, assignment, most=most)
        if self.style.special_actions and not passengers:
            moves += tank_shock_moves(situation, battle, unit, assignment)
        if unit.out_of_ranks and not assignment.leaves:
            moves += breaking_ranks.form_up_moves(situation, battle, unit, assignment)
        elif unit.block and moves:
            moves += breaking_ranks.break_ranks_moves(situation, battle, unit, assignment, moves[0])
            moves += breaking_ranks.dash_moves(situation, battle, unit, assignment, moves[0])
        if moves and battle.field.holdable:
            moves += entering_moves(situation, battle, unit, assignment, moves[0].option.value)
        moves.sort(key=lambda move: -move.option.value)
        if self._turn_plan and moves and moves[0].unit.on_table:
            self._turn_plan.note(situation, moves[0].unit, moves[0].intent)
        return [move.option for move in moves]
