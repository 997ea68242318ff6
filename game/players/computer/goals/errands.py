"""The places that pay for merely getting there: areas to enter, exits, a relic to fetch and where to take it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.cache import cached
from game.model.battle import Battle
from game.model.scenario import When
from game.model.units import Unit
from game.players.computer.goals.places import Place, place_of
from game.players.computer.goals.trigger_worth import LiveTrigger, firings, trigger_worths
from game.rules.missions.carrying import bearer_of, objective_positions
from game.rules.missions.conditions import concerns, wanted_objectives
from game.rules.missions.goals import nearness
from game.rules.missions.mission import mission_of
from game.text.descriptions.terrain import untranslated_objective_names

# To have a relic counts for this share of delivering it.
_HALFWAY = 0.5
# Enough units are sent to do an errand so many times over, since some will be stopped.
SPARES = 2.5
# A unit is sent though it seems to need so many turns more than there are, since its runs may be long.
HOPE = 0.6
# There is so many times more hope for a unit that an errand names, which has nothing better to do.
_LAST_HOPE = 5


class Errand(NamedTuple):
    """A place for one side to get to. `worths` has, by id, the victory points that each unit would gain there.

    All of them together can gain no more than `most`. A worth below 0 marks a place to keep out of. An errand that is
    not `armed` waits for a trigger. At an `exit` the unit leaves the battle, and any passengers with it.
    One that is `named` is for particular units, and no others could take their place.
    """

    place: Place
    worths: dict[int, float]
    most: float
    armed: bool = True
    exit: bool = False
    named: bool = False

    @property
    def hope(self) -> float:
        return HOPE * (_LAST_HOPE if self.named else 1)


def has_stakes(battle: Battle) -> bool:
    """Whether anything but holding ground can score. The standard battle is spared all the rest."""
    scenario = battle.field.scenario
    return bool(scenario.triggers) or any(objective.carried for objective in scenario.objectives)


def _in_play(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.army(side) if unit.models and not unit.absence and not unit.flyer]


def share_of_count(battle: Battle, live: LiveTrigger, unit: Unit) -> float:
    """How much of what a `loses` or an `exits` still waits for this unit would make up, if it went."""
    have, need = nearness(battle, live.number)
    share = concerns(live.trigger, unit) * (1 if live.trigger.unit else unit.points) / max(need - have, 1)
    return min(share, 1.0)


def _area_errand(battle: Battle, live: LiveTrigger, side: int) -> Errand:
    trigger, worth = live.trigger, live.worth_to(side)
    units = [unit for unit in _in_play(battle, side) if concerns(trigger, unit)]
    if trigger.when is When.DELIVERS:
        units = [unit for unit in units if set(unit.carries).intersection(wanted_objectives(battle, trigger))]
    worths = {unit.id: worth * min(len(unit.models) / trigger.count, 1) for unit in units}
    most = worth * (len(units) if trigger.repeat else 1)
    for total in trigger_worths(battle) if trigger.exit else ():
        if total.trigger.when is When.EXITS and total.trigger.side in (None, side):
            each = total.worth_to(side)
            most += each * firings(total.trigger)
            for unit in units:
                worths[unit.id] += each * share_of_count(battle, total, unit)
    return Errand(place_of(trigger), worths, most, live.armed, trigger.exit, bool(trigger.unit))


def relic_worth(battle: Battle, number: int, side: int) -> float:
    """What it is worth to a side to have a carried objective: its own points, and the chance to deliver it."""
    mission, turns = mission_of(battle.field), range(max(battle.turn, 0), 2 * battle.field.rounds)
    objective = mission.objectives[number]
    held = objective.points * (objective.side in (None, side)) * sum(mission.is_due(objective, turn) for turn in turns)
    delivered = (
        live.worth_to(side)
        for live in trigger_worths(battle)
        if live.trigger.when is When.DELIVERS
        and live.trigger.side in (None, side)
        and number in wanted_objectives(battle, live.trigger)
    )
    return held + _HALFWAY * max((0.0, *delivered))


def _relics_to_fetch(battle: Battle, side: int) -> Iterator[Errand]:
    for number, objective in enumerate(battle.field.scenario.objectives):
        if objective.carried and not bearer_of(battle, number):
            # A side that cannot score with it can still keep it from the other.
            worth = max(relic_worth(battle, number, side), _HALFWAY * relic_worth(battle, number, 1 - side))
            place = Place(
                untranslated_objective_names(battle.field)[number],
                objective_positions(battle)[number],
                objective.radius,
            )
            yield Errand(place, {unit.id: worth for unit in _in_play(battle, side) if not unit.vehicle}, worth)


@cached
def errands_of(battle: Battle, side: int) -> tuple[Errand, ...]:
    """The side's errands. Those that can be done now come first, and then the most valuable."""
    if not has_stakes(battle):
        return ()
    errands = [
        _area_errand(battle, live, side)
        for live in trigger_worths(battle)
        if live.trigger.when in (When.ENTERS, When.DELIVERS) and live.trigger.areas
    ]
    errands += _relics_to_fetch(battle, side)
    useful = (errand for errand in errands if errand.worths and (errand.most or errand.exit))
    return tuple(sorted(useful, key=lambda errand: (not errand.armed, -errand.most)))


def worth_on_arrival(battle: Battle, errand: Errand, unit: Unit) -> float | None:
    """The victory points that the unit gains by getting there, with any that it takes out. None if nothing happens."""
    passengers = battle.passengers(unit) if errand.exit else None
    worths = [errand.worths[each.id] for each in (unit, passengers) if each and each.id in errand.worths]
    return math.fsum(worths) if worths and errand.armed else None
