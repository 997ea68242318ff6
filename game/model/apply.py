"""The one function that changes a battle."""

from msgspec.structs import replace

from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Body, shape_of
from game.model import events as ev
from game.model.apply_scenario import apply_scenario_event, razed
from game.model.battle import Battle, Cloud, Phase
from game.model.battlefield import WRECK, Terrain, TerrainKind
from game.model.events import Event, MoveKind
from game.model.units import Model, TurnFlag, Unit

_WRECK_COVER = 5
# The commonest of the events that only report dice.
_REPORTS = frozenset((ev.HitRolled, ev.WoundRolled, ev.SaveRolled, ev.ArmourRolled, ev.Tested))
_FLAGS_OF_MOVES = {
    MoveKind.MOVE: (TurnFlag.MOVED,),
    MoveKind.REFORM: (TurnFlag.MOVED, TurnFlag.REFORMED),
    MoveKind.SHOCK: (TurnFlag.MOVED,),
    MoveKind.WITHDRAW: (TurnFlag.MOVED, TurnFlag.WITHDREW),
    MoveKind.POWER: (TurnFlag.HASTENED,),
}


def apply(battle: Battle, event: Event) -> Battle:
    """The battle after the event. Events that only report dice leave it as it is."""
    if type(event) in _REPORTS:
        return battle
    match event:
        case ev.RolledOff():
            return replace(battle, roll_off_winner=event.winner, side=_next_to_deploy(battle, event.winner))
        case ev.FirstChosen():
            score = (0, event.head_start) if event.first else (event.head_start, 0)
            return replace(battle, first=event.first, score=score)
        case ev.TurnBegan():
            units = tuple(
                replace(unit, turn_flags=(), movers=(), metres=0.0, tried_powers=()) if unit.turn_flags else unit
                for unit in battle.units
            )
            return replace(battle, round=event.round, side=event.side, phase=Phase.RALLY, units=units)
        case ev.PhaseBegan():
            units = tuple(replace(unit, lost_this_phase=0) if unit.lost_this_phase else unit for unit in battle.units)
            return replace(battle, phase=event.phase, units=units)
        case ev.ObjectivesScored():
            return replace(battle, score=(battle.score[0] + event.gained[0], battle.score[1] + event.gained[1]))
        case ev.SmokeAppeared():
            return replace(battle, smoke=(*battle.smoke, Cloud(event.circle, battle.units[event.unit].side)))
        case ev.SmokeCleared():
            return replace(battle, smoke=tuple(cloud for cloud in battle.smoke if cloud.side != event.side))
        case ev.BattleEnded():
            return replace(battle, result=event.result)
        case ev.FightScored():
            units = tuple(
                replace(unit, has_fought=True) if unit.id in event.units and unit.locked else unit
                for unit in battle.units
            )
            return replace(battle, units=units)
        case ev.FightBegan() | ev.PursuitRolled() | ev.AnsweredUnasked() | ev.Conceded():
            return battle
        case ev.Embarked() if battle.building(event.transport):
            garrison = battle.as_garrison(battle.units[event.unit], event.transport)
            return _to_battle(battle.with_unit(_flagged(garrison, TurnFlag.EMBARKED)), event)
    if isinstance(event, ev.ScenarioEvent):
        return apply_scenario_event(battle, event)
    if event.unit >= len(battle.units):
        return _to_building(battle, event)
    return _to_battle(battle.with_unit(_to_unit(battle.units[event.unit], event)), event)


def _to_unit(unit: Unit, event: ev.UnitEvent) -> Unit:
    match event:
        case ev.Reserved():
            return replace(unit, deployed=True, away=True)
        case ev.Deployed() | ev.Arrived():
            unit = unit.formed(event.block) if event.block else unit.stood(event.spots, event.facing)
            unit = replace(unit, deployed=True, away=False)
            return _landed(unit) if isinstance(event, ev.Arrived) and event.dropped else unit
        case ev.Moved():
            return _moved(unit, event)
        case ev.DistanceRolled(kind=MoveKind.RUN) | ev.WentFlatOut():
            return _flagged(unit, TurnFlag.RAN)
        case ev.WentToGround():
            return replace(unit, grounded=event.how)
        case ev.GotUp():
            return replace(unit, grounded=None)
        case ev.OpenedFire(overwatch=True):
            return _flagged(unit, TurnFlag.OVERWATCH)
        case ev.OpenedFire() | ev.SmokeFired():
            unit = _flagged(unit, TurnFlag.FIRED)
            return _flagged(unit, TurnFlag.FIRED_UNWIELDY) if event.forbids_charge else unit
        case ev.Wounded():
            model = unit.model(event.model)
            return _changed(unit, replace(model, profile=replace(model.profile, W=model.profile.W - event.lost)))
        case ev.Injured() | ev.ConditionChanged() | ev.RegenerationRolled() | ev.Healed():
            model, now = unit.model(event.model), event.condition
            return _changed(unit, model.hurt_to((now.WS, now.BS, now.I), now.W, now.injuries))
        case ev.PowerTried():
            return _flagged(replace(unit, tried_powers=(*unit.tried_powers, event.model)), TurnFlag.TRIED_POWER)
        case ev.PowerBegan():
            return unit.under((*unit.powers, event.effect))
        case ev.PowerEnded():
            return unit.under(tuple(effect for effect in unit.powers if effect != event.effect))
        case ev.WeaponSpent():
            models = (_spent(m, event.weapon.key) if m.id in event.models else m for m in unit.models)
            return replace(unit, models=tuple(models))
        case ev.WeaponLost():
            model = unit.models[0]
            weapons = tuple(weapon for index, weapon in enumerate(model.profile.weapons) if index != event.index)
            return _changed(unit, replace(model, profile=replace(model.profile, weapons=weapons)))
        case ev.Slain() | ev.ModelsLost():
            return replace(unit.without(event.models), lost_this_phase=unit.lost_this_phase + len(event.models))
        case ev.Destroyed() | ev.Wrecked():
            return replace(unit, models=(), block=None)
        case ev.ShockDeclared():
            return _flagged(unit, TurnFlag.MOVED, TurnFlag.SHOCKED)
        case ev.ChargeDeclared():
            return _flagged(unit, TurnFlag.DECLARED)
        case ev.Locked(by_charge=True):
            return _flagged(unit, TurnFlag.CHARGED)
        case ev.SideAttacked():
            return replace(unit, sides_attacked=event.faces)
        case ev.Fled():
            return replace(unit.scattered(), fleeing=True, out_of_ranks=False, grounded=None)
        case ev.WithdrawalTried():
            return _flagged(unit, TurnFlag.WITHDRAWING)
        case ev.Frightened():
            return _flagged(unit, TurnFlag.AFRAID)
        case ev.RuleLost():
            return replace(unit, lost_rules=(*unit.lost_rules, event.rule))
        case ev.Rallied():
            return _flagged(replace(unit, fleeing=False, out_of_ranks=bool(unit.entry.files)), TurnFlag.RALLIED)
        case ev.BrokeRanks():
            return _flagged(replace(unit.scattered(), out_of_ranks=True), TurnFlag.BROKE_RANKS)
        case ev.EffectBegan() | ev.EffectEnded():
            others = tuple(pair for pair in unit.effects if pair[0] is not event.effect)
            return replace(
                unit, effects=(*others, (event.effect, event.until)) if isinstance(event, ev.EffectBegan) else others
            )
        case ev.Embarked():
            return _flagged(replace(unit, aboard=event.transport, deployed=True), TurnFlag.EMBARKED)
        case ev.Disembarked():
            unit = replace(unit.stood(event.spots, event.facing), aboard=None, movers=tuple(m.id for m in unit.models))
            unit = _flagged(unit, TurnFlag.MOVED)
            return unit if event.may_charge else _flagged(unit, TurnFlag.CLIMBED_OUT)
        case ev.Entered():
            return replace(unit.stood((event.at,), event.facing), away=False)
        case ev.FlewOff():
            return replace(unit, away=True)
    return unit


def _to_battle(battle: Battle, event: ev.UnitEvent) -> Battle:
    """What an event about one unit does to the others, and to the table."""
    match event:
        case ev.Arrived() if passengers := battle.passengers(battle.units[event.unit]):
            return battle.with_unit(replace(passengers, away=False))
        case ev.Deployed() | ev.Embarked() | ev.Reserved() if not battle.round:
            if battle.carrier_of(unit := battle.units[event.unit]).in_reserve:
                battle = battle.with_unit(replace(unit, away=True))
            return replace(battle, side=_next_to_deploy(battle, 1 - unit.side))
        case ev.Disembarked() if battle.building(event.transport):
            return _locked(battle, event.unit, ())
        case ev.Disembarked():
            if TurnFlag.RAN in battle.units[event.transport].turn_flags:
                battle = battle.with_unit(_flagged(battle.units[event.unit], TurnFlag.RAN))
            return battle.with_unit(_flagged(battle.units[event.transport], TurnFlag.UNLOADED))
        case ev.Locked():
            return _locked(battle, event.unit, event.foes)
        case ev.Wrecked(exploded=False):
            wreck = Terrain(
                kind=TerrainKind.DIFFICULT,
                area=Area.of(shape_of(event.body)),
                cover=_WRECK_COVER,
                paint=False,
                name=WRECK,
                debris=True,
            )
            field = replace(battle.field, terrain=(*battle.field.terrain, wreck))
            return _locked(
                replace(battle, field=field, wrecks=(*battle.wrecks, (event.unit, event.body))), event.unit, ()
            )
        case ev.Fled() | ev.Slain() | ev.ModelsLost() | ev.Destroyed() | ev.Wrecked():
            unit = battle.units[event.unit]
            return _locked(battle, unit.id, ()) if unit.fleeing or not unit.models else battle
    return battle


def _to_building(battle: Battle, event: ev.UnitEvent) -> Battle:
    if isinstance(event, ev.Wounded):
        return replace(battle, breaches=battle.breaches + (event.unit,) * event.lost)
    if isinstance(event, ev.BuildingDestroyed):
        index = event.unit - len(battle.units)
        return razed(battle, {index: battle.field.terrain[index].fallen()})
    return battle


def _next_to_deploy(battle: Battle, side: int) -> int:
    return side if battle.waiting(side) else 1 - side


def _flagged(unit: Unit, *turn_flags: TurnFlag) -> Unit:
    return replace(unit, turn_flags=unit.turn_flags + turn_flags)


def _changed(unit: Unit, changed: Model) -> Unit:
    return replace(unit, models=tuple(changed if model.id == changed.id else model for model in unit.models))


def _spent(model: Model, key: str) -> Model:
    weapons = tuple(weapon for weapon in model.profile.weapons if weapon.key != key)
    return replace(model, profile=replace(model.profile, weapons=weapons), spent=(*model.spent, key))


def _landed(unit: Unit) -> Unit:
    return _flagged(replace(unit, movers=tuple(model.id for model in unit.models)), TurnFlag.MOVED, TurnFlag.LANDED)


def _moved(unit: Unit, event: ev.Moved) -> Unit:
    ends = {step.model: (step.path[-1], step.facing) for step in event.steps}
    if turn_flags := _FLAGS_OF_MOVES.get(event.kind):
        metres = unit.metres + max((step.cost for step in event.steps), default=0.0)
        movers = tuple(dict.fromkeys((*unit.movers, *ends)))
        unit = _flagged(replace(unit, movers=movers, metres=metres), *turn_flags)
    if event.block:
        return unit.formed(event.block)
    models = (replace(m, body=Body(m.body.base, *ends[m.id])) if m.id in ends else m for m in unit.models)
    return replace(unit, models=tuple(models))


def _locked(battle: Battle, id: int, foes: tuple[int, ...]) -> Battle:
    for other in sorted(set(foes) ^ set(battle.units[id].foes)):
        battle = _with_foes(battle, other, tuple(sorted(set(battle.units[other].foes) ^ {id})))
    return _with_foes(battle, id, foes)


def _with_foes(battle: Battle, id: int, foes: tuple[int, ...]) -> Battle:
    unit = battle.units[id]
    sides = tuple(pair for pair in unit.sides_attacked if pair[0] in foes)
    unit = replace(unit, foes=foes, sides_attacked=sides, has_fought=unit.has_fought and bool(foes))
    return battle.with_unit(replace(unit, storming=any(battle.units[foe].holds for foe in foes)))
