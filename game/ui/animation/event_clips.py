"""Which clip plays each event. An event with no clip of its own is simply applied."""

from game.geometry.shapes.points import bearing
from game.geometry.shapes.templates import FlameWedge
from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Battle
from game.model.events import DestructionCause, Event, MoveKind
from game.model.rolls import ReasonCode
from game.model.units import Model, Unit
from game.rules.movement.unit_ground import jumps_in
from game.rules.shooting.targeting import as_firer
from game.rules.special.weapon_area import area_of, lays_smoke
from game.ui.animation.airborne_clips import DropClip, LeapClip
from game.ui.animation.area_clips import BurstClip, FlameClip, ShellClip, SmokeClip, TouchedClip
from game.ui.animation.clips import AttackArrow, BlowsClip, Clip, WalkClip
from game.ui.animation.effects.charges import DroppedArmsClip, DustClip, RoutClip, ShockClip, WaverClip
from game.ui.animation.effects.explosions import WreckingClip
from game.ui.animation.effects.shots import ShotsClip
from game.ui.animation.power_clips import BackfireClip, CastingClip, PowerClip, power_behind
from game.ui.animation.scenario_clips import scenario_clip, scenario_clips_after
from game.ui.animation.vehicle_clips import BlastClip, CollapseClip, RamClip, RigidMoveClip, TransportClip

_HEADLONG = MoveKind.CHARGE, MoveKind.FALL_BACK, MoveKind.FLAT_OUT, MoveKind.SHOCK
_ROLL_SECONDS = 0.4  # The dice stay in the tray afterwards.
_FIGHT_SECONDS = 1.2  # Its card stays in view afterwards.


def clip_for(event: Event, battle: Battle) -> Clip:
    """The clip that plays an event. `battle` is as it stood just before the event."""
    if isinstance(event, ev.ScenarioEvent):
        return scenario_clip(event, battle)
    match event:
        case ev.Moved() if event.steps:
            return _move_clip(event, battle)
        case ev.OpenedFire():
            return AttackArrow(battle, event.unit, event.target, 0.45 if battle.units[event.unit].vehicle else 0.25)
        case ev.ChargeDeclared():
            return AttackArrow(battle, event.unit, event.target, 0.3)
        case ev.PowerTried():
            return CastingClip(event, battle)
        case ev.PowerWorked():
            return PowerClip(event, battle)
        case ev.PowerBackfired():
            return BackfireClip(event, battle)
        case ev.HitRolled() | ev.BlastLanded() if power_behind(event, battle):
            return Clip(_ROLL_SECONDS if event.roll.dice else 0.0)
        case ev.BlastLanded():
            return ShellClip(event, battle)
        case ev.FlameFired():
            return FlameClip(battle, event.unit, event.model, event.wedge)
        case ev.HitRolled() if wedge := _overwatch_flame(event, battle):
            return FlameClip(battle, event.unit, event.models[0], wedge)
        case ev.SmokeAppeared():
            return SmokeClip([event.circle])
        case ev.AreaHit():
            return Clip(0.3)
        case ev.HitRolled() if not _rams(event):
            return ShotsClip(event, battle) if event.initiative is None else BlowsClip(event, battle)
        case ev.Arrived(dropped=True):
            return DropClip(battle, apply(battle, event).units[event.unit])
        case ev.Deployed():
            return Clip(0.15, event.spots[:1])
        case (
            ev.WoundRolled()
            | ev.ArmourRolled()
            | ev.SaveRolled()
            | ev.FeelNoPainRolled()
            | ev.DangerTested()
            | ev.CrashRolled()
        ):
            return Clip(_ROLL_SECONDS if event.roll.dice else 0.0)
        case ev.RolledOff() | ev.CastRolled():
            return Clip(_ROLL_SECONDS)
        case ev.Tested() | ev.ChargeRolled() | ev.DistanceRolled() | ev.Destroyed() | ev.Injured() | ev.DamageRolled():
            unit = battle.target(event.unit)
            return Clip(_ROLL_SECONDS, (unit.centre,)) if unit.on_table else Clip()
        case ev.Fled() if battle.units[event.unit].on_table:
            return WaverClip(battle.units[event.unit])
        case ev.FightScored():
            return Clip(_FIGHT_SECONDS)
        case ev.ObjectivesScored() | ev.PursuitRolled() | ev.Fled() | ev.ShockDeclared() | ev.DeathOrGloryTried():
            return Clip(0.4)
        case ev.TurnBegan() | ev.BattleEnded():
            return Clip(0.8)
        case ev.Rammed():
            return RamClip(battle.units[event.unit].models[0].body)
        case ev.Wrecked():
            return Clip(0.1, (event.body.at,))
        case ev.ExplosionRolled():
            return BlastClip(event.body, event.metres)
        case ev.BuildingDestroyed() if piece := battle.building(event.unit):
            return CollapseClip(piece.area)
        case ev.Embarked() | ev.Disembarked() if battle.round:
            return TransportClip(event, battle)
    return Clip()


def _move_clip(event: ev.Moved, battle: Battle, settling: bool = False) -> Clip:
    unit = battle.units[event.unit]
    if len(event.poses) > 1:
        move: Clip = RigidMoveClip(event, unit)
    else:
        move = RoutClip(event, unit) if event.kind is MoveKind.FALL_BACK else WalkClip(event, unit)
    if _raises_dust(event, unit):
        return DustClip(move, battle, unit, settling)
    return LeapClip(move, battle, unit) if leaps(event, unit) else move


def leaps(event: ev.Moved, unit: Unit) -> bool:
    return jumps_in(unit, event.kind) and any(step.cost for step in event.steps)


def _raises_dust(event: ev.Moved, unit: Unit) -> bool:
    return bool(event.steps) and event.kind in _HEADLONG and not (unit.flyer or leaps(event, unit))


def _rams(event: ev.HitRolled) -> bool:
    return any(each.why is ReasonCode.RAM for each in event.roll.needs.reasons)


def _overwatch_flame(event: ev.HitRolled, battle: Battle) -> FlameWedge | None:
    """A wedge to draw for a flame in overwatch, where the rules place none."""
    if not (event.weapon and (area := area_of(event.weapon)) and area.flame):
        return None
    firers = (model for model in as_firer(battle, battle.units[event.unit]).models if model.id in event.models[:1])
    at = battle.target(event.target).centre
    return next((FlameWedge.from_base(model.body, bearing(model.at, at), event.weapon.range) for model in firers), None)


def clips_after(event: Event, battle: Battle) -> list[Clip]:
    """The clips that begin as an event is applied, and play on beside those of the next events."""
    if isinstance(event, ev.ScenarioEvent):
        return scenario_clips_after(event, battle)
    match event:
        case ev.BuildingDestroyed() if piece := battle.building(event.unit):
            return [CollapseClip(piece.area, settling=True)]
        case ev.BlastLanded() if power_behind(event, battle):
            return [TouchedClip(battle, event.touched)]
        case ev.BlastLanded() if not lays_smoke(event.weapon):
            return [BurstClip(event, battle), TouchedClip(battle, event.touched)]
        case ev.FlameFired():
            return [TouchedClip(battle, event.touched)]
        case ev.HitRolled() if isinstance(clip_for(event, battle), ShotsClip):
            return [ShotsClip(event, battle, aftermath=True)]
        case ev.Moved() if _raises_dust(event, battle.units[event.unit]):
            return [_move_clip(event, battle, settling=True)]
        case ev.Locked(by_charge=True):
            return [ShockClip(event, battle)]
        case ev.Fled() if battle.units[event.unit].on_table:
            return [DroppedArmsClip(battle, battle.units[event.unit])]
        case ev.Wrecked():
            return [WreckingClip(event.body, event.exploded)]
        case ev.SmokeCleared():
            return [SmokeClip([cloud.circle for cloud in battle.smoke if cloud.side == event.side], clearing=True)]
    return []


def ran_off(event: Event) -> bool:
    """Whether the event is a unit fleeing off the table."""
    return isinstance(event, ev.Destroyed) and event.fate is DestructionCause.LEFT_TABLE


def lost_in(event: Event, battle: Battle) -> tuple[Unit, list[Model]] | None:
    """The models that the event takes off the table for good."""
    if not isinstance(event, ev.Slain | ev.Destroyed | ev.ModelsLost) or not battle.target(event.unit).on_table:
        return None
    unit = battle.target(event.unit)
    return unit, [model for model in unit.models if isinstance(event, ev.Destroyed) or model.id in event.models]
