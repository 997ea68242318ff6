"""Events as lines of the log, with every die."""

from collections import Counter
from enum import Enum, auto

from msgspec import Struct

from game.model import events as ev
from game.model.battle import Battle, Result, Verdict
from game.model.events import Event, Fate, MoveKind, Trial
from game.model.rolls import Roll
from game.model.units import Grounded, Unit
from game.model.words import terms
from game.model.words.terms import count, listed, metres, reasons, side_name


class Level(Enum):
    TURN = auto()
    PHASE = auto()
    ACTION = auto()
    DETAIL = auto()  # It belongs to the action above it.


class Throw(Struct, frozen=True):
    """Dice to show under a line. `passed` is one mark for each die, or None where they are simply added up."""

    dice: tuple[int, ...]
    passed: tuple[bool, ...] | None = None
    why: str = ""


class Line(Struct, frozen=True):
    """Plain text, never markup. `side` is the one that it is about."""

    text: str
    level: Level
    side: int | None = None
    throws: tuple[Throw, ...] = ()


_MOVES = {
    MoveKind.MOVE: "moves",
    MoveKind.RUN: "runs",
    MoveKind.CHARGE: "charges",
    MoveKind.CLOSE_IN: "closes in",
    MoveKind.FALL_BACK: "falls back",
    MoveKind.FOLLOW_UP: "follows up",
}
_DISTANCES = {MoveKind.RUN: "may run", MoveKind.FALL_BACK: "must fall back", MoveKind.FOLLOW_UP: "may follow up"}
_TRIALS = {
    Trial.MORALE: "its morale test",
    Trial.BREAK: "its break test",
    Trial.RALLY: "its test to rally",
    Trial.TURN_AND_FIGHT: "its test to turn and fight",
    Trial.CLIMB: "its test to climb",
}
_FATES = {
    Fate.CAUGHT: "is caught and destroyed",
    Fate.RUN_DOWN: "is run down and destroyed",
    Fate.LEFT_TABLE: "flees off the table",
    Fate.TRAPPED: "has no way out, and is destroyed",
}


def describe(event: Event, battle: Battle) -> Line:
    """`battle` is as it stood just before the event."""
    if isinstance(event, ev.SideEvent):
        return _of_sides(event, battle)
    unit = battle.units[event.quarry.unit if isinstance(event, ev.Chased) else event.unit]
    text, level, throws = _of_unit(event, unit, battle)
    return Line(text, level, unit.side, tuple(throws))


def outcome(battle: Battle, result: Result) -> str:
    if result.winner is None:
        return "A draw: both armies are wiped out." if result.verdict is Verdict.WIPED_OUT else "A draw."
    won, lost = result.winner, 1 - result.winner
    how = {
        Verdict.OBJECTIVES: f"on objectives, {battle.score[won]} to {battle.score[lost]}",
        Verdict.DESTRUCTION: f"on points destroyed, {battle.destroyed_by(won)} to {battle.destroyed_by(lost)}",
        Verdict.WIPED_OUT: "with no enemy left on the table",
    }
    return f"{side_name(battle, won)} wins {how[result.verdict]}."


def _of_sides(event: ev.SideEvent, battle: Battle) -> Line:
    sides = side_name(battle, 0), side_name(battle, 1)
    match event:
        case ev.RolledOff():
            throws = tuple(Throw(dice, why=f"{sides[0]} against {sides[1]}") for dice in event.dice)
            return Line(f"{sides[event.winner]} wins the roll-off.", Level.ACTION, event.winner, throws)
        case ev.FirstChosen():
            choice = "first" if event.first == event.chooser else "second"
            return Line(f"{sides[event.chooser]} chooses to play {choice}.", Level.ACTION, event.chooser)
        case ev.TurnBegan():
            return Line(f"Round {event.round}: {sides[event.side]}", Level.TURN, event.side)
        case ev.PhaseBegan():
            return Line(event.phase.value.capitalize(), Level.PHASE, battle.side)
        case ev.FightBegan():
            units = [battle.units[id] for id in event.units]
            first, second = (listed([unit.name for unit in units if unit.side == side]) for side in (0, 1))
            return Line(f"Fight: {first} against {second}.", Level.ACTION)
        case ev.FightScored():
            return _fight_result(event, sides)
        case ev.ObjectivesScored():
            counts = ", ".join(f"{first}–{second}" for first, second in event.models)
            text = f"Objectives: {sides[0]} +{event.gained[0]}, {sides[1]} +{event.gained[1]}."
            return Line(text, Level.ACTION, throws=(Throw((), why=f"models at each: {counts}"),))
        case ev.BattleEnded():
            return Line(outcome(battle, event.result), Level.TURN, event.result.winner)


def _fight_result(event: ev.FightScored, sides: tuple[str, str]) -> Line:
    sums = tuple(Throw((), why=f"{sides[side]}: {reasons(event.scores[side].parts)}") for side in (0, 1))
    if event.loser is None:
        text = (
            "Both sides are wiped out."
            if all(event.wiped_out)
            else f"The fight is drawn at {event.scores[0].total} each."
        )
        return Line(text, Level.DETAIL, throws=sums)
    won, lost = 1 - event.loser, event.loser
    how = (
        "by wiping out its enemy"
        if event.wiped_out[lost]
        else f"{event.scores[won].total} to {event.scores[lost].total}"
    )
    return Line(f"{sides[won]} wins the fight {how}.", Level.DETAIL, won, sums)


def _throw(roll: Roll, extra: str = "") -> Throw:
    passed = tuple(die >= (roll.needs.value or 7) for die in roll.dice)
    return Throw(roll.dice, passed, ", ".join(filter(None, (reasons(roll.needs.reasons), extra))))


def _on(roll: Roll) -> str:
    return f"on {terms.needs(roll.needs)}" if roll.dice else "automatically"


def _names(unit: Unit, models: tuple[int, ...]) -> str:
    tally = Counter(unit.entry.models[id].name for id in models)
    return listed([name if number == 1 else f"{number} × {name}" for name, number in tally.items()])


def _of_unit(event: ev.UnitEvent, unit: Unit, battle: Battle) -> tuple[str, Level, list[Throw]]:
    name, action, detail = unit.name, Level.ACTION, Level.DETAIL
    match event:
        case ev.Deployed():
            return f"{name} deploys.", action, []
        case ev.Moved(steps=()):
            return f"{name} holds its ground.", action, []
        case ev.Moved():
            level = action if event.kind in (MoveKind.MOVE, MoveKind.CLOSE_IN) else detail
            return f"{name} {_MOVES[event.kind]} {metres(max(step.cost for step in event.steps))}.", level, []
        case ev.DistanceRolled():
            level = action if event.kind is MoveKind.RUN else detail
            return (
                f"{name} {_DISTANCES[event.kind]} {metres(event.metres)}.",
                level,
                [Throw(event.dice, why="15 m a pip")],
            )
        case ev.Tested():
            return _test(event, name)
        case ev.DangerTested():
            wounds = count(event.roll.failures, "wound")
            return f"Dangerous ground: {count(event.roll.tries, 'test')}, {wounds}.", detail, [_throw(event.roll)]
        case ev.WentToGround(how=Grounded.PINNED):
            return f"{name} goes to ground, and the charge fails.", detail, []
        case ev.WentToGround():
            return f"{name} goes to ground.", action, []
        case ev.GotUp():
            return f"{name} gets up.", action, []
        case ev.OpenedFire():
            verb = "fires overwatch at" if event.overwatch else "shoots at"
            return f"{name} {verb} {battle.units[event.target].name}.", action, []
        case ev.HitRolled():
            return _hits(event, unit, battle)
        case ev.WoundRolled() if event.roll.needs.value is None:
            return f"{count(event.roll.tries, 'hit')} cannot wound.", detail, [_throw(event.roll)]
        case ev.WoundRolled():
            return f"To wound {_on(event.roll)}: {count(event.roll.passes, 'wound')}.", detail, [_throw(event.roll)]
        case ev.SaveRolled() if event.roll.needs.value is None:
            return f"No save against {count(event.roll.tries, 'wound')}.", detail, [_throw(event.roll)]
        case ev.SaveRolled():
            return f"Saves {_on(event.roll)}: {event.roll.passes} of {event.roll.tries}.", detail, [_throw(event.roll)]
        case ev.PainRolled():
            text = f"Feel No Pain {_on(event.roll)}: {event.roll.passes} of {event.roll.tries} ignored."
            return text, detail, [_throw(event.roll)]
        case ev.Wounded():
            profile = unit.model(event.model).profile
            return f"{profile.name} loses {event.lost} W, and has {profile.W - event.lost} left.", detail, []
        case ev.Slain():
            ending = ", and is wiped out" if len(event.models) == len(unit.models) else ""
            return f"{name} loses {_names(unit, event.models)}{ending}.", detail, []
        case ev.ChargeDeclared():
            return f"{name} declares a charge on {battle.units[event.target].name}.", action, []
        case ev.ChargeRolled():
            why = (
                "no path into contact is short enough" if event.cost is None else f"the path costs {metres(event.cost)}"
            )
            text = f"Charge roll: {metres(event.metres)}. It {'reaches' if event.reaches else 'falls short'}."
            return text, detail, [Throw(event.dice, (event.reaches,) * 2, f"15 m a pip, {why}")]
        case ev.Locked(foes=()):
            return f"{name} touches no enemy, and is no longer locked.", detail, []
        case ev.Locked():
            return f"{name} is locked with {listed([battle.units[id].name for id in event.foes])}.", detail, []
        case ev.Fled():
            return f"{name} flees!", detail, []
        case ev.Rallied():
            return f"{name} rallies.", detail, []
        case ev.Chased():
            throws = [
                Throw(
                    (dash.die,), why=f"{battle.units[dash.unit].name}: {dash.die} + I {dash.initiative} = {dash.total}"
                )
                for dash in (*event.pursuers, event.quarry)
            ]
            return f"Pursuit: {name} {'is too slow' if event.caught else 'gets away'}.", detail, throws
        case ev.Destroyed():
            return f"{name} {_FATES[event.fate]}.", detail, []


def _test(event: ev.Tested, name: str) -> tuple[str, Level, list[Throw]]:
    total, limit = sum(event.dice), event.limit.value
    why = reasons(event.limit.reasons)
    if event.passed != (total <= limit):
        why += (
            ", but "
            + {(1, 1): "a double 1 is Insane Courage", (1,): "a 1 always passes", (6,): "a 6 always fails"}[event.dice]
        )
    text = f"{name} {'passes' if event.passed else 'fails'} {_TRIALS[event.trial]}: {total} against {limit}."
    return text, Level.ACTION, [Throw(event.dice, (event.passed,) * len(event.dice), why)]


def _hits(event: ev.HitRolled, unit: Unit, battle: Battle) -> tuple[str, Level, list[Throw]]:
    throws = [_throw(event.roll, reasons(event.extras)), *([_throw(event.second)] if event.second else [])]
    on = _on(event.roll) + (f", then {terms.needs(event.second.needs)}" if event.second else "")
    if event.initiative is None:
        what = f"{event.weapon.name if event.weapon else unit.name}: {count(event.roll.tries, 'shot')}"
    else:
        armed = f" with {event.weapon.name}" if event.weapon else ""
        blows = f"{count(event.roll.tries, 'blow')}{armed} at {battle.units[event.target].name}"
        what = f"I {event.initiative}, {unit.name}: {blows}"
    return f"{what} {on}, {count(event.hits, 'hit')}.", Level.DETAIL, throws
