"""Tiled maps: a file in, a battlefield and its scenery out."""

from pathlib import Path

from msgspec import Struct

from game.files import values
from game.files.armies import army_named_in, built_in_armies
from game.files.bundled import bundled
from game.files.disk import find, names_in
from game.files.names import key_of, title_of
from game.files.problems import BadFile, BadValue, Problem, Severity
from game.files.tiled import limits
from game.files.tiled.deployment import ZonePart, placements_of, zones_of
from game.files.tiled.drawing import Drawing, read_drawing
from game.files.tiled.labels import property_key
from game.files.tiled.legend import Legend
from game.files.tiled.marks import Survey
from game.files.tiled.scenery import Scenery
from game.files.tiled.shapes import DECIMALS
from game.files.tiled.terrain import Table, objectives_of, terrain_of
from game.model.battlefield import STANDARD_ROUNDS, Battlefield, Landscape

TILED_SUFFIXES = (".tmx", ".tmj")
# Files with the other two may be maps, but are not listed as such.
MAP_SUFFIXES = (*TILED_SUFFIXES, ".json", ".xml")
METRES_PER_TILE = 15.0
PROPERTIES = (
    "metres_per_tile",
    "meters_per_tile",
    "title",
    "briefing",
    "rounds",
    "skirmish",
    "army1",
    "army2",
    "paint",
    "landscape",
)


class Map(Struct, frozen=True, kw_only=True, eq=False):
    """`armies` holds, for each side, what to give load_army, or None. `sources` are the files that it was read from.

    `zone_parts`, `objective_places` and `unit_places` say where in the file each was found.
    """

    name: str
    path: Path
    field: Battlefield
    scenery: Scenery
    armies: tuple[str | None, str | None] = (None, None)
    warnings: tuple[Problem, ...] = ()
    unknown_classes: tuple[str, ...] = ()
    sources: tuple[Path, ...] = ()
    zone_parts: tuple[ZonePart, ...] = ()
    objective_places: tuple[str, ...] = ()
    unit_places: tuple[str, ...] = ()

    def largest_zone_part(self, side: int) -> ZonePart:
        return max((part for part in self.zone_parts if part.side == side), key=lambda part: part.shape.area)


def built_in_maps() -> list[str]:
    return names_in(bundled("maps"), ".tmx")


def load_map(name_or_path: str | Path) -> Map:
    """Raises BadFile. Faults in classes and properties are all reported at once."""
    path = find(name_or_path, "map", bundled("maps"), ".tmx")
    drawing = read_drawing(path)
    legend = Legend(drawing.project)
    own = (drawing.label,)
    legend.check_spelling(own, PROPERTIES)

    metres_per_pixel = _metres_per_tile(drawing, legend) / drawing.scenery.tile[0]
    width, height = (round(pixels * metres_per_pixel, DECIMALS) for pixels in drawing.scenery.size)
    if max(width, height) > limits.TABLE_METRES or min(width, height) < 1:
        cure = f"Keep each side from 1 to {limits.TABLE_METRES:,} m: resize the map, or change metres_per_tile."
        raise BadFile.at(path, "the map's size", f"the table is {width:,.1f} by {height:,.1f} m", cure)
    table = Table((width, height), legend)
    marks = list(Survey(drawing, legend, metres_per_pixel).marks())
    zones, zone_parts = zones_of(marks, table)
    objectives = objectives_of(marks, table)
    placements = placements_of(marks, zones, table)
    field = Battlefield(
        size=table.size,
        zones=zones,
        terrain=terrain_of(marks, drawing, table),
        objectives=tuple(point for point, _ in objectives),
        placements=tuple(placement for placement, _ in placements),
        title=legend.get(own, None, "title", values.text(), title_of(path.stem)),
        briefing=legend.get(own, None, "briefing", values.text(20_000), ""),
        rounds=legend.get(own, None, "rounds", values.whole(1, limits.ROUNDS), STANDARD_ROUNDS),
        skirmish=legend.get(own, None, "skirmish", values.flag, False),
        landscape=_landscape(drawing, legend),
    )
    armies = _army(drawing, legend, "army1"), _army(drawing, legend, "army2")

    if errors := [problem for problem in legend.problems if problem.severity is Severity.ERROR]:
        raise BadFile(*errors)
    return Map(
        name=path.stem,
        path=path,
        field=field,
        scenery=drawing.scenery,
        armies=armies,
        unit_places=tuple(place for _, place in placements),
        warnings=(*drawing.warnings, *legend.problems),
        unknown_classes=tuple(sorted(legend.unknown_classes)),
        sources=drawing.sources,
        zone_parts=zone_parts,
        objective_places=tuple(place for _, place in objectives),
    )


def _metres_per_tile(drawing: Drawing, legend: Legend) -> float:
    label, read = drawing.label, values.metres(0.1, 1000)
    # A spelling that the map itself uses comes before a project's default for the other.
    first, last = sorted(PROPERTIES[:2], key=lambda name: property_key(name) in label.properties)
    return legend.get((label,), None, last, read, legend.get((label,), None, first, read, METRES_PER_TILE))


def _landscape(drawing: Drawing, legend: Legend) -> Landscape:
    """It changes no rule, and another game's map may use the name for something else, so a bad one only warns."""
    written = legend.get((drawing.label,), None, "landscape", str, Landscape.GRASS.value)
    try:
        return values.one_of("a landscape", Landscape)(written)
    except BadValue as error:
        legend.warn(drawing.label, f"{error.cause}, so the ground is grass", error.cure)
        return Landscape.GRASS


def _army(drawing: Drawing, legend: Legend, name: str) -> str | None:
    def read(value: object) -> str:
        written = values.text(4096)(value)
        # A class's default is a path from the project's folder.
        path = army_named_in((legend.holder((drawing.label,), None, name) or drawing.label).file, written)
        return path.stem if key_of(written) in map(key_of, built_in_armies()) else str(path.absolute())

    return legend.get((drawing.label,), None, name, read, None)
