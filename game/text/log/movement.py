"""The log's lines about deploying, moving, dangerous ground and going to ground."""

from typing import TypeAlias

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model import events as ev
from game.model.events import MoveKind
from game.model.units import Grounded, TurnFlag, Unit
from game.rules.movement.unit_ground import ON_FOOT
from game.text.descriptions.terrain import crossing_text
from game.text.lists import join_with_commas
from game.text.log.lines import LoggedRoll, LogLine, action, detail, dropped_text, logged_roll_of, pip_distance_text
from game.text.quantities import metres_text, wounds_text

MovementEvent: TypeAlias = (
    ev.Deployed | ev.Moved | ev.DistanceRolled | ev.DangerTested | ev.WentToGround | ev.GotUp | ev.BrokeRanks
)

_MOVES = {
    MoveKind.MOVE: translatable("{unit} moves {distance}."),
    MoveKind.RUN: translatable("{unit} runs {distance}."),
    MoveKind.CHARGE: translatable("{unit} charges {distance}."),
    MoveKind.CLOSE_IN: translatable("{unit} closes in {distance}."),
    MoveKind.FALL_BACK: translatable("{unit} falls back {distance}."),
    MoveKind.FOLLOW_UP: translatable("{unit} follows up {distance}."),
    # Translators: a vehicle's extra move when it goes flat out.
    MoveKind.FLAT_OUT: translatable("{unit} speeds on {distance}."),
    MoveKind.POWER: translatable("{unit} makes an extra move of {distance}."),
    MoveKind.SCOUT: translatable("{unit} scouts ahead {distance}."),
    MoveKind.WITHDRAW: translatable("{unit} withdraws {distance}."),
    MoveKind.HIT_AND_RUN: translatable("{unit} breaks away {distance}."),
    MoveKind.AFTER_REFORM: translatable("{unit} marches on {distance}, to its musician's beat."),
    MoveKind.SHOCK: translatable("{unit} drives {distance}."),
}
_ROLLED_DISTANCES = {
    MoveKind.RUN: translatable("{unit} may run {distance}."),
    MoveKind.FALL_BACK: translatable("{unit} must fall back {distance}."),
    MoveKind.FOLLOW_UP: translatable("{unit} may follow up {distance}."),
    MoveKind.HIT_AND_RUN: translatable("{unit} may break away {distance}."),
}
_REFORMS = (MoveKind.REFORM, MoveKind.COMBAT_REFORM, MoveKind.FORM_UP)
# A move of fewer metres than this is told as no move at all.
_NO_DISTANCE = 0.01


def describe_movement_event(event: MovementEvent, unit: Unit) -> LogLine:
    match event:
        case ev.Deployed():
            return action(tr("{unit} deploys.", unit=tr_name(unit.name)))
        case ev.Moved():
            return _move(event, unit)
        case ev.DistanceRolled():
            text = tr(_ROLLED_DISTANCES[event.kind], unit=tr_name(unit.name), distance=metres_text(event.metres))
            line = action if event.kind is MoveKind.RUN else detail
            return line(
                text, LoggedRoll(event.dice, why=join_with_commas([pip_distance_text(), dropped_text(event.dropped)]))
            )
        case ev.DangerTested():
            return detail(_danger_tests(event, unit), logged_roll_of(event.roll))
        case ev.WentToGround(how=Grounded.PINNED) if TurnFlag.DECLARED in unit.turn_flags:
            return detail(tr("{unit} goes to ground, and the charge fails.", unit=tr_name(unit.name)))
        case ev.WentToGround():
            return action(tr("{unit} goes to ground.", unit=tr_name(unit.name)))
        case ev.GotUp():
            return action(tr("{unit} gets up.", unit=tr_name(unit.name)))
        case ev.BrokeRanks():
            return action(tr("{unit} breaks ranks.", unit=tr_name(unit.name)))


def _move(event: ev.Moved, unit: Unit) -> LogLine:
    name = tr_name(unit.name)
    if event.already_there:
        return action(tr("{unit} is near enough to get in.", unit=name))
    if not event.steps:
        return action(tr("{unit} stays where it is.", unit=name))
    if event.kind is MoveKind.STEP_ASIDE:
        return detail(tr("{unit} steps aside.", unit=name))
    if event.kind in _REFORMS and event.block:
        files, ranks = event.block.files, event.block.ranks
        if unit.block:
            return action(tr("{unit} reforms, {files} wide and {ranks} deep.", unit=name, files=files, ranks=ranks))
        return action(tr("{unit} forms up, {files} wide and {ranks} deep.", unit=name, files=files, ranks=ranks))
    metres = max(step.cost for step in event.steps)
    if metres < _NO_DISTANCE and event.kind is MoveKind.CHARGE:
        return detail(tr("{unit} charges.", unit=name))
    if metres < _NO_DISTANCE:
        return action(tr("{unit} turns on the spot.", unit=name))
    if unit.flyer and event.kind is MoveKind.MOVE:
        return action(tr("{unit} flies {distance}.", unit=name, distance=metres_text(metres)))
    line = action if event.kind in (MoveKind.MOVE, MoveKind.SCOUT, MoveKind.CLOSE_IN) else detail
    text = tr(_MOVES[event.kind], unit=name, distance=metres_text(metres))
    return line(f"{text} {note}" if (note := crossing_text(unit, event.kind in ON_FOOT)) else text)


def _danger_tests(event: ev.DangerTested, unit: Unit) -> str:
    failures = event.roll.failures
    tally = join_with_commas(
        [
            tr_plural("{count} test", "{count} tests", event.roll.tries),
            tr_plural("{count} failure", "{count} failures", failures) if unit.vehicle else wounds_text(failures),
        ]
    )
    if unit.hull:
        # Translators: {tally} is a list such as "2 tests, 1 failure".
        return tr("Rough ground: {tally}.", tally=tally)
    # Translators: {tally} is a list such as "5 tests, 1 wound".
    return tr("Dangerous ground: {tally}.", tally=tally)
