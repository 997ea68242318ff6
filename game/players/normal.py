"""The ordinary computer opponent: it goes for objectives, uses cover, and picks its targets and charges by the odds."""

import math

import numpy as np

from game.geometry.points import as_array, as_point, distances
from game.model import decisions as ask
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Accept, Charge, Decline, EndPhase, Order, Pursue, Run, Shoot, Strike
from game.model.units import Unit
from game.odds.chances import of_charge
from game.players.appraisal import Appraisal, harm, worth
from game.players.deploying import first_legal
from game.players.manoeuvres import best_move
from game.players.missions import MEAN_RUN, Mission, assign
from game.players.player import Player
from game.players.positions import progress
from game.rules import charges, deployment, shooting
from game.rules.melee import blows
from game.rules.onsets import Onset, roll_for
from game.rules.rally import usual_form
from game.rules.sight import NO_COVER, cover_from
from game.rules.volleys import UNWIELDY, Volley, guns


class Normal(Player):
    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._appraisal = Appraisal()
        self._turn = (-1, -1)
        self._missions: dict[int, Mission] = {}

    def decide(self, battle: Battle, decision: Decision) -> Order:
        match decision:
            case ask.Deployment():
                return self._deploy(
                    battle, max((battle.units[id] for id in decision.units), key=lambda u: len(u.models))
                )
            case ask.Act(phase=Phase.MOVEMENT):
                units = (battle.units[id] for id in decision.units)
                # Those nearest to their goals go first, and so get out of the others' way.
                unit = min(units, key=lambda unit: math.dist(unit.centre, self._mission(battle, unit).goal))
                return best_move(battle, unit, self._mission(battle, unit), self._appraisal)
            case ask.Act():
                choose = self._shoot_or_run if decision.phase is Phase.SHOOTING else self._charge
                orders = (choose(battle, battle.units[id]) for id in decision.units)
                return next((order for value, order in orders if value > 0), EndPhase())
            case ask.ExtraMove():
                unit = battle.units[decision.unit]
                return best_move(battle, unit, self._mission(battle, unit), self._appraisal, decision.metres)
            case ask.GoToGround():
                return Accept() if self._should_drop(battle, decision) else Decline()
            case ask.ChooseFoe():
                return self._strike(battle, decision)
            case ask.Pursuit():
                return Pursue(max(decision.targets, key=lambda id: worth(battle.units[id])))
            case ask.FormUp():
                return usual_form(battle, battle.units[decision.unit])
            case ask.Jink() | ask.DeathOrGlory() | ask.CombatReform():
                return Decline()
            case ask.PlayFirst() | ask.Overwatch():
                return Accept()

    def _mission(self, battle: Battle, unit: Unit) -> Mission:
        if self._turn != (battle.round, battle.side) or unit.id not in self._missions:
            self._turn = battle.round, battle.side
            self._missions = assign(battle, unit.side, self._appraisal)
        return self._missions.get(unit.id, Mission(unit.centre, 0.0, 0.0))

    def _deploy(self, battle: Battle, unit: Unit) -> Order:
        """Near the objective that is least well served so far, and in cover if there is some."""
        points = as_array(deployment.places(battle, unit))
        middle = as_array([(battle.field.size[0] / 2, battle.field.size[1] / 2)])
        goals = as_array(battle.field.objectives) if battle.field.objectives else middle
        friends = as_array(friend.centre for friend in battle.standing(unit.side))
        served = np.bincount(distances(friends, goals).argmin(axis=1), minlength=len(goals))
        cost = (distances(points, goals) + 140 * served).min(axis=1)
        cost += 0.8 * np.maximum(110 - distances(points, friends), 0).sum(axis=1)
        cost -= 12 * (NO_COVER - np.array(cover_from(battle.field, points, points)))
        cost += 200 * battle.field.ground.risks.hold(points) + [self.random.uniform(0, 25) for _ in points]
        return first_legal(battle, unit, (as_point(points[index]) for index in np.argsort(cost)[:6]))

    def _shoot_or_run(self, battle: Battle, unit: Unit) -> tuple[float, Order]:
        """Whatever forbids a charge must beat the charge that it gives up."""
        charge = max(self._charge(battle, unit)[0], 0.0)
        light = tuple(gun.key for gun in guns(unit) if gun.type in UNWIELDY)
        options: list[tuple[float, Order]] = [(0.0, EndPhase())]
        for enemy in battle.enemies(unit):
            for withheld in dict.fromkeys(((), light if charge else ())):
                order = Shoot(unit.id, enemy.id, withheld)
                if isinstance(volley := shooting.aim(battle, order), Volley):
                    value = harm(volley.attacks, enemy) * worth(enemy) * _priority(battle, enemy)
                    options.append((value - charge * volley.forbids_charge, order))
        if not shooting.check_run(battle, unit) and not unit.flyer:
            mission = self._mission(battle, unit)
            to_go = -float(progress(battle, unit, mission._replace(prize=0.0), as_array([unit.centre]))[0])
            options.append((0.6 * min(to_go - 10 * mission.urge, MEAN_RUN * mission.urge) - charge, Run(unit.id)))
        return max(options, key=lambda option: option[0])

    def _charge(self, battle: Battle, unit: Unit) -> tuple[float, Order]:
        options: list[tuple[float, Order]] = [(0.0, EndPhase())]
        for enemy in charges.targets(battle, unit):
            if (gain := self._appraisal.charge(battle, unit, enemy)) <= 0:
                continue
            now = battle.phase is Phase.CHARGE
            needs = Onset(battle, unit, enemy).needs if now else roll_for(unit.gap_to(enemy))
            answer = charges.overwatch(battle, enemy, unit)
            toll = harm(answer.attacks, unit) * worth(unit) if isinstance(answer, Volley) else 0.0
            options.append((gain * of_charge(needs) - toll, Charge(unit.id, enemy.id)))
        return max(options, key=lambda option: option[0])

    def _should_drop(self, battle: Battle, decision: ask.GoToGround) -> bool:
        """Only when the losses that it saves are worth more than its next turn."""
        unit = battle.units[decision.unit]
        upright, prone = shooting.aim(battle, decision.shot), shooting.aim_if_grounded(battle, decision.shot)
        assert isinstance(upright, Volley) and isinstance(prone, Volley)
        saved = harm(upright.attacks, unit) - harm(prone.attacks, unit)
        no_next_turn = battle.round == battle.field.rounds and unit.side == battle.first
        return saved > (0.0 if no_next_turn else 0.2)

    def _strike(self, battle: Battle, decision: ask.ChooseFoe) -> Order:
        def value(id: int) -> float:
            attacks = blows(battle, battle.units[decision.unit], dict.fromkeys(decision.models, id))
            return harm(attacks, battle.units[id]) * worth(battle.units[id])

        return Strike(max(decision.targets, key=value))


def _priority(battle: Battle, enemy: Unit) -> float:
    """An enemy on an objective matters more, and one that is running away less."""
    holding = any(math.dist(enemy.centre, objective) < 90 for objective in battle.field.objectives)
    return 0.5 if enemy.fleeing else 1.4 if holding else 1.0
