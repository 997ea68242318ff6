"""Marks on the screen: what to click next, and what a step is talking about."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from game.files.exercises.position import Task
from game.geometry.shapes.points import Point
from game.i18n import tr, tr_context
from game.model.decisions import Pursuit
from game.model.units import Unit
from game.rules.shooting.volleys import guns
from game.ui.table.camera import Camera
from game.ui.tools.firing.placing import Placing
from game.ui.tools.firing.split_fire import SplittingFire
from game.ui.tools.firing.step import FiringStep
from game.ui.tools.shoot import ShootTool
from game.ui.tools.tool import Tool
from game.ui.tutorial.lesson_runner import RING, LessonRunner
from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.theme import ACCENT, BACKGROUND, STRONG, TEXT


class Highlight(NamedTuple):
    """A click that the lesson asks for. `rect` is in pixels, and a click on `pixel` does what the label says."""

    rect: Rect
    pixel: Pixel
    label: str
    on_table: bool = False
    rounded: bool = False


def around(unit: Unit, camera: Camera) -> Rect:
    """The pixels of a box round a unit's bases."""
    left, top, right, bottom = unit.bases.box
    box = Rect(camera.pixel((left, top)), ((right - left) * camera.zoom, (bottom - top) * camera.zoom))
    return box.inflate(14 * camera.scale, 14 * camera.scale)


def circle(centre: Point, radius: float, camera: Camera) -> Rect:
    """The pixels of a box round a circle on the table."""
    return Rect(camera.pixel(centre), (0, 0)).inflate(2 * radius * camera.zoom, 2 * radius * camera.zoom)


def on_button(painter: Painter, *ids: str) -> Highlight | None:
    """A highlight on the first of these buttons that is on the screen and can be pressed."""
    hotspots = {spot.id: spot.rect for spot in painter.hotspots if spot.action}
    rect = next((hotspots[id] for id in ids if id in hotspots), None)
    return (
        Highlight(rect.inflate(8 * painter.scale, 8 * painter.scale), rect.center, tr_context("instruction", "Click"))
        if rect
        else None
    )


def next_click(runner: LessonRunner, tool: Tool, camera: Camera, painter: Painter) -> Highlight | None:
    """The next click towards the player's step. Call it once the screen's buttons have been drawn."""
    step, button = runner.step, partial(on_button, painter)

    def unit(key: str, label: str) -> Highlight | None:
        each = runner.unit(key)
        if not each.on_table:
            return button(f"Unit {each.id}")
        x, y = camera.pixel(each.models[0].at)
        return Highlight(around(each, camera), (round(x), round(y)), label, on_table=True)

    if isinstance(tool, ShootTool) and tool.step:
        return _in_firing_step(runner, tool.step, button, partial(unit, label=tr("Point, then click")))
    if step.task is Task.END:
        return button("end it", "end phase", "cancel", "do not aim")
    if step.task is Task.ACCEPT:
        return button("answer 1")
    if step.task is Task.PURSUE and isinstance(decision := runner.engine.decision, Pursuit):
        return button(f"answer {decision.targets.index(runner.unit(step.target).id) + 1}")
    if step.aim and tool.prompt() and tool.selection.selected == runner.unit(step.unit).id:
        return button(f"Aim {step.aim}", "do not aim", "not yet")
    if way_out := button("not yet", "cancel", "do not aim"):
        return way_out
    if choice := tool.selection.power:
        right = (choice.unit, choice.power.key) == (runner.unit(step.unit).id, step.power)
        return unit(step.target, tr("Point, then click")) if right else button("put away")
    if tool.selection.selected != runner.unit(step.unit).id:
        # With a move in hand, a click on the table could be taken for a part of it.
        chosen = step.to and tool.selection.selected is not None
        return button(f"Unit {runner.unit(step.unit).id}") if chosen else unit(step.unit, tr("Click to choose"))
    if step.to:
        ring = circle(step.to, RING, camera)
        return Highlight(ring, ring.center, tr("Click here"), on_table=True, rounded=True)
    if step.task is Task.RUN:
        return button("run")
    if step.power:
        return button(f"Power {step.power}")
    if step.split:
        return button("split fire")
    if any(action.id == "aim" and action.lit != bool(step.aim) for action in tool.action_buttons()):
        return button("aim")
    return unit(step.target, tr("Point, then click"))


def _in_firing_step(
    runner: LessonRunner,
    firing: FiringStep,
    button: Callable[..., Highlight | None],
    unit: Callable[[str], Highlight | None],
) -> Highlight | None:
    """The next click while a blast is being placed or fire split, or else the way back out of it."""
    step = runner.step
    if step.task is Task.SHOOT and firing.unit.id == runner.unit(step.unit).id:
        if isinstance(firing, Placing) and firing.order.target == runner.unit(step.target).id:
            return button("best place")
        wanted = {gun.key: step.split.get(gun.key, step.target) for gun in guns(firing.unit)} if step.split else {}
        right = {(weapon, runner.unit(target).id) for weapon, target in wanted.items()}
        if wanted and isinstance(firing, SplittingFire) and firing.targets.items() <= right:
            return unit(wanted[firing.current.key]) if firing.current else button("fire")
    return button("cancel", "back")


def outline(painter: Painter, rect: Rect, rounded: bool = False) -> None:
    """Draws a light line on a dark one round the rectangle, so that it shows on any ground."""
    for colour, grow, width in ((BACKGROUND, 2, 7), (ACCENT, 0, 3)):
        edge, line = (
            rect.inflate(round(2 * grow * painter.scale), round(2 * grow * painter.scale)),
            round(width * painter.scale),
        )
        if rounded:
            pygame.draw.aacircle(painter.surface, colour, edge.center, edge.width / 2, line)
        else:
            pygame.draw.rect(painter.surface, colour, edge, line, round((8 + grow) * painter.scale))


def draw_highlight(painter: Painter, highlight: Highlight, room: Rect, unit_labels: Sequence[Rect] = ()) -> None:
    """Draws the outline and its label, which stays in `room` and off `unit_labels`.

    The label makes way for the preview once the pointer is there.
    """
    outline(painter, highlight.rect, highlight.rounded)
    if highlight.rect.collidepoint(painter.pointer):
        return
    rect = Rect([round(value / painter.scale) for value in highlight.rect])
    label, beyond = Rect(0, 0, painter.width(highlight.label, STRONG) + 20, 24), rect.inflate(20, 20)
    sides = ("midbottom", "midtop"), ("midtop", "midbottom"), ("midright", "midleft"), ("midleft", "midright")
    choices = [(label.move_to(**{own: getattr(beyond, side)}), getattr(rect, side)) for side, own in sides]
    label, tip = min(
        choices, key=lambda each: (not room.contains(each[0]), painter.pixels(each[0]).collidelist(unit_labels) >= 0)
    )
    along = (Vector2(label.center) - tip).normalize()
    corners = [
        tip + 14 * along + 9 * along.rotate(90),
        Vector2(tip) + 2 * along,
        tip + 14 * along - 9 * along.rotate(90),
    ]
    pygame.draw.polygon(painter.surface, TEXT, [corner * painter.scale for corner in corners])
    painter.box(label, TEXT, radius=12)
    painter.text(highlight.label, *label.center, STRONG, BACKGROUND, "centre")
