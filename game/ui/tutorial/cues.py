"""Marks on the screen: what to click next, and what a step is talking about."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from game.files.lessons import Task
from game.geometry.points import Point
from game.model.units import Unit
from game.ui.hands.hand import Hand
from game.ui.kit.pen import Pen, Pixel
from game.ui.kit.theme import BRASS, NIGHT, STRONG, TEXT
from game.ui.table.camera import Camera
from game.ui.tutorial.coach import RING, Coach


class Cue(NamedTuple):
    """`rect` is in pixels, and `pixel` is a place in it where a click does what the label says."""

    rect: Rect
    pixel: Pixel
    label: str
    on_table: bool = False
    rounded: bool = False


def around(unit: Unit, camera: Camera) -> Rect:
    left, top, right, bottom = unit.crowd.box
    box = Rect(camera.pixel((left, top)), ((right - left) * camera.zoom, (bottom - top) * camera.zoom))
    return box.inflate(14 * camera.scale, 14 * camera.scale)


def circle(centre: Point, radius: float, camera: Camera) -> Rect:
    return Rect(camera.pixel(centre), (0, 0)).inflate(2 * radius * camera.zoom, 2 * radius * camera.zoom)


def on_button(pen: Pen, *names: str) -> Cue | None:
    """The first of these that is on the screen."""
    spots = {spot.name: spot.rect for spot in pen.spots if spot.action}
    rect = next((spots[name] for name in names if name in spots), None)
    return Cue(rect.inflate(8 * pen.scale, 8 * pen.scale), rect.center, "Click") if rect else None


def next_click(coach: Coach, hand: Hand, camera: Camera, pen: Pen) -> Cue | None:
    """For a step that is the player's, once the rest of the screen has been drawn."""
    step, button = coach.step, partial(on_button, pen)

    def unit(key: str, label: str) -> Cue | None:
        each = coach.unit(key)
        if not each.on_table:
            return button(f"Unit {each.id}")
        x, y = camera.pixel(each.models[0].at)
        return Cue(around(each, camera), (round(x), round(y)), label, on_table=True)

    if step.task is Task.END:
        return button("End it", "End phase", "Cancel", "Do not aim")
    if step.task is Task.ACCEPT:
        return button("Go to ground", "Fire overwatch")
    if step.task is Task.PURSUE:
        return button(f"Chase {coach.unit(step.target).name}")
    if step.aim and hand.prompt() and hand.desk.selected == coach.unit(step.unit).id:
        return button(f"Aim {step.aim}", "Do not aim", "Not yet")
    if way_out := button("Not yet", "Cancel", "Do not aim"):
        return way_out
    if hand.desk.selected != coach.unit(step.unit).id:
        # With a move in hand, a click on the table could be taken for a part of it.
        chosen = step.to and hand.desk.selected is not None
        return button(f"Unit {coach.unit(step.unit).id}") if chosen else unit(step.unit, "Click to choose")
    if step.to:
        ring = circle(step.to, RING, camera)
        return Cue(ring, ring.center, "Click here", on_table=True, rounded=True)
    if step.task is Task.RUN:
        return button("Run")
    if any(tool.label == "Aim" and tool.lit != bool(step.aim) for tool in hand.tools()):
        return button("Aim")
    return unit(step.target, "Point, then click")


def outline(pen: Pen, rect: Rect, rounded: bool = False) -> None:
    """Light on dark, so that it shows on any ground."""
    for colour, grow, width in ((NIGHT, 2, 7), (BRASS, 0, 3)):
        edge, line = rect.inflate(round(2 * grow * pen.scale), round(2 * grow * pen.scale)), round(width * pen.scale)
        if rounded:
            pygame.draw.aacircle(pen.surface, colour, edge.center, edge.width / 2, line)
        else:
            pygame.draw.rect(pen.surface, colour, edge, line, round((8 + grow) * pen.scale))


def draw_cue(pen: Pen, cue: Cue, room: Rect, tags: Sequence[Rect] = ()) -> None:
    """Its label stays in `room` and off the `tags`, and makes way for the preview once the pointer has arrived."""
    outline(pen, cue.rect, cue.rounded)
    if cue.rect.collidepoint(pen.pointer):
        return
    rect = Rect([round(value / pen.scale) for value in cue.rect])
    label, beyond = Rect(0, 0, pen.width(cue.label, STRONG) + 20, 24), rect.inflate(20, 20)
    sides = ("midbottom", "midtop"), ("midtop", "midbottom"), ("midright", "midleft"), ("midleft", "midright")
    choices = [(label.move_to(**{own: getattr(beyond, side)}), getattr(rect, side)) for side, own in sides]
    label, tip = min(choices, key=lambda each: (not room.contains(each[0]), pen.pixels(each[0]).collidelist(tags) >= 0))
    along = (Vector2(label.center) - tip).normalize()
    corners = [
        tip + 14 * along + 9 * along.rotate(90),
        Vector2(tip) + 2 * along,
        tip + 14 * along - 9 * along.rotate(90),
    ]
    pygame.draw.polygon(pen.surface, TEXT, [corner * pen.scale for corner in corners])
    pen.box(label, TEXT, radius=12)
    pen.text(cue.label, *label.center, STRONG, NIGHT, "centre")
