"""Checks that an event could have happened to a battle, so that whatever shows a save can trust its events."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple

from game.files.saves.scenario_checks import is_valid_scenario_event
from game.model import events as ev
from game.model.battle import Battle, Result, Verdict
from game.model.events import Event, ModelMove, MoveKind
from game.model.profiles import Weapon
from game.model.rolls import DIE_FACES, Reason, ReasonCode, Roll, TargetNumber
from game.rules.special.registry import find_rule

_REASONS_WITH_ONE_VALUE = (
    ReasonCode.BALLISTIC_SKILL,
    ReasonCode.SECOND_CHANCE,
    ReasonCode.SPOTTED,
    ReasonCode.TOUGHNESS,
    ReasonCode.OWN_STRENGTH,
    ReasonCode.ARMOUR,
    ReasonCode.ARMOUR_IGNORED,
    ReasonCode.COVER,
    ReasonCode.GROUNDED,
    ReasonCode.INVULNERABLE,
    ReasonCode.JINK,
    ReasonCode.FEEL_NO_PAIN,
    ReasonCode.LEADERSHIP,
    ReasonCode.INSPIRING_PRESENCE,
    ReasonCode.LOST_BY,
    ReasonCode.LOWEST_INITIATIVE,
    ReasonCode.SLAIN,
    ReasonCode.RANKS,
    ReasonCode.FLANK,
    ReasonCode.REAR,
    ReasonCode.BANNER,
    ReasonCode.HIGH_GROUND,
    ReasonCode.OPEN_TOPPED,
)
_REASONS_WITH_TWO_VALUES = (
    ReasonCode.WEAPON_SKILL,
    ReasonCode.STRENGTH,
    ReasonCode.PIERCED,
    ReasonCode.AIMED,
    ReasonCode.STEADFAST,
    ReasonCode.DISRUPTED,
    ReasonCode.FRONT_ARMOUR,
    ReasonCode.SIDE_ARMOUR,
    ReasonCode.REAR_ARMOUR,
    ReasonCode.WALLS,
    ReasonCode.ARMOUR_PIERCING,
)
REASON_VALUE_COUNTS = dict.fromkeys(_REASONS_WITH_ONE_VALUE, 1) | dict.fromkeys(_REASONS_WITH_TWO_VALUES, 2)
_REFORMS = MoveKind.REFORM, MoveKind.COMBAT_REFORM, MoveKind.FORM_UP
_ROLLED_FOR = MoveKind.RUN, MoveKind.FALL_BACK, MoveKind.FOLLOW_UP, MoveKind.HIT_AND_RUN
_MOVES = ev.Deployed | ev.Reserved | ev.Arrived | ev.Moved | ev.Embarked | ev.Disembarked
_TESTS = ev.ChargeRolled | ev.DistanceRolled | ev.Tested | ev.DangerTested | ev.CrashRolled
_NERVES = ev.Frightened | ev.RuleLost | ev.WithdrawalTried | ev.Fled | ev.Rallied | ev.WentToGround | ev.GotUp
_MANOEUVRES = ev.BrokeRanks | ev.WentFlatOut | ev.ShockDeclared | ev.DeathOrGloryTried | ev.FlewOff
_LOSSES = ev.Slain | ev.ModelsLost | ev.Destroyed | ev.Wrecked
_MAX_TRIES = 100_000
_MAX_EXTRA_DICE = 2
_MAX_METRES = 1e6


def is_valid_event(event: Event, battle: Battle) -> bool:
    """Whether the event fits the battle as it stood just before. One that names what is not there may raise."""
    named = all(_valid_field(name, value, battle) for name, value in asdict(event).items() if value is not None)
    return (
        named
        and _has_its_dice(event)
        and _valid_parts(event)
        and _possible_for(event, battle)
        and _consistent(event, battle)
    )


def _has_its_dice(event: Event) -> bool:
    """Whether an event that lists its dice has any. A test that passes without a roll has none."""
    rolled = not isinstance(event, ev.Tested) or event.limit.value is not None
    return bool(getattr(event, "dice", True)) == rolled


def _valid_parts(part: object) -> bool:
    """Whether every roll and reason in a value is sound, however deep it lies."""
    if isinstance(part, Reason):
        known = not part.rule or find_rule(part.rule) is not None
        return known and len(part.values) >= REASON_VALUE_COUNTS.get(part.why, 0)
    if isinstance(part, Weapon):
        return all(map(find_rule, part.rules))
    if isinstance(part, Roll) and not (len(part.dice) <= part.tries <= _MAX_TRIES and _valid_dice(part.dice)):
        return False
    if isinstance(part, Roll) and part.dropped and not _valid_dice(part.dropped):
        return False
    if isinstance(part, TargetNumber) and part.best_of and part.best_of not in DIE_FACES:
        return False
    if isinstance(part, ModelMove):
        return bool(part.path)
    parts = astuple(part) if isinstance(part, Struct) else part
    return not isinstance(parts, tuple) or all(map(_valid_parts, parts))


def _valid_field(name: str, value: Any, battle: Battle) -> bool:
    """Whether a field's value is in range. A field's name means the same in every event."""
    units = range(len(battle.units))
    match name:
        case "unit" | "target":
            return value in range(len(units) + len(battle.field.terrain))
        case "transport":
            return value in units or (value > 0 and battle.building(value) is not None)
        case "tank":
            return value in units
        case "units" | "foes":
            return all(id in units for id in value)
        case "touched":
            return all(_valid_field("unit", id, battle) and _has_models(battle, id, *models) for id, models in value)
        case "hour":
            return value in range(1, 13)
        case "hits":
            return value in range(1, _MAX_TRIES)
        case "circle":
            return _is_template(value.at, value.radius)
        case "wedge":
            return _is_template(value.apex, value.length)
        case "faces":
            return all(id in units for id, _ in value)
        case "side" | "winner" | "loser" | "chooser" | "first":
            return value in (0, 1)
        case "round":
            return value in range(1, battle.field.rounds + 1)
        case "die":
            return _valid_dice((value,))
        case "rule":
            return find_rule(value) is not None
        case "dropped" if isinstance(value, tuple):
            return _valid_extra_dice(value)
        case "dice" | "failed_dice":
            return all(_valid_dice(each if isinstance(each, tuple) else (each,)) for each in value)
    return True


def _valid_dice(dice: tuple[int, ...]) -> bool:
    return all(1 <= die <= 6 for die in dice)


def _valid_extra_dice(dropped: tuple[int, ...]) -> bool:
    return len(dropped) <= _MAX_EXTRA_DICE and _valid_dice(dropped)


def _is_template(at: tuple[float, float], size: float) -> bool:
    return 0 < size <= _MAX_METRES and max(map(abs, at)) <= _MAX_METRES


def _has_models(battle: Battle, unit: int, *models: int) -> bool:
    return {model.id for model in battle.target(unit).models}.issuperset(models)


def _possible_for(event: Event, battle: Battle) -> bool:
    """Whether the event can happen to the units that it names, which may be buildings or already destroyed."""
    if isinstance(event, ev.ScenarioEvent):
        return is_valid_scenario_event(event, battle)
    units = len(battle.units)
    match event:
        case ev.OpenedFire() | ev.ChargeDeclared() | ev.Rammed():
            return bool(battle.units[event.unit].models and battle.target(event.target).models)
        case ev.Embarked() if piece := battle.building(event.transport):
            return battle.units[event.unit].squad and 0 < len(battle.units[event.unit].models) <= piece.capacity
        case ev.AreaHit() | ev.GarrisonHitsRolled():
            return event.unit < units and bool(battle.target(event.target).models)
        case ev.BlastLanded() | ev.FlameFired():
            return event.unit < units and _has_models(battle, event.unit, event.model)
        case ev.SmokeFired() | ev.SmokeAppeared() | ev.AnsweredUnasked():
            return event.unit < units and bool(battle.units[event.unit].models)
        case ev.HitRolled() if not battle.target(event.target).models:
            return False
        case ev.HitRolled() if event.roll.needs.reasons[0].why is not ReasonCode.RAM:
            return event.unit < units
        case ev.HitRolled() | ev.ArmourRolled() | ev.WoundRolled():
            return min(event.unit, event.target) < units
        case _ if isinstance(event, _MOVES | _MANOEUVRES | _TESTS | _NERVES | _LOSSES | ev.WeaponEvent | ev.PowerEvent):
            return event.unit < units
    return True


def _consistent(event: Event, battle: Battle) -> bool:
    """Whether the fields of one event agree with each other."""
    match event:
        case ev.WoundRolled():
            return bool(event.roll.needs.reasons)
        case ev.Moved():
            reformed = event.kind not in _REFORMS or event.block is not None or not event.steps
            return reformed and _has_models(battle, event.unit, *(step.model for step in event.steps))
        case ev.BlastLanded():
            return (event.die is None) == (event.hour is None)
        case ev.DistanceRolled():
            return event.kind in _ROLLED_FOR
        case ev.Tested():
            limit = event.limit.value
            within_limit = limit is None or sum(event.dice) <= limit
            as_rolled = event.passed == within_limit or event.dice in ((1, 1), (1,), (6,))
            as_rolled &= not event.failed_dice or (event.limit.again is not None and len(event.failed_dice) == 2)
            return as_rolled and (event.model is None or _has_models(battle, event.unit, event.model))
        case ev.OpenedFire():
            return event.aim is None or _has_models(battle, event.target, event.aim.model)
        case ev.Wounded() | ev.Injured() | ev.ConditionChanged() | ev.DeathOrGloryTried() | ev.RegenerationRolled():
            return _has_models(battle, event.unit, event.model)
        case ev.Slain() | ev.ModelsLost() | ev.WeaponSpent():
            return _has_models(battle, event.unit, *event.models)
        case ev.WeaponLost():
            return 0 <= event.index < len(battle.units[event.unit].models[0].profile.weapons)
        case ev.PursuitRolled():
            rolls = event.quarry, *event.pursuers
            ran = all(0 <= roll.unit < len(battle.units) and _valid_dice((roll.die,)) for roll in rolls)
            ran &= all(_valid_extra_dice(roll.dropped or ()) for roll in rolls)
            return ran and (max(roll.total for roll in event.pursuers) >= event.quarry.total or not event.caught)
        case ev.PowerTried() | ev.PowerWorked() | ev.PowerBackfired():
            aimed = isinstance(event, ev.PowerBackfired) or battle.units[event.target].on_table
            return aimed and event.power in battle.units[event.unit].model(event.model).profile.powers
        case ev.CastRolled():
            return event.passed == (sum(event.dice) >= event.needs and event.dice != (1, 1))
        case ev.PowerBegan():
            effect = event.effect
            listed = (power for unit in battle.army(effect.side) for each in unit.entry.models for power in each.powers)
            granted = {*effect.rules, *(rule for _, rule in effect.weapon_rules)}
            return effect.side in (0, 1) and effect.power in listed and granted <= set(effect.power.grants)
        case ev.PowerEnded():
            return event.effect in battle.units[event.unit].powers
        case ev.Healed():
            unit = battle.units[event.unit]
            return 0 < event.condition.W <= unit.entry.models[unit.model(event.model).id].W
        case ev.BattleEnded(result=Result(verdict=Verdict.TRIGGER) as result):
            fired = result.trigger in battle.progress.times and result.winner is not None
            return fired and battle.field.scenario.triggers[result.trigger or 0].win == result.winner
        case ev.BattleEnded() if event.result.trigger is not None:
            return False
        case ev.BattleEnded():
            winner, verdict = event.result.winner, event.result.verdict
            return verdict is not (Verdict.CONCEDED if winner is None else Verdict.LEVEL) and winner in (None, 0, 1)
        case ev.FightScored():
            scored = all(part.values for score in event.scores for part in score.parts)
            return scored and all(id in event.units for id, _ in event.tests)
        case ev.ObjectivesScored():
            return len(event.models) == len(battle.field.objectives)
    return True
