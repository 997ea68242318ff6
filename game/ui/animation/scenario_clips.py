"""What a scenario's events look like: arrivals, exits, vanishing terrain and objectives changing hands."""

from game.geometry.shapes.points import Point
from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.missions.carrying import objective_positions
from game.ui.animation.clips import Clip, LeaveTableClip, eased
from game.ui.animation.vehicle_clips import CollapseClip
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas
from game.ui.widgets.theme import ACCENT

# Past this many pieces, the rest vanish with no dust.
_MOST_COLLAPSES = 12


class RippleClip(Clip):
    """Rings spread from a place, to draw the eye to it."""

    def __init__(self, at: Point, colour: Colour, metres: float, seconds: float = 0.6) -> None:
        super().__init__(seconds, (at,))
        self._at, self._colour, self._metres = at, colour, metres

    def draw(self, canvas: TableCanvas, share: float) -> None:
        for lag in (0.0, 0.3):
            if share > lag:
                spread = (share - lag) / (1 - lag)
                canvas.ring(self._at, self._metres * (0.3 + 0.7 * eased(spread)), self._colour, 3.5 - 3 * spread)


class AppearClip(RippleClip):
    """A unit fades in at its place. `unit` is as it stands once it has arrived."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        left, top, right, bottom = unit.box
        super().__init__(unit.centre, SIDE_COLOURS[unit.side], 0.6 * max(right - left, bottom - top) + 20, 0.9)
        self._battle, self._unit = battle, unit

    def draw(self, canvas: TableCanvas, share: float) -> None:
        super().draw(canvas, share)
        for model in self._unit.models:
            picture = canvas.sprite(self._battle, self._unit.side, model, model.body.facing)
            canvas.stamp(picture, model.at, round(254 * eased(1.3 * share)))


def scenario_clip(event: ev.ScenarioEvent, battle: Battle) -> Clip:
    """The clip that plays before the event is applied."""
    match event:
        case ev.TriggerFired():
            trigger = battle.field.scenario.triggers[event.trigger]
            return Clip(0.3 if trigger.say else 0.0, tuple(area.middle for area in trigger.areas if trigger.say))
        case ev.Reinforced():
            return AppearClip(battle, apply(battle, event).units[event.unit])
        case ev.Exited() if (unit := battle.units[event.unit]).on_table:
            return Clip(0.25, (unit.centre,))
        case ev.PickedUp():
            return RippleClip(objective_positions(battle)[event.objective], ACCENT, 30)
        case ev.TerrainRemoved():
            return _AllAtOnce(_dust(event, battle, settling=False))
    return Clip()


def scenario_clips_after(event: ev.ScenarioEvent, battle: Battle) -> list[Clip]:
    match event:
        case ev.Exited() if (unit := battle.units[event.unit]).on_table:
            return [LeaveTableClip(battle, unit, list(unit.models))]
        case ev.PutDown():
            return [RippleClip(event.at, ACCENT, 30)]
        case ev.TerrainRemoved():
            return _dust(event, battle, settling=True)
    return []


def _dust(event: ev.TerrainRemoved, battle: Battle, settling: bool) -> list[Clip]:
    return [CollapseClip(battle.field.terrain[index].area, settling) for index in event.pieces[:_MOST_COLLAPSES]]


class _AllAtOnce(Clip):
    def __init__(self, clips: list[Clip]) -> None:
        super().__init__(max(clip.seconds for clip in clips), tuple(at for clip in clips for at in clip.focus))
        self._clips = clips

    def draw(self, canvas: TableCanvas, share: float) -> None:
        for clip in self._clips:
            clip.draw(canvas, share)
