"""Loads a Tiled map as a battlefield and its scenery."""

from itertools import tee
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.files import scenario_keys, validators
from game.files.armies.reader import built_in_armies, resolve_army_path
from game.files.bundled import bundled
from game.files.errors import BadFile, BadValue, Problem, Severity
from game.files.lookup import built_in_path, find_file, names_in
from game.files.maps import limits
from game.files.maps.generator.random_map import random_tmx
from game.files.maps.generator.recipe import ONE_WORD_NAMES, RANDOM_MAP, Recipe, recipe_named
from game.files.maps.reading.class_resolver import ClassResolver
from game.files.maps.reading.deployment import ZonePart, read_placements, read_zones
from game.files.maps.reading.features import FeatureFinder
from game.files.maps.reading.labels import read_labels
from game.files.maps.reading.objectives import read_objectives
from game.files.maps.reading.own_scenario import read_mission, read_scenario
from game.files.maps.reading.stray_properties import stray_properties
from game.files.maps.reading.table_bounds import TableBounds
from game.files.maps.reading.terrain import read_terrain
from game.files.maps.reading.triggers import read_triggers, with_names_matched
from game.files.maps.tiled.properties import property_key
from game.files.maps.tiled.scenery import Scenery
from game.files.maps.tiled.shapes import DECIMALS
from game.files.maps.tiled.tiled_map import TiledMap, read_tiled_map
from game.files.missions.layout import keeps, laid_out
from game.files.missions.mission_file import NO_MISSION
from game.files.missions.reader import load_mission
from game.files.spelling import key_of, matching_name, title_of
from game.i18n import tr, translatable
from game.model.battlefield import STANDARD_ROUNDS, Battlefield, Landscape

TILED_SUFFIXES = (".tmx", ".tmj")
# A .json or .xml file may be a map, but is not listed as one.
MAP_SUFFIXES = (*TILED_SUFFIXES, ".json", ".xml")
METRES_PER_TILE = 15.0
MAP_PROPERTIES = (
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
    "mission",
    *scenario_keys.SCENARIO,
)


class Map(Struct, frozen=True, kw_only=True, eq=False):
    """A loaded map: the battlefield, its art, and what was noticed while reading it.

    `armies` holds, for each side, what to give load_army, or None. `sources` are the files that it was read from.
    `zone_parts` and the three `_places` say where in the file each thing was found. `mission` is the
    one that the map suggests, if any. A map that has a mission laid out on it keeps itself as it was `drawn`.
    """

    name: str
    path: Path
    field: Battlefield
    scenery: Scenery
    armies: tuple[str | None, str | None] = (None, None)
    warnings: tuple[Problem, ...] = ()
    stray_properties: tuple[Problem, ...] = ()
    unknown_classes: tuple[str, ...] = ()
    sources: tuple[Path, ...] = ()
    zone_parts: tuple[ZonePart, ...] = ()
    objective_places: tuple[str, ...] = ()
    unit_places: tuple[str, ...] = ()
    trigger_places: tuple[str, ...] = ()
    mission: str = ""
    drawn: "Map | None" = None

    def largest_zone_part(self, side: int) -> ZonePart:
        return max((part for part in self.zone_parts if part.side == side), key=lambda part: part.shape.area)

    def with_mission(self, name_or_path: str | Path | None) -> "Map":
        """The map with this mission on it in place of any other, or with its own for None. Raises BadFile."""
        map, chosen = self.drawn or self, name_or_path or self.mission
        if not chosen or key_of(str(chosen)) == NO_MISSION:
            return map
        mission = load_mission(chosen)
        own = map.mission not in ("", NO_MISSION) and load_mission(map.mission).path.samefile(mission.path)
        if own and len(map.trigger_places) + len(mission.triggers) > limits.TRIGGERS:
            cause = tr("the map and its mission have more than {most} triggers", most=limits.TRIGGERS)
            raise BadFile.at(map.path, map.trigger_places[-1], cause, tr("Delete some of the map's."))
        field = laid_out(mission, map.field, own)
        placed = tr("the mission {name}", name=field.scenario.mission)
        markers = dict(zip(map.field.objectives, map.objective_places, strict=True))
        units = zip(map.field.placements, map.unit_places, strict=True)
        moved = [side for side in (0, 1) if field.zones[side] != map.field.zones[side]]
        parts = [part for part in map.zone_parts if part.side not in moved]
        return replace(
            map,
            field=field,
            drawn=map,
            sources=(*map.sources, mission.path),
            zone_parts=(*parts, *(ZonePart(side, field.zones[side].shape, placed) for side in moved)),
            objective_places=tuple(markers.get(at, placed) for at in field.objectives),
            unit_places=tuple(place for placement, place in units if keeps(mission, placement, own)),
            trigger_places=(*(map.trigger_places if own else ()), *[placed] * len(mission.triggers)),
        )


def built_in_maps() -> list[str]:
    """The battlefields, which suit any armies and any mission."""
    return names_in(bundled("maps"), ".tmx")


def built_in_scenarios() -> list[str]:
    """The maps that have armies and triggers of their own."""
    return names_in(_scenario_folder(), ".tmx")


def _scenario_folder() -> Path:
    return bundled("maps") / "scenarios"


def _find(name_or_path: str | Path) -> Path:
    if isinstance(name_or_path, str) and (scenario := built_in_path(name_or_path, _scenario_folder(), ".tmx")):
        return scenario
    others = *built_in_scenarios(), RANDOM_MAP, *ONE_WORD_NAMES
    return find_file(name_or_path, "map", bundled("maps"), ".tmx", also=others)


def load_map(name_or_path: str | Path, mission: str | Path | None = None, seed: int = 1) -> Map:
    """Loads a map by its built-in name or its path, with this mission on it or else its own.

    A random map is made from the seed. Raises BadFile, with every bad class and property at once.
    """
    if recipe := recipe_named(name_or_path, seed):
        return load_random_map(recipe, mission)
    path = _find(name_or_path)
    return map_of(read_tiled_map(path), path).with_mission(mission)


def load_random_map(recipe: Recipe, mission: str | Path | None = None) -> Map:
    """Makes a random map, with this mission on it if one is given. It writes no file."""
    # Among the built-in maps, it finds their tiles and their project.
    path = bundled("maps") / f"{recipe.name}.tmx"
    return map_of(read_tiled_map(path, random_tmx(recipe)), path).with_mission(mission)


def map_of(tiled_map: TiledMap, path: Path) -> Map:
    """What a Tiled map means to the game, with no mission laid out on it. Raises BadFile."""
    resolver = ClassResolver(tiled_map.project)
    own = (tiled_map.meta,)
    resolver.check_spelling(own, MAP_PROPERTIES)

    metres_per_pixel = _metres_per_tile(tiled_map, resolver) / tiled_map.scenery.tile[0]
    width, height = (round(pixels * metres_per_pixel, DECIMALS) for pixels in tiled_map.scenery.size)
    if max(width, height) > limits.TABLE_METRES or min(width, height) < 1:
        cure = tr(
            "Keep each side from 1 to {most:,} m: resize the map, or change metres_per_tile.", most=limits.TABLE_METRES
        )
        cause = tr("the table is {width:,.1f} by {height:,.1f} m", width=width, height=height)
        raise BadFile.at(path, tr("the map's size"), cause, cure)
    table = TableBounds((width, height), resolver)
    # Triggers are read as they are found, so that a map with too many is refused at once.
    as_found, again = tee(FeatureFinder(tiled_map, resolver, metres_per_pixel).features())
    triggers, features = read_triggers(as_found, table), list(again)
    suggested = read_mission(tiled_map.meta, resolver)
    zones, zone_parts = read_zones(features, table)
    objectives = read_objectives(features, table)
    placements = read_placements(
        features, zones, table, has_triggers=bool(triggers) or suggested not in ("", NO_MISSION)
    )
    field = Battlefield(
        size=table.size,
        zones=zones,
        terrain=read_terrain(features, tiled_map, table),
        scenario=replace(
            read_scenario(tiled_map.meta, resolver, suggested),
            objectives=tuple(objective for objective, _ in objectives),
            triggers=tuple(trigger for trigger, _ in triggers),
        ),
        labels=read_labels(features, table),
        placements=tuple(placement for placement, _ in placements),
        title=resolver.get(own, None, "title", validators.text(), title_of(path.stem)),
        briefing=resolver.get(own, None, "briefing", validators.text(limits.BRIEFING_CHARACTERS), ""),
        rounds=resolver.get(own, None, "rounds", validators.integer(1, limits.ROUNDS), STANDARD_ROUNDS),
        skirmish=resolver.get(own, None, "skirmish", validators.boolean, False),
        landscape=_landscape(tiled_map, resolver),
    )
    armies = _army(tiled_map, resolver, "army1"), _army(tiled_map, resolver, "army2")
    strays = stray_properties(features, resolver)

    if errors := [problem for problem in resolver.problems if problem.severity is Severity.ERROR]:
        raise BadFile(*errors)
    return Map(
        name=path.stem,
        path=path,
        field=with_names_matched(field),
        scenery=tiled_map.scenery,
        armies=armies,
        unit_places=tuple(place for _, place in placements),
        stray_properties=strays,
        warnings=(*tiled_map.warnings, *resolver.problems),
        unknown_classes=tuple(sorted(resolver.unknown_classes)),
        sources=tiled_map.sources,
        zone_parts=zone_parts,
        objective_places=tuple(place for _, place in objectives),
        trigger_places=tuple(place for _, place in triggers),
        mission=suggested,
    )


def _metres_per_tile(tiled_map: TiledMap, resolver: ClassResolver) -> float:
    meta, read = tiled_map.meta, validators.metres(0.1, 1000)
    # A spelling that the map itself uses comes before a project's default for the other.
    first, last = sorted(MAP_PROPERTIES[:2], key=lambda name: property_key(name) in meta.properties)
    return resolver.get((meta,), None, last, read, resolver.get((meta,), None, first, read, METRES_PER_TILE))


def _landscape(tiled_map: TiledMap, resolver: ClassResolver) -> Landscape:
    """The map's landscape. A bad one only warns: it changes no rule, and another game may use the property's name."""
    written = resolver.get((tiled_map.meta,), None, "landscape", str, Landscape.GRASS.value)
    try:
        return validators.one_of(translatable("{value} is not a landscape, so the ground is grass"), Landscape)(written)
    except BadValue as error:
        resolver.warn(tiled_map.meta, error.cause, error.cure)
        return Landscape.GRASS


def _army(tiled_map: TiledMap, resolver: ClassResolver, name: str) -> str | None:
    def read(value: object) -> str:
        written = validators.text(4096)(value)
        # A class's default is a path from the project's folder.
        path = resolve_army_path(
            (resolver.property_source((tiled_map.meta,), None, name) or tiled_map.meta).file, written
        )
        return path.stem if matching_name(written, built_in_armies()) else str(path.absolute())

    return resolver.get((tiled_map.meta,), None, name, read, None)
