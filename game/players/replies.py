"""The enemy's next turn, as a sensible player would take it from the other side of the table."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry.points import bearing, between
from game.model.battle import Phase
from game.model.units import Unit
from game.odds.chains import with_units
from game.players.contest import MEAN_RUN
from game.players.manoeuvres import guesses
from game.players.missions import Mission, assign, hunt
from game.players.outlook import Outlook
from game.players.places import route
from game.players.survey import posed
from game.players.weights import NORMAL
from game.rules.planning import planner_for

# It expects a charge to reach if its chance is above this.
_LIKELY = 0.5


class Reply(NamedTuple):
    """Where an enemy would stand after its move and any run, and where a charge would take it from there."""

    moved: Unit
    charging: Unit | None = None


def _reply(theirs: Outlook, enemy: Unit, mission: Mission) -> Reply:
    places, scores, merits = guesses(theirs, planner_for(theirs.battle, enemy), mission)
    best = int(scores.argmax())
    (x, y, facing), intent = places[best].pose, merits.intent(best)
    if intent.charge is None and intent.target is None and math.dist((x, y), mission.goal) > mission.near:
        x, y = route(theirs, enemy, mission, (x, y), 0.8 * MEAN_RUN)
    moved = posed(enemy, (x, y, facing))
    if intent.charge is None or intent.chance <= _LIKELY or (target := theirs.battle.units[intent.charge]).hull:
        return Reply(moved)
    depths = (theirs.kit(enemy).depth + theirs.kit(target).depth) / 2
    contact = between(target.centre, (x, y), depths / max(math.dist(target.centre, (x, y)), 1.0))
    return Reply(moved, replace(posed(enemy, (*contact, bearing((x, y), target.centre))), foes=(target.id,)))


def replies(outlook: Outlook) -> dict[int, Reply]:
    """By unit, for the enemies that are likely to be free to move."""
    now = outlook.battle
    battle = replace(now, side=1 - now.side, round=now.round + (now.side != now.first), phase=Phase.MOVEMENT)
    theirs, found = Outlook(battle, battle.side, NORMAL), {}
    missions = assign(theirs, {})
    pinned = {intent.charge for intent in outlook.intents.values() if intent.chance > _LIKELY}
    for enemy, move in zip(outlook.enemies, outlook.foes.moves.tolist(), strict=True):
        if move and not (enemy.locked or enemy.fleeing or enemy.flyer or enemy.id in pinned):
            mission = missions.get((battle.passengers(enemy) or enemy).id) or hunt(theirs, enemy, None)
            found[enemy.id] = _reply(theirs, enemy, mission)
    return found


def after_the_reply(outlook: Outlook, unit: Unit, expected: Mapping[int, Reply]) -> Outlook:
    """As this unit should see it: a charge on itself depends on where it goes, and so is left out."""
    units, ghosts = outlook.battle.units, []
    for id, (moved, charging) in expected.items():
        # Whatever has since been thinned, caught or routed will have other plans.
        if len(units[id].models) == len(moved.models) and not units[id].locked and not units[id].fleeing:
            stands = charging and all(foe != unit.id and units[foe].on_table for foe in charging.foes)
            ghosts.append(charging if charging and stands else moved)
    later = Outlook(with_units(outlook.battle, *ghosts), outlook.side, outlook.style)
    later.stakes = outlook.stakes
    return later
