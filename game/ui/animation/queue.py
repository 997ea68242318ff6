"""The animation queue, which owns the battle as shown and the log."""

import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from pygame import Rect

from game.files.settings import AnimationSpeed
from game.geometry.paths.courses import turn_between
from game.geometry.shapes.points import Point, bearing
from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Battle
from game.model.events import Event
from game.model.units import Unit
from game.text.log.events import describe_event
from game.text.log.lines import LogLine
from game.text.scenario_words import scenario_text
from game.ui.animation.callouts import Callout, callout_for
from game.ui.animation.clips import Clip, DeathClip, LeaveTableClip, eased
from game.ui.animation.dice_tray import LINGER_SECONDS, KeepClear, TrayRow, draw_tray, tray_rows_for
from game.ui.animation.event_clips import clip_for, clips_after, lost_in, ran_off
from game.ui.animation.event_sounds import sound_after, sound_for
from game.ui.animation.fight_report import FightReport, updated_report
from game.ui.animation.overlap import UnderWay, can_overlap, may_begin
from game.ui.table.canvas import TableCanvas
from game.ui.table.ground.scars import Scar, scar_of
from game.ui.table.model_poses import FallenModel, Poses

LONGEST_VOLLEY = 1.3
_LONGEST_HARMLESS_VOLLEY = 0.8
_LONGEST_BLOWS = 1.8
_LONGEST_POWER = 1.4
_RATES = {AnimationSpeed.SLOW: 0.6, AnimationSpeed.NORMAL: 1.0, AnimationSpeed.FAST: 2.2}
_CALLOUT_SECONDS, _RISE = 1.5, 8
_CATCH_UP_SECONDS = 0.15
_VOLLEY = (
    ev.ShotsRolled
    | ev.WeaponSpent
    | ev.HitRolled
    | ev.WoundRolled
    | ev.SaveRolled
    | ev.FeelNoPainRolled
    | ev.Wounded
    | ev.Slain
    | ev.ArmourRolled
    | ev.DamageRolled
    | ev.Injured
    | ev.ConditionChanged
    | ev.EffectBegan
    | ev.WeaponLost
    | ev.CrashRolled
    | ev.Wrecked
    | ev.ExplosionRolled
    | ev.SideAttacked
    | ev.Locked
    | ev.BlastLanded
    | ev.FlameFired
    | ev.AreaHit
)
_HARM = ev.Wounded | ev.Slain | ev.Injured | ev.DamageRolled | ev.Wrecked
_OPENINGS = ev.OpenedFire | ev.PowerTried | ev.SmokeFired | ev.ChargeDeclared | ev.FightBegan


@dataclass
class _Floating:
    callout: Callout
    at: Point
    age: float = 0.0


class AnimationQueue:
    """Plays events one after another, and applies each to `battle` and adds it to `log` as its clip ends.

    Moves that keep clear of each other overlap, and are still applied in order.
    The `past` events are applied at once. With `reduced_motion` set, no die tumbles and nothing shakes. `listeners` are
    the sides that people play. `tray` and `callouts` are the pixels of the dice and of the words over units.
    """

    reduced_motion = False
    listeners: Collection[int] = ()

    def __init__(self, opening: Battle, past: Sequence[Event] = ()) -> None:
        self.battle = self._ahead = opening
        self.log: list[LogLine] = []
        self._said: list[str] = []
        self.fallen: list[FallenModel] = []
        self.scars: list[Scar] = []
        self._report: FightReport | None = None
        self._turrets: dict[int, float] = {}
        self._waiting: deque[tuple[Event, Clip]] = deque()
        self._elapsed, self._begun = 0.0, False
        self._overlapping: list[float] = []  # How long the clips after the first have been playing, if they have begun.
        self.tray_rows: list[TrayRow] = []
        self.tray = Rect(0, 0, 0, 0)
        self.callouts: list[Rect] = []
        self._keep_clear = KeepClear()
        self._floating: list[_Floating] = []
        self._fading: list[tuple[Clip, float]] = []
        self.add(past)
        self.skip()

    def take_messages(self) -> str:
        """What triggers have said since this was last asked, even if their events were skipped."""
        said, self._said = self._said, []
        return "\n".join(said)

    @property
    def playing(self) -> tuple[Event, Clip] | None:
        return self._waiting[0] if self._waiting else None

    @property
    def report(self) -> FightReport | None:
        """The report of the fight whose result is being shown, or was shown last."""
        event = self._waiting[0][0] if self._waiting else None
        return FightReport(event, self.battle) if isinstance(event, ev.FightScored) else self._report

    @property
    def share(self) -> float:
        """How much of the clip that is playing has passed."""
        return self._elapsed / self._waiting[0][1].seconds if self._waiting and self._elapsed else 0.0

    @property
    def under_way(self) -> list[UnderWay]:
        """The event that is playing, and those after it that are playing at the same time."""
        times = (self._elapsed, *self._overlapping)
        return [UnderWay(*waiting, elapsed) for waiting, elapsed in zip(self._waiting, times, strict=False)]

    @property
    def focus(self) -> list[Point]:
        """What the camera should show."""
        return [point for each in self.under_way for point in each.clip.focus]

    @property
    def has_room(self) -> bool:
        """Whether it is time for the next order: all that is left has begun, and a move could play beside it."""
        return len(self._waiting) <= 1 + len(self._overlapping) and all(can_overlap(each) for each, _ in self._waiting)

    @property
    def in_motion(self) -> bool:
        return bool(self._waiting or self._floating or self._fading or self.tray_rows)

    def add(self, events: Sequence[Event]) -> None:
        """Queues the events. A long volley, power or fight is played faster."""
        added = []
        for event in events:
            added.append((event, clip_for(event, self._ahead)))
            self._ahead = apply(self._ahead, event)
        for index, (event, clip) in enumerate(added):
            if isinstance(event, ev.OpenedFire):
                volley = list(takewhile(lambda pair: _is_attack_step(pair[0]), added[index + 1 :]))
                harms = any(isinstance(step, _HARM) for step, _ in volley)
                _speed_up([clip, *(each for _, each in volley)], LONGEST_VOLLEY if harms else _LONGEST_HARMLESS_VOLLEY)
            elif isinstance(event, ev.PowerTried):
                rest = takewhile(lambda pair: isinstance(pair[0], ev.PowerEvent | _VOLLEY), added[index:])
                _speed_up([each for _, each in rest], _LONGEST_POWER)
            elif isinstance(event, ev.FightBegan):
                rest = takewhile(
                    lambda pair: not isinstance(pair[0], ev.FightScored | ev.PhaseBegan | _OPENINGS), added[index + 1 :]
                )
                _speed_up([each for blow, each in rest if _is_attack_step(blow)], _LONGEST_BLOWS)
        self._waiting.extend(added)

    def skip(self) -> None:
        """Applies every waiting event at once."""
        while self._waiting:
            self._finish()
        self._overlapping = []
        self._elapsed, self._floating, self._fading, self.tray_rows = 0.0, [], [], []

    def advance(self, seconds: float, speed: AnimationSpeed) -> list[str]:
        """Lets time pass, and returns the sounds of the events that begin. At instant speed only the first is heard."""
        sounds: list[str] = []
        if speed is AnimationSpeed.INSTANT:
            sounds += islice(filter(None, (sound_for(e, self.battle, self.listeners) for e, _ in self._waiting)), 1)
            self.skip()
            return sounds
        seconds *= _RATES[speed]
        for tray_row in self.tray_rows:
            tray_row.age += seconds
        if all(tray_row.age > tray_row.seconds + LINGER_SECONDS for tray_row in self.tray_rows):
            self.tray_rows = []
        for floating in self._floating:
            floating.age += seconds
        self._floating = [floating for floating in self._floating if floating.age < _CALLOUT_SECONDS]
        self._fading = [(clip, age + seconds) for clip, age in self._fading if age + seconds < clip.seconds]
        self._elapsed += seconds
        self._overlapping = [elapsed + seconds for elapsed in self._overlapping]
        while self._waiting:
            event, clip = self._waiting[0]
            if not self._begun and (sound := self._begin(event, clip)):
                sounds.append(sound)
            if self._elapsed < clip.seconds:
                break
            self._elapsed -= clip.seconds
            sounds += filter(None, [sound_after(event, self.battle)])
            self._finish()
            if self._overlapping:
                self._elapsed, self._begun = self._overlapping.pop(0), True
        if not self._waiting:
            self._elapsed = 0.0
        for event, clip in islice(self._waiting, 1 + len(self._overlapping), None):
            if not may_begin(event, self.under_way, self.battle):
                break
            self._overlapping.append(0.0)
            sounds += filter(None, [self._begin(event, clip)])
        return sounds

    def _begin(self, event: Event, clip: Clip) -> str | None:
        """Puts an event's dice in the tray, and returns its sound if it has one."""
        self._begun, rolled = True, tray_rows_for(event, self.battle, clip.seconds)
        if isinstance(event, _OPENINGS):
            self.tray_rows = []
        if rolled and not self.tray_rows:
            self._keep_clear = _keep_clear(event, self.battle)
        self.tray_rows = [*self.tray_rows, *rolled]
        return sound_for(event, self.battle, self.listeners) or ("dice" if rolled else None)

    def _finish(self) -> None:
        event, before, self._begun = self._waiting.popleft()[0], self.battle, False
        self.battle = apply(before, event)
        self.log.append(describe_event(event, before))
        if isinstance(event, ev.TriggerFired) and (
            words := scenario_text(before.field.scenario.triggers[event.trigger].say)
        ):
            self._said.append(words)
        self._report = updated_report(self._report, event, before)
        if scar := scar_of(event):
            self.scars.append(scar)
        # The empty clip keeps frames coming until the panels, which lag a little, have caught up.
        self._fading += [(clip, 0.0) for clip in (*clips_after(event, before), Clip(_CATCH_UP_SECONDS))]
        self._turrets |= self._traverse(event, before, 1.0)
        if lost := lost_in(event, before):
            unit, models = lost
            if ran_off(event):
                self._fading.append((LeaveTableClip(before, unit, models), 0.0))
            else:
                self.fallen += [
                    FallenModel(unit.side, model.profile, model.body) for model in models if not unit.vehicle
                ]
                self._fading.append((DeathClip(before, unit, models), 0.0))
        if (callout := callout_for(event, before)) and (about := _seen(before, callout.unit)):
            own = (each.at for each in self._floating if each.callout.unit == callout.unit)
            above = about.centre[0], min(model.at[1] for model in about.models)
            self._floating.append(_Floating(callout, next(own, above)))

    def poses(self) -> Poses:
        return {model: pose for each in self.under_way for model, pose in each.clip.poses(each.share).items()}

    def turrets(self) -> dict[int, float]:
        """How far each vehicle's turret is turned from its hull's facing."""
        turning = (self._traverse(each.event, self.battle, each.share) for each in self.under_way)
        return self._turrets | {unit: turn for turns in turning for unit, turn in turns.items()}

    def _traverse(self, event: Event, battle: Battle, share: float) -> dict[int, float]:
        """A turret turns to its target before it fires, and to the front again as the hull moves."""
        if not isinstance(event, ev.OpenedFire | ev.Moved) or not (unit := battle.units[event.unit]).vehicle:
            return {}
        now, wanted = self._turrets.get(unit.id, 0.0), 0.0
        if isinstance(event, ev.OpenedFire):
            wanted = bearing(unit.centre, battle.target(event.target).centre) - unit.models[0].body.facing
        return {unit.id: (now + turn_between(now, wanted) * eased(share)) % 360}

    def draw(self, canvas: TableCanvas) -> None:
        showing = [(clip, age / clip.seconds) for clip, age in self._fading]
        showing += [(each.clip, each.share) for each in self.under_way]
        for clip, share in showing:
            clip.draw(canvas, share)
        shake, share = max(((clip.shake * (1 - share) ** 2, share) for clip, share in showing), default=(0.0, 0.0))
        if (shake := shake * canvas.camera.scale) > 0.5 and not self.reduced_motion:
            canvas.surface.scroll(round(shake * math.sin(50 * share)), round(shake * math.cos(37 * share)))
        if self.tray_rows:
            self.tray = draw_tray(canvas, self.tray_rows, self._keep_clear, self.reduced_motion)
        self._draw_callouts(canvas)

    def _draw_callouts(self, canvas: TableCanvas) -> None:
        scale, view = canvas.camera.scale, canvas.camera.view
        self.callouts, taken = [], list(canvas.unit_labels)
        if self.tray_rows:
            taken.append(self.tray)
        for floating in self._floating:
            share = floating.age / _CALLOUT_SECONDS
            picture = canvas.pill(floating.callout.text, floating.callout.colour)
            x, y = canvas.camera.pixel(floating.at)
            if not view.collidepoint(x, y):
                continue
            # It keeps to a lane as tall as its whole rise, so that it does not jump as it passes a unit's label.
            rise = round(_RISE * scale)
            lane = _free_place(
                Rect(0, 0, picture.width, picture.height + rise).move_to(midbottom=(x, y - rise)), view, taken
            )
            taken.append(lane)
            self.callouts.append(place := picture.get_rect(midtop=lane.midtop).move(0, rise * (1 - share)))
            picture.set_alpha(round(255 * (1 - eased(4 * share - 3))))
            canvas.surface.blit(picture, place)


def _free_place(rect: Rect, view: Rect, taken: Sequence[Rect]) -> Rect:
    """The nearest place above the rectangle that is in view and hides nothing, or else the nearest below."""
    rect = rect.clamp(view)
    tops = (*range(rect.top, view.top - 1, -4), *range(rect.top, view.bottom - rect.height, 4))
    return next((place for top in tops if (place := rect.move_to(top=top)).collidelist(taken) < 0), rect)


def _seen(battle: Battle, id: int) -> Unit | None:
    """What stands for the unit on the table: itself, or its transport."""
    unit = battle.target(id)
    unit = unit if unit.aboard is None else battle.units[unit.aboard]
    return unit if unit.on_table and battle.round else None


def _keep_clear(event: Event, battle: Battle) -> KeepClear:
    ids = [getattr(event, role) for role in ("unit", "target") if hasattr(event, role)]
    units = (_seen(battle, id) for id in ([event.quarry.unit] if isinstance(event, ev.PursuitRolled) else ids))
    action = tuple(model.at for unit in units if unit for model in unit.models)
    action += (event.aimed, event.circle.at) if isinstance(event, ev.BlastLanded) else ()
    return KeepClear(action, tuple(unit.centre for unit in battle.standing()))


def _is_attack_step(event: Event) -> bool:
    """Whether the event is one of the steps from a roll to hit to its last effect."""
    return isinstance(event, _VOLLEY) or (isinstance(event, ev.Tested) and event.trial is ev.KindOfTest.KEEP_FEET)


def _speed_up(clips: list[Clip], seconds: float) -> None:
    """Shortens the clips alike, so that together they take no more than so many seconds."""
    haste = max(1.0, sum(clip.seconds for clip in clips) / seconds)
    for clip in clips:
        clip.seconds /= haste
