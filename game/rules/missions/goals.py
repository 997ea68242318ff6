"""What each side has to play for and how near it is, as numbers for the window and the computer."""

import math
from enum import StrEnum
from typing import NamedTuple

from game.cache import cached
from game.geometry.shapes.points import Point
from game.model.battle import Battle
from game.model.scenario import Objective, Trigger, When
from game.rules.missions.carrying import objective_positions
from game.rules.missions.conditions import count_for, entrants, is_armed, live_triggers
from game.rules.missions.mission import claims


class Reward(StrEnum):
    """What a goal brings a side."""

    WINS = "wins"
    SCORES = "scores"
    PREVENTS = "prevents"  # A goal of the enemy's names it in `unless`.
    REINFORCES = "reinforces"  # Units of the side wait for it, and it has a `goal` that says so.
    ENABLES = "enables"  # Another of its goals waits for it, or for terrain that it removes, or needs it as an exit.


class Goal(NamedTuple):
    """An objective or a live trigger, with its `number` in the scenario. `points` is the gain over the enemy each time.

    The side has `have` of the `need` that it takes. They count models at an objective or for `enters` and `delivers`;
    rounds for `holds`, `round` and `end`; and points, or else units or characters, for `loses` and `exits`. `at` is
    where to go, if anywhere. A goal that is not `armed` waits for another trigger first.
    """

    source: Objective | Trigger
    number: int
    reward: Reward
    points: int
    have: int
    need: int
    at: Point | None
    armed: bool = True


@cached
def goals(battle: Battle, side: int) -> tuple[Goal, ...]:
    """The side's goals: the objectives that can score for it, and then the triggers, each in the scenario's order."""
    scenario, found = battle.field.scenario, []
    for index, (objective, models) in enumerate(zip(scenario.objectives, claims(battle), strict=True)):
        if objective.side in (None, side) and objective.points:
            at = objective_positions(battle)[index]
            found.append(
                Goal(objective, index, Reward.SCORES, objective.points, models[side], models[1 - side] + 1, at)
            )
    for index, reward in sorted(_rewards(battle, side).items()):
        trigger = scenario.triggers[index]
        place = max(trigger.areas, key=lambda area: area.polygon.area).middle if trigger.areas else None
        have, need = nearness(battle, index)
        found.append(Goal(trigger, index, reward, _gain(trigger, side), have, need, place, is_armed(battle, index)))
    return tuple(found)


def nearness(battle: Battle, index: int) -> tuple[int, int]:
    """How much there is of what a trigger waits for, and how much it needs to fire next. See `Goal` for the units."""
    trigger = battle.field.scenario.triggers[index]
    match trigger.when:
        case When.ENTERS | When.DELIVERS:
            return sum(entrants(battle, trigger).values()), trigger.count
        case When.HOLDS:
            streak = battle.progress.streak(index)
            return streak.rounds if streak else 0, trigger.count
        case When.LOSES | When.EXITS:
            count = count_for(battle, trigger)
            return count.have, math.ceil(count.each * (battle.progress.times.get(index, 0) + 1))
        case When.ROUND:
            return battle.round, max(trigger.round, battle.round + 1)
        case When.END:
            return max(battle.round - 1, 0), battle.field.rounds
        case When.START:
            return 0, 1


def _gain(trigger: Trigger, side: int) -> int:
    return trigger.score[side] - trigger.score[1 - side]


def _outright(battle: Battle, side: int) -> dict[int, Reward]:
    live = {index: battle.field.scenario.triggers[index] for index in live_triggers(battle)}
    scores = {index: Reward.SCORES for index, each in live.items() if each.win is None and _gain(each, side) > 0}
    return scores | {index: Reward.WINS for index, each in live.items() if each.win == side}


def _rewards(battle: Battle, side: int) -> dict[int, Reward]:
    """The live triggers that help the side, outright or by way of others. None helps the enemy outright."""
    triggers, theirs = battle.field.scenario.triggers, _outright(battle, 1 - side)
    others = {index: triggers[index] for index in live_triggers(battle) - theirs.keys()}
    stoppers = {name.casefold() for index in theirs for name in triggers[index].unless}
    rewards = {index: Reward.PREVENTS for index, each in others.items() if each.name.casefold() in stoppers}
    cues = {name.casefold() for each in battle.field.placements if each.side == side for name in each.after}
    rewards |= {
        index: Reward.REINFORCES for index, each in others.items() if each.goal and each.name.casefold() in cues
    }
    rewards |= _outright(battle, side)
    newest = list(rewards)
    while newest:
        awaited = {name.casefold() for index in newest for name in triggers[index].after}
        leaving = {triggers[index].side for index in newest if triggers[index].when is When.EXITS}
        losses = (triggers[index] for index in newest if triggers[index].when is When.LOSES)
        doomed = {name.casefold() for each in losses for name in each.units}
        newest = [
            index
            for index, each in others.items()
            if index not in rewards
            and (
                each.name.casefold() in awaited
                or any(map(each.lets_out, leaving))
                or not doomed.isdisjoint(map(str.casefold, each.remove))
            )
        ]
        rewards |= dict.fromkeys(newest, Reward.ENABLES)
    return rewards
