"""How long a plan takes to follow the pointer, in positions from real battles."""

import random
from collections import defaultdict

from game.model.battle import Phase
from game.model.decisions import Act
from game.players.registry import make_player
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners import planner_for
from tools.benchmarks.measurements import milliseconds, p99_against_limit, slowest_kind

UNITS_A_TURN = 12


def positions(setup):
    """Plays a battle, and yields it with each unit that may move, at the start of each Movement phase."""
    engine, turn = setup.start(), None
    players = [make_player("grab", setup.seed, side) for side in (0, 1)]
    while decision := engine.decision:
        battle = engine.battle
        if isinstance(decision, Act) and decision.phase is Phase.MOVEMENT and turn != battle.turn:
            turn = battle.turn
            yield from ((battle, battle.units[id]) for id in decision.units[:UNITS_A_TURN])
        engine.give(players[decision.side].decide(battle, decision))


def plans(inputs):
    chance, times = random.Random(inputs.seed), defaultdict(list)
    for number in range(inputs.count(4)):
        for battle, unit in positions(inputs.setup(inputs.standard, number=number, rounds=inputs.count(4))):
            kind = "regiments" if unit.block else "hulls" if unit.hull else "squads"
            planner, far = planner_for(battle, unit), 1.5 * max(allowances(unit))
            # The window works out the outline in the background when a unit is chosen, so it is not timed.
            _ = planner.outline
            x, y = planner.start
            for _ in range(4):
                point = x + chance.uniform(-far, far), y + chance.uniform(-far, far)
                facing = chance.uniform(0, 360) if kind != "squads" and chance.random() < 0.3 else None
                times[kind].append(milliseconds(planner.toward, point, facing))
    yield p99_against_limit("The slowest kind of plan under the pointer", *slowest_kind(times), 8)
