"""What would spoil a scenario: a name that matches nothing, a trigger that cannot work, a side that cannot win."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import shapely

from game.cache import cached_property
from game.files.errors import Problem, Severity, quoted
from game.files.maps.loader import Map
from game.files.maps.terrain_polygons import terrain_polygons
from game.files.matchup import field_for, unit_named_by
from game.files.spelling import key_of, suggestion
from game.i18n import tr, translatable
from game.model.battlefield import Placement, TerrainKind
from game.model.profiles import Army
from game.model.scenario import CHARACTER, GENERAL, WITH_AN_AREA, Trigger, When
from game.rules.missions.timetable import Never, Obstacle, Timetable
from game.text.scenarios.scenario_outline import in_quotes

_MOVED = (When.ENTERS, When.DELIVERS)
_COUNTED = (When.LOSES, When.EXITS)
# The values of `when` that each property means something with.
_USED_WITH = {
    "side": (*WITH_AN_AREA, *_COUNTED),
    "unit": (*_MOVED, *_COUNTED),
    "count": (*WITH_AN_AREA, *_COUNTED),
    "objective": (When.DELIVERS,),
    "round": (When.ROUND,),
}
_NO_TRIGGER = translatable("no trigger is called {name}")
_NEVER = {
    Obstacle.WAITS_ON_ITSELF: (
        translatable("this trigger waits on itself, by way of {other}, so it can never fire"),
        translatable("Take a name out of an after, so that one of them can fire first."),
    ),
    Obstacle.WAITS_IN_VAIN: (
        translatable("this trigger can never fire, because it waits for {other}, which cannot"),
        translatable("Mend that trigger first."),
    ),
    Obstacle.NO_EXIT: (
        translatable("this trigger can never fire, because its side has no exit"),
        translatable('Add a trigger with when = "enters" and exit = true.'),
    ),
    Obstacle.TOO_FEW_ROUNDS: (
        translatable("this trigger can never fire, because the battle ends with round {rounds}"),
        translatable("Lower its round or its count, or raise the map's rounds."),
    ),
    Obstacle.TOO_LATE: (
        translatable("this trigger can never fire, because its time is past before {other} can fire"),
        translatable("Give it a later time, or change its after."),
    ),
    Obstacle.STOPPED: (
        translatable("this trigger can never fire, because {other} has always fired first and is in its unless"),
        translatable("Take that name out of unless."),
    ),
    Obstacle.BATTLE_OVER: (
        translatable("this trigger can never fire, because {other} has always ended the battle first"),
        translatable("Give that trigger a later time or an unless. At one moment, the lower id fires first."),
    ),
}


class _Fault(NamedTuple):
    cause: str
    cure: str
    severity: Severity = Severity.WARNING


def scenario_problems(map: Map, armies: Sequence[Army | None] | None) -> list[Problem]:
    """Names that match nothing and waits in a circle are errors.

    An army is None if the map leaves it to the players. `armies` is None for a mission, which is for any map's armies.
    """
    return [
        Problem(fault.severity, str(map.path), place, fault.cause, fault.cure)
        for place, fault in _Checker(map, armies).faults()
    ]


def _unknown(names: Iterable[str], known: Sequence[str], cause: str) -> Iterator[_Fault]:
    """A fault for the first of the names that is not known."""
    folded = {name.casefold() for name in known}
    if name := next((name for name in names if name and name.casefold() not in folded), ""):
        cure = (
            suggestion(name, filter(None, known)) if any(known) else tr("Add one of that name, or take the name out.")
        )
        yield _Fault(tr(cause, name=quoted(name)), cure, Severity.ERROR)


class _Checker:
    def __init__(self, map: Map, armies: Sequence[Army | None] | None) -> None:
        self.map, self.armies, self.should_name_armies = map, armies or (None, None), armies is not None
        self.field = field_for(map.field, self.armies)
        self.scenario, self.triggers = self.field.scenario, self.field.scenario.triggers
        self.names = [trigger.name for trigger in self.triggers]
        self.terrain = list(dict.fromkeys(piece.name for piece in self.field.terrain))
        self.carried = [each.name for each in self.scenario.objectives if each.carried]
        self.removed = {name.casefold() for trigger in self.triggers for name in trigger.remove}
        awaited = (*(each.after + each.unless for each in self.triggers), *(e.after for e in self.field.placements))
        self.awaited = {name.casefold() for names in awaited for name in names}

    def faults(self) -> Iterator[tuple[str, _Fault]]:
        hopeless = {index: fault for index, each in enumerate(self.triggers) if (fault := self.hopeless(each))}
        timetable = Timetable(self.field, hopeless)
        for index, (trigger, place) in enumerate(zip(self.triggers, self.map.trigger_places, strict=True)):
            found = [*self.unknown_names(trigger), *self.endless(trigger), *self.idle(trigger)]
            if index in hopeless:
                found.insert(0, hopeless[index])
            elif (never := timetable.why_never(index)) and (fault := self.never(index, never)):
                found.insert(0, fault)
            yield from ((place, fault) for fault in found)
        for placement, place in zip(self.field.placements, self.map.unit_places, strict=True):
            yield from ((place, fault) for fault in self.never_arrives(placement, timetable))
        for side in (0, 1):
            if not timetable.can_win(side):
                cause = tr("side {side} cannot win, except by wiping out the enemy", side=side + 1)
                cure = tr("Give it enough to score, or a trigger with win = {side} that can fire.", side=side + 1)
                yield "", _Fault(cause, cure)

    def unknown_names(self, trigger: Trigger) -> Iterator[_Fault]:
        yield from _unknown((*trigger.after, *trigger.unless), self.names, _NO_TRIGGER)
        yield from _unknown(trigger.remove, self.terrain, translatable("no terrain is called {name}"))
        yield from _unknown([trigger.objective], self.carried, translatable("no carried objective is called {name}"))
        if self.should_name_armies and None in self.armies_of(trigger) and (names := self.unmatched(trigger)):
            cause = tr("no terrain is called {name}, and no army is named that has such a unit", name=quoted(names[0]))
            yield _Fault(cause, tr("Check its spelling, or add the properties army1 and army2 to the map."))

    def armies_of(self, trigger: Trigger) -> list[Army | None]:
        return [army for side, army in enumerate(self.armies) if trigger.side in (None, side)]

    def other_losses(self, trigger: Trigger) -> list[str]:
        """What its `unit` may be besides a unit."""
        ranks = (GENERAL, CHARACTER) if len(trigger.units) == 1 else ()
        return [*ranks, *filter(None, self.terrain)] if trigger.when is When.LOSES else []

    def unmatched(self, trigger: Trigger) -> list[str]:
        """The names in its `unit` that stand for nothing."""
        names = trigger.units if trigger.when in _USED_WITH["unit"] else ()
        others = set(map(key_of, self.other_losses(trigger)))
        return [name for name in names if key_of(name) not in others and not unit_named_by(trigger, name, self.armies)]

    def hopeless(self, trigger: Trigger) -> _Fault | None:
        """Why its `when` can never come true, whatever the other triggers do."""
        if trigger.when is When.DELIVERS and not self.carried:
            cause = tr("this trigger can never fire, because no objective is carried")
            return _Fault(cause, tr("Set carried on an objective."))
        if trigger.areas and not self.removed and self.impassable.covers(trigger.shape):
            cause = tr("this trigger can never fire, because all of its area is impassable")
            return _Fault(cause, tr("Move it, or make it larger."))
        if trigger.when in _COUNTED and not trigger.unit and trigger.count > 100 and not self.revives(trigger.side):
            cause = tr("this trigger can never fire, because its count is a share of points, and is over 100")
            return _Fault(cause, tr("Write a count from 1 to 100."))
        return self.cannot_be_lost(trigger) or self.lacks_models(trigger)

    @cached_property
    def impassable(self) -> shapely.MultiPolygon:
        return shapely.MultiPolygon(terrain_polygons(self.field, TerrainKind.IMPASSABLE))

    def revives(self, side: int | None) -> bool:
        return any(each.revive is not None and side in (None, each.revive) for each in self.triggers)

    def cannot_be_lost(self, trigger: Trigger) -> _Fault | None:
        if trigger.when is not When.LOSES or trigger.unit.casefold() in (GENERAL, CHARACTER):
            return None
        lasting = {piece.name.casefold() for piece in self.field.terrain if not piece.destructible} - self.removed
        safe = [n for n in trigger.units if n.casefold() in lasting and not unit_named_by(trigger, n, self.armies)]
        if len(trigger.units) - len(safe) >= trigger.units_needed:
            return None
        cause = tr("this trigger can never fire, because {name} cannot be destroyed", name=quoted(safe[0]))
        return _Fault(cause, tr("Name a building or a bridge that has hp, or have another trigger remove it."))

    def lacks_models(self, trigger: Trigger) -> _Fault | None:
        if None in (armies := self.armies_of(trigger)):
            return None
        units = [unit for army in armies if army for unit in army.units]
        if names := self.unmatched(trigger):
            known = [*(unit.key for unit in units), *self.other_losses(trigger)]
            cause = translatable("no unit is called {name}")
            if trigger.side is not None:
                cause = translatable("this trigger's side has no unit called {name}")
            return next(_unknown(names, known, cause), None)
        models = sum(len(unit.models) for unit in units if not trigger.unit or trigger.names(unit.key))
        if trigger.when in _MOVED and trigger.count > models:
            cause = tr("this trigger can never fire, because there are fewer models than its count")
            return _Fault(cause, tr("Write a count from 1 to {most}.", most=models))
        return None

    def never(self, index: int, never: Never) -> _Fault | None:
        if never.obstacle is Obstacle.WAITS_IN_VAIN and never.other is None:
            return None  # The name that matches nothing has been reported.
        cause, cure = _NEVER[never.obstacle]
        if never.other == index:
            cause = translatable("this trigger waits on itself, so it can never fire")
            cure = translatable("Take its name out of its own after, or out of that of the unit that it names.")
        other = "" if never.other is None else self.title(never.other)
        severity = Severity.ERROR if never.obstacle is Obstacle.WAITS_ON_ITSELF else Severity.WARNING
        return _Fault(tr(cause, other=other, rounds=self.field.rounds), tr(cure), severity)

    def title(self, index: int) -> str:
        return in_quotes(self.names[index]) if self.names[index] else tr("trigger {number}", number=index + 1)

    def endless(self, trigger: Trigger) -> Iterator[_Fault]:
        if not trigger.repeat or trigger.win is not None:
            return
        one_loss = trigger.when is When.LOSES and len(trigger.units) == 1 and key_of(trigger.unit) != CHARACTER
        if trigger.when in (When.START, When.END) or (one_loss and not self.revives(trigger.side)):
            cause = tr("what this trigger waits for happens once, so it could only repeat without end, and will not")
            yield _Fault(cause, tr("Remove repeat."))
        elif trigger.when in _MOVED and any(trigger.score) and not trigger.exit:
            cause = tr("this trigger could fire without end, and score each time, for units that step out and in again")
            yield _Fault(cause, tr('Remove repeat, add exit, or write when = "holds".'))
        elif trigger.when is When.LOSES and trigger.revive is not None and trigger.side in (None, trigger.revive):
            cause = tr("this trigger could fire without end, because it brings back the units whose loss fires it")
            yield _Fault(cause, tr('Remove repeat, or bring them back with when = "round".'))

    def idle(self, trigger: Trigger) -> Iterator[_Fault]:
        """Properties that make no difference, and a trigger that makes none."""
        bare = Trigger(when=trigger.when)
        for key, whens in _USED_WITH.items():
            if trigger.when not in whens and getattr(trigger, key) != getattr(bare, key):
                cause = tr('the property {name} has no effect with when = "{when}"', name=key, when=trigger.when)
                yield _Fault(cause, tr("Remove it, or put it on another trigger and name that in after."))
        if trigger.when in _COUNTED and 1 < len(trigger.units) < trigger.count:
            cause = tr("this trigger's count is more than the number of names in its unit, so it waits for them all")
            yield _Fault(cause, tr("Write a count from 1 to {most}.", most=len(trigger.units)))
        actions = ("say", "score", "exit", "remove", "revive", "win", "goal")
        acts = any(getattr(trigger, key) != getattr(bare, key) for key in actions)
        if not acts and trigger.name.casefold() not in self.awaited:
            cause = tr("this trigger does nothing, and nothing waits for it")
            yield _Fault(cause, tr("Give it an action, such as say, score1 or win."))

    def never_arrives(self, placement: Placement, timetable: Timetable) -> Iterator[_Fault]:
        if unknown := list(_unknown(placement.after, self.names, _NO_TRIGGER)):
            yield from unknown
        elif (placement.round or 1) > self.field.rounds:
            cause = tr("this unit never arrives, because the battle ends with round {rounds}", rounds=self.field.rounds)
            yield _Fault(cause, tr("Lower its round, or raise the map's rounds."))
        elif name := next((name for name in placement.after if not timetable.can_fire(name)), ""):
            cause = tr("this unit never arrives, because {name} can never fire", name=quoted(name))
            yield _Fault(cause, tr("Mend that trigger first."))
