"""What an order to fire looks like on the table before it is given."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, TypeVar

import shapely

from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.points import Bools, Path, Point, as_array, bounds_of
from game.geometry.shapes.templates import Circle, FlameWedge, circles_touch
from game.model.battle import Battle
from game.rules.areas.hits import touched, under_circles
from game.rules.areas.templates import Template, scatters
from game.rules.previews import lines_of_fire
from game.rules.shooting.targeting import as_firer
from game.rules.wounds.attacks import Attack
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import template_area
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, TEXT

T = TypeVar("T")

_SHADE: Colour = (24, 20, 18)
# Brighter than the brass of the arcs of fire, which a circle or a wedge often lies in.
_BRIGHT: Colour = (255, 240, 110)


class ShotSketch(NamedTuple):
    """Lines of fire, circles and wedges, and the ground that a miss may touch.

    `struck` are the enemies that a hit touches, and `in_danger` the friends that a miss may. If it is `refused`, they
    are the models that stand in the way. `sight_cut` joins the units that smoke would hide from each other.
    """

    lines: Sequence[Path] = ()
    shapes: Sequence[Circle | FlameWedge] = ()
    misses: Sequence[Area] = ()
    struck: Sequence[Body] = ()
    in_danger: Sequence[Body] = ()
    refused: bool = False
    sight_cut: Sequence[tuple[Point, Point]] = ()

    @property
    def points(self) -> tuple[Point, ...]:
        """What a card should not hide."""
        outlines = [template_area(shape).outline for shape in self.shapes] + [area.outline for area in self.misses]
        edges = (point for outline in outlines for point in outline[:: max(len(outline) // 12, 1)])
        ends = (end for line in (*self.lines, *self.sight_cut) for end in line)
        return *edges, *(body.at for body in self.in_danger), *ends

    def draw_under(self, canvas: TableCanvas) -> None:
        canvas.tint(self.misses, _SHADE, 64, 1)
        canvas.tint(map(template_area, self.shapes), self._colour, 96, 1)

    @property
    def _colour(self) -> Colour:
        return BAD if self.refused else _BRIGHT

    def draw_among(self, canvas: TableCanvas) -> None:
        for line in self.lines:
            canvas.line(line, ACCENT, 1)
        for ends in self.sight_cut:
            canvas.dashes(*ends, TEXT)
        for body in self.in_danger:
            canvas.rim(body, BAD, 2)
        for shape in self.shapes:
            if isinstance(shape, Circle):
                canvas.ring(shape.at, shape.radius, self._colour, 2)
            else:
                canvas.line((*shape.corners, shape.apex), BACKGROUND, 4)
                canvas.line((*shape.corners, shape.apex), self._colour, 2)
        for bodies, ink in ((self.struck, _BRIGHT), (self.in_danger, BAD)):
            for body in bodies:
                canvas.pin(body.at, ink, 2)


def sketch_of(battle: Battle, attacks: Sequence[Attack]) -> ShotSketch:
    """The sketch of a legal volley."""
    firer = as_firer(battle, battle.units[attacks[0].unit])
    plain = {id for attack in attacks if not attack.template for id in attack.models}
    lines = lines_of_fire(battle, firer, battle.target(attacks[0].target), plain) if plain else []
    shapes, misses, struck, in_danger = [], [], list[Body](), list[Body]()
    for attack in attacks:
        if not (template := attack.template):
            continue
        shapes.append(shape := template.shape)
        for id, models in touched(battle, attack):
            struck += [] if battle.building(id) else [battle.units[id].model(model).body for model in models]
        lines.append((template.firer, shape.at if isinstance(shape, Circle) else shape.apex))
        if isinstance(shape, Circle) and attack.to_hit.chance < 1:
            misses += _ground_of_misses(shape, template.blind)
            in_danger += _friends_in_danger(battle, attack, template, shape)
    return ShotSketch(lines, _once(shapes), _once(misses), _once(struck), _once(in_danger))


def refused_sketch(battle: Battle, side: int, shape: Circle | FlameWedge, spared: Body | None) -> ShotSketch:
    """A circle or a wedge that may not be placed there, with the friends and the locked models under it."""
    outline = template_area(shape)
    in_the_way = [
        model.body
        for unit in battle.about(bounds_of(outline.outline))
        if (unit.side == side or unit.locked) and not unit.flyer
        for model, under in zip(unit.models, _touches(shape, unit.bases), strict=True)
        if under and model.body != spared
    ]
    return ShotSketch(shapes=[shape], in_danger=in_the_way, refused=True)


def _touches(shape: Circle | FlameWedge, bases: BodyGroup) -> Bools:
    return (
        circles_touch(as_array([shape.at]), shape.radius, bases)[0]
        if isinstance(shape, Circle)
        else shape.touches(bases)
    )


def _friends_in_danger(battle: Battle, attack: Attack, template: Template, circle: Circle) -> list[Body]:
    side, tables = battle.units[attack.unit].side, under_circles(battle, attack, scatters(template.blind) + circle.at)
    return [
        model.body
        for id, table in tables.items()
        if (unit := battle.target(id)).side == side
        for model in compress(unit.models, map(any, table.T.tolist()))
    ]


def _ground_of_misses(circle: Circle, blind: bool) -> list[Area]:
    return [
        Area.of(shapely.transform(part, lambda points: points + circle.at)) for part in _misses(circle.radius, blind)
    ]


@lru_cache(maxsize=16)
def _misses(radius: float, blind: bool) -> list[shapely.Polygon]:
    return polygons_in(shapely.union_all(shapely.buffer(shapely.points(scatters(blind)), radius, quad_segs=6)))


def _once(things: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(things))
