"""Events as lines of the log, with every die."""

from collections import Counter

from game.geometry.formations.blocks import Block
from game.model import events as ev
from game.model.battle import NEUTRAL, Battle, Result, Verdict
from game.model.events import DestructionCause, Event, KindOfTest, LossCause, MoveKind
from game.model.orders import Aim
from game.model.rolls import ReasonCode
from game.model.units import Grounded, Unit
from game.text import phrases
from game.text.injuries import describe_injury, part_name
from game.text.labels import objective_names
from game.text.log_line import LineParts, LoggedRoll, LogLevel, LogLine, logged_roll_of, on_target_text
from game.text.phrases import join_names, metres_text, pluralised, reasons_text, side_name
from game.text.vehicle_events import describe_vehicle_event

_MOVES = {
    MoveKind.MOVE: "moves",
    MoveKind.RUN: "runs",
    MoveKind.CHARGE: "charges",
    MoveKind.CLOSE_IN: "closes in",
    MoveKind.FALL_BACK: "falls back",
    MoveKind.FOLLOW_UP: "follows up",
    MoveKind.FLAT_OUT: "speeds on",
    MoveKind.SHOCK: "drives",
}
_LOSS_CAUSES = {
    LossCause.LEFT_BEHIND: "unable to move, and left behind",
    LossCause.CRUSHED: "crushed by the tank",
    LossCause.NO_ROOM: "with no room to stand",
}
_DISTANCES = {MoveKind.RUN: "may run", MoveKind.FALL_BACK: "must fall back", MoveKind.FOLLOW_UP: "may follow up"}
_TESTS = {
    KindOfTest.MORALE: "its morale test",
    KindOfTest.BREAK: "its break test",
    KindOfTest.RALLY: "its test to rally",
    KindOfTest.TURN_AND_FIGHT: "its test to turn and fight",
    KindOfTest.CLIMB: "its test to climb",
    KindOfTest.REFORM: "its test to reform",
    KindOfTest.KEEP_FEET: "a Toughness test",
    KindOfTest.STAND_UP: "a Strength test to stand up",
}
_FATES = {
    DestructionCause.CAUGHT: "is caught and destroyed",
    DestructionCause.RUN_DOWN: "is run down and destroyed",
    DestructionCause.LEFT_TABLE: "flees off the table",
    DestructionCause.TRAPPED: "has no way out, and is destroyed",
}


def describe_event(event: Event, battle: Battle) -> LogLine:
    """`battle` is as it stood just before the event."""
    if isinstance(event, ev.SideEvent):
        return _of_sides(event, battle)
    unit = battle.target(event.quarry.unit if isinstance(event, ev.PursuitRolled) else event.unit)
    if isinstance(event, ev.VehicleEvent):
        text, level, rolls = describe_vehicle_event(event, unit, battle)
    elif isinstance(event, ev.Injured | ev.ConditionChanged):
        text, level, rolls = describe_injury(event, unit)
    else:
        text, level, rolls = _of_unit(event, unit, battle)
    return LogLine(text, level, None if unit.side == NEUTRAL else unit.side, tuple(rolls))


def result_text(battle: Battle, result: Result) -> str:
    if result.winner is None:
        return "A draw: both armies are wiped out." if result.verdict is Verdict.WIPED_OUT else "A draw."
    won, lost = result.winner, 1 - result.winner
    how = {
        Verdict.OBJECTIVES: f"on objectives, {battle.score[won]} to {battle.score[lost]}",
        Verdict.DESTRUCTION: f"on points destroyed, {battle.destroyed_by(won)} to {battle.destroyed_by(lost)}",
        Verdict.WIPED_OUT: "with no enemy left on the table",
    }
    return f"{side_name(battle, won)} wins {how[result.verdict]}."


def _of_sides(event: ev.SideEvent, battle: Battle) -> LogLine:
    sides = side_name(battle, 0), side_name(battle, 1)
    match event:
        case ev.RolledOff():
            rolls = tuple(LoggedRoll(dice, why=f"{sides[0]} against {sides[1]}") for dice in event.dice)
            return LogLine(f"{sides[event.winner]} wins the roll-off.", LogLevel.ACTION, event.winner, rolls)
        case ev.FirstChosen():
            choice = "first" if event.first == event.chooser else "second"
            text = f"{sides[event.chooser]} chooses to play {choice}."
            if event.head_start:
                text += f" {sides[event.first]} starts with {pluralised(event.head_start, 'point')} for playing first."
            return LogLine(text, LogLevel.ACTION, event.chooser)
        case ev.TurnBegan():
            return LogLine(f"Round {event.round}: {sides[event.side]}", LogLevel.TURN, event.side)
        case ev.PhaseBegan():
            return LogLine(event.phase.value.capitalize(), LogLevel.PHASE, battle.side)
        case ev.FightBegan():
            units = [battle.units[id] for id in event.units]
            first, second = (join_names([unit.name for unit in units if unit.side == side]) for side in (0, 1))
            return LogLine(f"Fight: {first} against {second}.", LogLevel.ACTION)
        case ev.FightScored():
            return _fight_result(event, sides)
        case ev.ObjectivesScored():
            claims = zip(objective_names(battle.field), event.models, strict=True)
            rolls = tuple(LoggedRoll((), why=_claim(name, models, sides)) for name, models in claims)
            text = f"Objectives: {sides[0]} scores {event.gained[0]}, and {sides[1]} scores {event.gained[1]}."
            return LogLine(text, LogLevel.ACTION, rolls=rolls)
        case ev.BattleEnded():
            return LogLine(result_text(battle, event.result), LogLevel.TURN, event.result.winner)


def _claim(objective: str, models: tuple[int, int], sides: tuple[str, str]) -> str:
    most, fewest = pluralised(max(models), "model"), min(models)
    if not any(models):
        return f"{objective}: nobody is near it"
    if models[0] == models[1]:
        return f"{objective}: nobody holds it, with {most} each"
    return f"{objective}: {sides[models[1] > models[0]]} holds it, with {most} to {fewest}"


def _fight_result(event: ev.FightScored, sides: tuple[str, str]) -> LogLine:
    sums = tuple(LoggedRoll((), why=f"{sides[side]}: {reasons_text(event.scores[side].parts)}") for side in (0, 1))
    if event.loser is None:
        text = (
            "Both sides are wiped out."
            if all(event.wiped_out)
            else f"The fight is drawn at {event.scores[0].total} each."
        )
        return LogLine(text, LogLevel.DETAIL, rolls=sums)
    won, lost = 1 - event.loser, event.loser
    how = (
        "by wiping out its enemy"
        if event.wiped_out[lost]
        else f"{event.scores[won].total} to {event.scores[lost].total}"
    )
    return LogLine(f"{sides[won]} wins the fight {how}.", LogLevel.DETAIL, won, sums)


def _names(unit: Unit, models: tuple[int, ...]) -> str:
    tally = Counter(unit.entry.models[id].name for id in models)
    return join_names([f"{number} × {name}" for name, number in tally.items()])


def _ending(unit: Unit, lost: tuple[int, ...]) -> str:
    return ", and is wiped out" if len(lost) == len(unit.models) else ""


def _of_unit(event: ev.TroopEvent, unit: Unit, battle: Battle) -> LineParts:
    name, action, detail = unit.name, LogLevel.ACTION, LogLevel.DETAIL
    match event:
        case ev.Deployed():
            return f"{name} deploys.", action, []
        case ev.Moved(steps=()):
            return f"{name} stays where it is.", action, []
        case ev.Moved(kind=MoveKind.STEP_ASIDE):
            return f"{name} steps aside.", detail, []
        case ev.Moved(kind=MoveKind.REFORM | MoveKind.COMBAT_REFORM | MoveKind.FORM_UP, block=Block() as block):
            verb = "reforms" if unit.block else "forms up"
            return f"{name} {verb}, {block.files} wide and {block.ranks} deep.", action, []
        case ev.Moved(kind=MoveKind.CHARGE) if max(step.cost for step in event.steps) < 0.01:
            return f"{name} charges.", detail, []
        case ev.Moved() if max(step.cost for step in event.steps) < 0.01:
            return f"{name} turns on the spot.", action, []
        case ev.Moved():
            level = action if event.kind in (MoveKind.MOVE, MoveKind.CLOSE_IN) else detail
            verb = "flies" if unit.flyer and event.kind is MoveKind.MOVE else _MOVES[event.kind]
            return f"{name} {verb} {metres_text(max(step.cost for step in event.steps))}.", level, []
        case ev.DistanceRolled():
            level = action if event.kind is MoveKind.RUN else detail
            return (
                f"{name} {_DISTANCES[event.kind]} {metres_text(event.metres)}.",
                level,
                [LoggedRoll(event.dice, why="15 m a pip")],
            )
        case ev.Tested():
            return _test(event, name if event.model is None else unit.model(event.model).profile.name)
        case ev.DangerTested():
            failed = pluralised(event.roll.failures, "failure" if unit.vehicle else "wound")
            text = f"{'Rough' if unit.hull else 'Dangerous'} ground: {pluralised(event.roll.tries, 'test')}, {failed}."
            return text, detail, [logged_roll_of(event.roll)]
        case ev.WentToGround(how=Grounded.PINNED):
            return f"{name} goes to ground, and the charge fails.", detail, []
        case ev.WentToGround():
            return f"{name} goes to ground.", action, []
        case ev.GotUp():
            return f"{name} gets up.", action, []
        case ev.OpenedFire(aim=Aim() as aim):
            target = battle.target(event.target)
            who = (
                target.name
                if len(target.entry.models) == 1
                else f"{target.model(aim.model).profile.name} ({target.name})"
            )
            return f"{name} aims at the {part_name(aim.part)} of {who}.", action, []
        case ev.OpenedFire():
            verb = "fires overwatch at" if event.overwatch else "shoots at"
            return f"{name} {verb} {battle.target(event.target).name}.", action, []
        case ev.HitRolled() if event.roll.needs.reasons[0].why is ReasonCode.RAM:
            return f"{battle.target(event.target).name} takes a hit from the collision.", detail, []
        case ev.HitRolled():
            return _hits(event, unit, battle)
        case ev.WoundRolled() if event.roll.needs.value is None:
            return f"{pluralised(event.roll.tries, 'hit')} cannot wound.", detail, [logged_roll_of(event.roll)]
        case ev.WoundRolled():
            # Nothing else has named those whom a blast catches.
            whom = f" {battle.target(event.target).name}" * (event.roll.needs.reasons[0].why is ReasonCode.BLAST)
            return (
                f"To wound{whom} {on_target_text(event.roll)}: {pluralised(event.roll.passes, 'wound')}.",
                detail,
                [logged_roll_of(event.roll)],
            )
        case ev.SaveRolled() if event.roll.needs.value is None:
            return f"No save against {pluralised(event.roll.tries, 'wound')}.", detail, [logged_roll_of(event.roll)]
        case ev.SaveRolled():
            return (
                f"Saves {on_target_text(event.roll)}: {event.roll.passes} of {event.roll.tries}.",
                detail,
                [logged_roll_of(event.roll)],
            )
        case ev.FeelNoPainRolled():
            text = f"Feel No Pain {on_target_text(event.roll)}: {event.roll.passes} of {event.roll.tries} ignored."
            return text, detail, [logged_roll_of(event.roll)]
        case ev.Wounded(lost=2) if unit.vehicle:
            left = unit.models[0].profile.W - event.lost
            return f"{name} loses 2 HP, since the hit penetrated in melee, and has {left} left.", detail, []
        case ev.Wounded():
            profile = unit.model(event.model).profile
            who, what = (name, "HP") if unit.vehicle else (profile.name, "W")
            return f"{who} loses {event.lost} {what}, and has {profile.W - event.lost} left.", detail, []
        case ev.Slain() if len(unit.entry.models) == 1:
            return f"{name} is slain.", detail, []
        case ev.Slain():
            return f"{name} loses {_names(unit, event.models)}{_ending(unit, event.models)}.", detail, []
        case ev.ModelsLost():
            return (
                f"{name} loses {_names(unit, event.models)}, "
                f"{_LOSS_CAUSES[event.mishap]}{_ending(unit, event.models)}.",
                detail,
                [],
            )
        case ev.SideAttacked(faces=()):
            return f"{name} now has every foe to its front.", detail, []
        case ev.SideAttacked():
            attacks = join_names([f"in the {face} by {battle.units[foe].name}" for foe, face in event.faces])
            return f"{name} is attacked {attacks}.", detail, []
        case ev.Locked(foes=(), by_charge=True):
            return f"{name} reaches the vehicle, which cannot be locked.", detail, []
        case ev.ChargeDeclared():
            return f"{name} declares a charge on {battle.target(event.target).name}.", action, []
        case ev.ChargeRolled():
            why = (
                "no path into contact is short enough"
                if event.cost is None
                else f"the path costs {metres_text(event.cost)}"
            )
            text = f"Charge roll: {metres_text(event.metres)}. It {'reaches' if event.reaches else 'falls short'}."
            return text, detail, [LoggedRoll(event.dice, (event.reaches,) * 2, f"15 m a pip, {why}")]
        case ev.Locked(foes=()):
            return f"{name} touches no enemy, and is no longer locked.", detail, []
        case ev.Locked():
            return f"{name} is locked with {join_names([battle.units[id].name for id in event.foes])}.", detail, []
        case ev.Fled():
            return f"{name} flees!", detail, []
        case ev.BrokeRanks():
            return f"{name} breaks ranks.", action, []
        case ev.Rallied():
            return f"{name} rallies.", detail, []
        case ev.PursuitRolled():
            rolls = [
                LoggedRoll(
                    (dash.die,), why=f"{battle.units[dash.unit].name}: {dash.die} + I {dash.initiative} = {dash.total}"
                )
                for dash in (*event.pursuers, event.quarry)
            ]
            return f"Pursuit: {name} {'is too slow' if event.caught else 'gets away'}.", detail, rolls
        case ev.Destroyed():
            return f"{name} {_FATES[event.fate]}.", detail, []


def _test(event: ev.Tested, name: str) -> LineParts:
    total, limit = sum(event.dice), event.limit.value
    why = reasons_text(event.limit.reasons)
    if event.passed != (total <= limit):
        why += (
            ", but "
            + {(1, 1): "a double 1 is Insane Courage", (1,): "a 1 always passes", (6,): "a 6 always fails"}[event.dice]
        )
    against = f"{total}, needing a double 1" if len(event.dice) == 2 and limit < 2 else f"{total} against {limit}"
    text = f"{name} {'passes' if event.passed else 'fails'} {_TESTS[event.trial]}: {against}."
    level = LogLevel.DETAIL if event.trial is KindOfTest.KEEP_FEET else LogLevel.ACTION
    target, parts = (
        phrases.roll_under_text(limit, len(event.dice)),
        tuple(map(phrases.reason_text, event.limit.reasons)),
    )
    return text, level, [LoggedRoll(event.dice, (event.passed,) * len(event.dice), why, target, parts)]


def _hits(event: ev.HitRolled, unit: Unit, battle: Battle) -> LineParts:
    rolls = [
        logged_roll_of(event.roll, reasons_text(event.extras)),
        *([logged_roll_of(event.second)] if event.second else []),
    ]
    needed = on_target_text(event.roll) + (
        f", then {phrases.target_number_text(event.second.needs)}" if event.second else ""
    )
    if event.initiative is None:
        what = f"{(event.weapon or unit).name}: {pluralised(event.roll.tries, 'shot' if event.weapon else 'blow')}"
    else:
        armed = f" with {event.weapon.name}" if event.weapon else ""
        blows = f"{pluralised(event.roll.tries, 'blow')}{armed} at {battle.target(event.target).name}"
        what = f"I {event.initiative}, {unit.name}: {blows}"
    result = f" {needed}, {pluralised(event.hits, 'hit')}" if event.roll.dice else ", hitting automatically"
    return f"{what}{result}.", LogLevel.DETAIL, rolls
