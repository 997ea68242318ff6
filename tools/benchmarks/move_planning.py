"""How long a plan takes to follow the pointer, in positions from real battles."""

import random
from collections import defaultdict

from game.model.battle import Phase
from game.model.decisions import Act
from game.players.registry import make_player
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners import planner_for
from tools.benchmarks.inputs import TEN_TIMES
from tools.benchmarks.measurements import milliseconds, p99_against_limit

UNITS_A_TURN = 12


def positions(setup):
    """The start of each Movement phase."""
    engine, turn = setup.start(), None
    players = [make_player("grab", setup.seed, side) for side in (0, 1)]
    while decision := engine.decision:
        battle = engine.battle
        if isinstance(decision, Act) and decision.phase is Phase.MOVEMENT and turn != battle.turn:
            turn = battle.turn
            yield from ((battle, battle.units[id]) for id in decision.units[:UNITS_A_TURN])
        engine.give(players[decision.side].decide(battle, decision))


def plans(inputs):
    chance = random.Random(inputs.seed)
    for size in inputs.sizes:
        selecting, pointing = [], defaultdict(list)
        for number in range(1 if size is TEN_TIMES else inputs.count(4)):
            for battle, unit in positions(inputs.setup(size, number=number, rounds=inputs.count(4))):
                kind = "regiments" if unit.block else "hulls" if unit.hull else "squads"
                planner, far = planner_for(battle, unit), 1.5 * max(allowances(unit))
                selecting.append(milliseconds(getattr, planner, "outline"))
                x, y = planner.start
                for _ in range(4):
                    point = x + chance.uniform(-far, far), y + chance.uniform(-far, far)
                    facing = chance.uniform(0, 360) if kind != "squads" and chance.random() < 0.3 else None
                    name = f"{size.name}, {kind}" if size is inputs.standard else size.name
                    pointing[name].append(milliseconds(planner.toward, point, facing))
        for name, times in sorted(pointing.items()):
            yield p99_against_limit("A unit's plan under the pointer", name, times, 8)
        yield p99_against_limit("Choosing a unit: its outline and its routes, in the background", size.name, selecting)
