"""The keys of an objective, a trigger and a scenario, which are the same in a Tiled map and in a mission file.

A reader checks each value that was written with its key's `read`, and hands them all to the matching `make_` function.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from game.files.armies.schema import KeySpec
from game.files.errors import BadValue
from game.files.maps import limits
from game.files.validators import boolean, integer, list_of, metres, one_of, or_none, text
from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import Point
from game.i18n import tr, translatable
from game.model.scenario import WITH_AN_AREA, Objective, Scenario, Scored, Trigger, When
from game.model.temper import Temper


def side(value: object) -> int:
    """Reads 1 or 2 as side 0 or 1."""
    return integer(1, 2)(value) - 1


def _optional(read: Callable[[object], int]) -> KeySpec:
    """Tiled gives a number that was never set as 0."""
    return KeySpec(lambda value: None if value in (0, "0") and value is not False else or_none(read)(value))


def names(value: object) -> tuple[str, ...]:
    """Reads names that are separated by commas, or a list of them."""
    listed = list_of(text(), limits.TRIGGERS)(value.split(",") if isinstance(value, str) else value)
    return tuple(filter(None, listed))


_SENTENCE = KeySpec(text(limits.CAPTION_CHARACTERS))
_SIDE = _optional(side)
_TEMPER = KeySpec(one_of(translatable("{value} is not a temper"), Temper))

OBJECTIVE = {
    "points": KeySpec(integer(0, limits.SCORE)),
    "radius": KeySpec(metres(1, limits.TABLE_METRES)),
    "side": _SIDE,
    "scored": KeySpec(one_of(translatable("{value} is not a time to score"), Scored)),
    "carried": KeySpec(boolean),
}
TRIGGER = {
    "when": KeySpec(one_of(translatable("{value} is not something that a trigger can wait for"), When), required=True),
    "side": _SIDE,
    "unit": KeySpec(lambda value: ", ".join(names(value))),
    "objective": KeySpec(text()),
    "count": _optional(integer(1, limits.COUNT)),
    "round": _optional(integer(1, limits.ROUNDS)),
    "after": KeySpec(names),
    "unless": KeySpec(names),
    "repeat": KeySpec(boolean),
    "say": _SENTENCE,
    "score1": KeySpec(integer(-limits.SCORE, limits.SCORE)),
    "score2": KeySpec(integer(-limits.SCORE, limits.SCORE)),
    "exit": KeySpec(boolean),
    "remove": KeySpec(names),
    "revive": _SIDE,
    "win": _SIDE,
    "goal": _SENTENCE,
}
ARRIVAL = {key: TRIGGER[key] for key in ("round", "after")}
SCENARIO = {
    "first_turn": _SIDE,
    "head_start": KeySpec(boolean),
    "tie_break": KeySpec(boolean),
    "goal1": _SENTENCE,
    "goal2": _SENTENCE,
    "role1": KeySpec(text(40)),
    "role2": KeySpec(text(40)),
    "reserves1": KeySpec(integer(0, 100)),
    "reserves2": KeySpec(integer(0, 100)),
    "strength1": KeySpec(integer(1, 100)),
    "strength2": KeySpec(integer(1, 100)),
    "temper1": _TEMPER,
    "temper2": _TEMPER,
}


def make_objective(at: Point, name: str, values: Mapping[str, Any]) -> Objective:
    return Objective(at, name, **values)


def make_trigger(name: str, areas: tuple[Area, ...], values: Mapping[str, Any]) -> Trigger:
    """Raises BadValue if the keys do not go together. Only a trigger that watches its area keeps it."""
    fields = {key: value for key, value in values.items() if value is not None}
    score = fields.pop("score1", 0), fields.pop("score2", 0)
    watches = fields["when"] in WITH_AN_AREA
    trigger = Trigger(name=name, areas=areas if watches else (), score=score, **fields)
    if watches and not areas:
        cause = tr('a trigger with when = "{when}" needs an area', when=trigger.when)
        raise BadValue(cause, tr("Give it one, or change when."))
    if trigger.exit and trigger.when not in (When.ENTERS, When.DELIVERS):
        cause = tr(
            'nobody has entered when a trigger with when = "{when}" fires, so nobody can exit', when=trigger.when
        )
        raise BadValue(cause, tr('Remove exit, or write when = "enters".'))
    return trigger


def make_scenario(base: Scenario, values: Mapping[str, Any]) -> Scenario:
    """`base`, with whichever of the keys of SCENARIO are among the values."""

    def both(key: str, usual: tuple[Any, Any]) -> tuple[Any, Any]:
        return values.get(f"{key}1", usual[0]), values.get(f"{key}2", usual[1])

    return replace(
        base,
        **{key: values[key] for key in ("first_turn", "head_start", "tie_break") if key in values},
        goals=both("goal", base.goals),
        roles=both("role", base.roles),
        reserves=both("reserves", base.reserves),
        strength=both("strength", base.strength),
        tempers=both("temper", base.tempers),
    )
