"""The one function that changes a battle."""

from msgspec.structs import replace

from game.geometry.bodies import Body
from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event, MoveKind
from game.model.units import Deed, Unit


def apply(battle: Battle, event: Event) -> Battle:
    """The battle after the event. Events that only report dice leave it as it is."""
    match event:
        case ev.RolledOff():
            return replace(battle, roll_off_winner=event.winner, side=event.winner)
        case ev.Deployed():
            return _deployed(battle, event)
        case ev.FirstChosen():
            return replace(battle, first=event.first)
        case ev.TurnBegan():
            units = tuple(replace(unit, deeds=(), movers=()) if unit.deeds else unit for unit in battle.units)
            return replace(battle, round=event.round, side=event.side, units=units)
        case ev.PhaseBegan():
            units = tuple(replace(unit, lost_this_phase=0) if unit.lost_this_phase else unit for unit in battle.units)
            return replace(battle, phase=event.phase, units=units)
        case ev.Moved():
            return _moved(battle, event)
        case ev.DistanceRolled(kind=MoveKind.RUN):
            return _did(battle, event.unit, Deed.RAN)
        case ev.WentToGround():
            return _with(battle, replace(battle.units[event.unit], grounded=event.how))
        case ev.GotUp():
            return _with(battle, replace(battle.units[event.unit], grounded=None))
        case ev.OpenedFire(overwatch=True):
            return _did(battle, event.unit, Deed.OVERWATCH)
        case ev.OpenedFire():
            battle = _did(battle, event.unit, Deed.FIRED)
            return _did(battle, event.unit, Deed.FIRED_UNWIELDY) if event.forbids_charge else battle
        case ev.Wounded():
            return _wounded(battle, event)
        case ev.Slain():
            return _without(battle, event.unit, event.models)
        case ev.Destroyed():
            return _without(battle, event.unit, tuple(model.id for model in battle.units[event.unit].models))
        case ev.ChargeDeclared():
            return _did(battle, event.unit, Deed.DECLARED)
        case ev.Locked():
            battle = _locked(battle, event.unit, event.foes)
            return _did(battle, event.unit, Deed.CHARGED) if event.by_charge else battle
        case ev.Fled():
            battle = _locked(battle, event.unit, ())
            return _with(battle, replace(battle.units[event.unit], fleeing=True, grounded=None))
        case ev.Rallied():
            return _did(_with(battle, replace(battle.units[event.unit], fleeing=False)), event.unit, Deed.RALLIED)
        case ev.ObjectivesScored():
            return replace(battle, score=(battle.score[0] + event.gained[0], battle.score[1] + event.gained[1]))
        case ev.BattleEnded():
            return replace(battle, result=event.result)
    return battle


def _with(battle: Battle, unit: Unit) -> Battle:
    return replace(battle, units=(*battle.units[: unit.id], unit, *battle.units[unit.id + 1 :]))


def _did(battle: Battle, id: int, deed: Deed) -> Battle:
    unit = battle.units[id]
    return _with(battle, replace(unit, deeds=(*unit.deeds, deed)))


def _deployed(battle: Battle, event: ev.Deployed) -> Battle:
    unit = battle.units[event.unit]
    models = tuple(
        replace(model, body=Body(model.body.base, spot, event.facing))
        for model, spot in zip(unit.models, event.spots, strict=True)
    )
    battle = _with(battle, replace(unit, models=models, deployed=True))
    return replace(battle, side=1 - unit.side if battle.waiting(1 - unit.side) else unit.side)


def _moved(battle: Battle, event: ev.Moved) -> Battle:
    unit = battle.units[event.unit]
    steps = {step.model: step for step in event.steps}
    models = tuple(
        replace(model, body=Body(model.body.base, step.path[-1], step.facing))
        if (step := steps.get(model.id))
        else model
        for model in unit.models
    )
    if event.kind is MoveKind.MOVE:
        unit = replace(unit, deeds=(*unit.deeds, Deed.MOVED), movers=tuple(steps))
    return _with(battle, replace(unit, models=models))


def _wounded(battle: Battle, event: ev.Wounded) -> Battle:
    unit = battle.units[event.unit]
    hurt = unit.model(event.model)
    hurt = replace(hurt, profile=replace(hurt.profile, W=hurt.profile.W - event.lost))
    return _with(battle, replace(unit, models=tuple(hurt if model.id == hurt.id else model for model in unit.models)))


def _without(battle: Battle, id: int, fallen: tuple[int, ...]) -> Battle:
    unit = battle.units[id]
    models = tuple(model for model in unit.models if model.id not in fallen)
    battle = _with(battle, replace(unit, models=models, lost_this_phase=unit.lost_this_phase + len(fallen)))
    return battle if models else _locked(battle, id, ())


def _locked(battle: Battle, id: int, foes: tuple[int, ...]) -> Battle:
    unit = battle.units[id]
    for other in set(foes) ^ set(unit.foes):
        foe = battle.units[other]
        battle = _with(battle, replace(foe, foes=tuple(sorted(set(foe.foes) ^ {id}))))
    return _with(battle, replace(unit, foes=foes))
