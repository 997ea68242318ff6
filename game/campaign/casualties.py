"""What a battle did to each of one side's models, read from its events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from game.geometry.shapes.bodies import Body, gap
from game.geometry.shapes.points import EPSILON
from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Battle
from game.model.units import Absence, BodyPart, Model, Unit
from game.rules.missions.carrying import models_within, objective_positions
from game.rules.missions.mission import mission_of

FRIEND_WITHIN = 30.0
_UNHARMED = (ev.DestructionCause.LEFT_TABLE, ev.DestructionCause.NEVER_ARRIVED)


class End(Enum):
    """How a model ended the battle."""

    STANDING = auto()
    LEFT = auto()  # It fled off the table, or never came on.
    FALLEN = auto()
    EXPLODED = auto()


@dataclass
class Casualty:
    """One model's battle. `friends` were near it when it fell, nearest first, each as its unit's id and its own."""

    end: End = End.STANDING
    limbs: list[BodyPart] = field(default_factory=list)
    last_hit: BodyPart = BodyPart.BODY
    friends: list[tuple[int, int]] = field(default_factory=list)

    @property
    def survived(self) -> bool:
        return self.end in (End.STANDING, End.LEFT)


def casualties(
    opening: Battle, events: Sequence[ev.Event], side: int
) -> tuple[dict[tuple[int, int], Casualty], Battle]:
    """Each of the side's models, by its unit's id and its own, and the battle as it ended."""
    found = {(unit.id, model.id): Casualty() for unit in opening.army(side) for model in unit.models}
    ours, battle = {unit for unit, _ in found}, opening
    for event in events:
        before, battle = battle, apply(battle, event)
        if isinstance(event, ev.Injured) and event.unit in ours:
            casualty, was = found[event.unit, event.model], before.units[event.unit].model(event.model)
            casualty.last_hit = event.counts_as
            casualty.limbs += [
                limb for limb in event.condition.injuries.lost if limb not in (*was.injuries.lost, *casualty.limbs)
            ]
        elif isinstance(event, ev.Slain | ev.ModelsLost | ev.Destroyed | ev.Wrecked) and event.unit in ours:
            unit, left = before.units[event.unit], {model.id for model in battle.units[event.unit].models}
            for model in (model for model in unit.models if model.id not in left):
                found[unit.id, model.id].end = _end(event)
                found[unit.id, model.id].friends = _friends_near(before, unit, model)
    # A unit that a scenario revived is whole again.
    for unit in battle.army(side):
        for model in unit.models:
            found[unit.id, model.id].end = End.STANDING
    return found, battle


def _end(event: ev.Event) -> End:
    if isinstance(event, ev.Destroyed) and event.fate in _UNHARMED:
        return End.LEFT
    return End.EXPLODED if isinstance(event, ev.Wrecked) and event.exploded else End.FALLEN


def _friends_near(battle: Battle, unit: Unit, model: Model) -> list[tuple[int, int]]:
    here = _body(battle, unit, model)
    present = (each for each in battle.army(unit.side) if each.deployed and not each.away and not each.flyer)
    gaps = [
        (gap(here, _body(battle, each, friend)), each.id, friend.id)
        for each in present
        for friend in each.models
        if (each.id, friend.id) != (unit.id, model.id)
    ]
    return [(each, friend) for metres, each, friend in sorted(gaps) if metres <= FRIEND_WITHIN + EPSILON]


def _body(battle: Battle, unit: Unit, model: Model) -> Body:
    """Where a model is. A passenger is where its transport is, or was wrecked."""
    if unit.aboard is None:
        return model.body
    hulls = battle.units[unit.aboard].models
    return hulls[0].body if hulls else dict(battle.wrecks).get(unit.aboard, model.body)


def served_the_mission(battle: Battle, unit: Unit) -> bool:
    """Whether the unit ended the battle at an objective, carrying one, or safely out by an exit."""
    mission = mission_of(battle.field)
    if unit.carries or unit.absence is Absence.EXITED:
        return True
    places = zip(mission.objectives, objective_positions(battle), strict=True)
    present = unit.on_table and mission.can_claim(unit)
    return present and any(models_within(unit, at, objective.radius) for objective, at in places)
