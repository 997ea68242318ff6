"""Reads a campaign from its Tiled map, and checks its links. The battles' own maps and armies are loaded later."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.campaign.files import keys
from game.campaign.road import MAX_PLACES, Waypoint
from game.files import validators
from game.files.armies.reader import resolve_army_path
from game.files.armies.schema import MAX_MODELS, KeySpec
from game.files.bundled import bundled
from game.files.disk import exists, resolve_relative
from game.files.errors import BadFile, BadValue, Problem, Severity, quoted
from game.files.letter_case import letter_case_hint
from game.files.lookup import built_in_path, names_in
from game.files.maps.generator.recipe import RANDOM_MAPS, recipe_named
from game.files.maps.loader import MAP_SUFFIXES, Map, built_in_maps, built_in_scenarios, map_of
from game.files.maps.reading.class_resolver import ClassResolver, MetadataChain
from game.files.maps.reading.own_scenario import USUAL
from game.files.maps.tiled.documents import DocumentLoader
from game.files.maps.tiled.layers import ObjectLayer
from game.files.maps.tiled.matrices import translation_matrix
from game.files.maps.tiled.objects import MapObject
from game.files.maps.tiled.project import find_project
from game.files.maps.tiled.properties import TiledMetadata, property_key
from game.files.maps.tiled.shapes import centre, rectangle
from game.files.maps.tiled.tiled_map import TiledMap, read_tiled_map
from game.files.missions.reader import resolve_mission
from game.files.spelling import did_you_mean, key_of, matching_name, nearest_name, one_typo_apart, suggestion
from game.i18n import tr
from game.model.temper import Temper


class WrittenBattle(Struct, frozen=True, kw_only=True):
    """A `battle` object. `where` is its place in the file, and its files are as their loaders take them."""

    waypoint: Waypoint
    where: str
    map: str | Path
    mission: str | None = None
    enemy: Path | None = None
    enemy_points: int | None = None
    rounds: int | None = None
    temper: Temper | None = None


class WrittenVeteran(Struct, frozen=True, kw_only=True):
    """A `roster` object: a name and a background for a unit of the starting roster, or for one `model` of it."""

    name: str
    where: str
    unit: str = ""
    model: str = ""
    background: str = ""


class CampaignFile(Struct, frozen=True, kw_only=True):
    """A campaign as it is written. `map` gives its picture, title, briefing, `skirmish`, `army1` and `army2`."""

    map: Map
    battles: tuple[WrittenBattle, ...]
    veterans: tuple[WrittenVeteran, ...]
    warnings: tuple[Problem, ...]
    supplies: int = 0
    warband: tuple[int, int] | None = None
    names: tuple[str, ...] = ()
    unit_names: tuple[str, ...] = ()

    @property
    def waypoints(self) -> list[Waypoint]:
        return [battle.waypoint for battle in self.battles]


def built_in_campaigns() -> list[str]:
    return names_in(_folder(), ".tmx")


def _folder() -> Path:
    return bundled("maps") / "campaigns"


def _path_of(name_or_path: str | Path) -> Path:
    return (isinstance(name_or_path, str) and built_in_path(name_or_path, _folder(), ".tmx")) or Path(name_or_path)


def is_campaign(name_or_path: str | Path) -> bool:
    """Whether it is a built-in campaign, or a map that has the property `campaign`."""
    path = _path_of(name_or_path)
    with suppress(BadFile):
        if path.suffix.lower() in MAP_SUFFIXES:
            documents = DocumentLoader()
            meta = TiledMetadata.of(documents.open(path, "map"))
            return ClassResolver(find_project(path, documents)).get(
                (meta,), None, "campaign", validators.boolean, False
            )
    return False


def read_campaign(name_or_path: str | Path) -> CampaignFile:
    """Raises BadFile, with every bad property and link at once."""
    path = _path_of(name_or_path)
    tiled_map = read_tiled_map(path)
    map, resolver = map_of(tiled_map, path), ClassResolver(tiled_map.project)
    resolver.check_spelling((tiled_map.meta,), tuple(keys.CAMPAIGN))
    values = resolver.values((tiled_map.meta,), None, keys.CAMPAIGN, strict=True)
    values.pop("campaign", None)
    objects = list(_objects(tiled_map, resolver))
    places = [each for each in objects if each.kind == keys.BATTLE_CLASS]
    named = [each for each in objects if each.kind == keys.ROSTER_CLASS]
    if len(places) > MAX_PLACES or len(named) > MAX_MODELS:
        cause = tr(
            "a campaign has at most {battles} battles and {names:,} roster objects",
            battles=MAX_PLACES,
            names=MAX_MODELS,
        )
        raise BadFile.at(path, "", cause, tr("Delete some of them."))
    battles = [_battle(each, resolver) for each in places]
    veterans = [
        WrittenVeteran(name=_name(each, resolver), where=each.where, **_values(each, resolver, keys.ROSTER))
        for each in named
    ]
    problems = [*resolver.problems]
    if not map.armies[0] and "warband" not in values:
        cure = tr("Name it in the map's property army1, or let the player pick one with the property warband.")
        problems.append(Problem.error(path, "army1", tr("the campaign has no starting roster"), cure))
    battles = _linked(path, battles, problems)
    if errors := [problem for problem in problems if problem.severity is Severity.ERROR]:
        raise BadFile(*errors)
    warnings = (*map.warnings, *problems, *_road_warnings(path, battles))
    return CampaignFile(map=map, battles=tuple(battles), veterans=tuple(veterans), warnings=warnings, **values)


class _Object(Struct, frozen=True):
    """An object of one of the campaign's classes. `at` is in shares of the map's size."""

    kind: str
    item: MapObject
    metadata: MetadataChain
    at: tuple[float, float]

    @property
    def where(self) -> str:
        return self.metadata[0].place


def _objects(tiled_map: TiledMap, resolver: ClassResolver) -> Iterator[_Object]:
    (width, height), (left, top) = tiled_map.scenery.size, tiled_map.corner
    for layer in (layer for layer in tiled_map.layers if isinstance(layer, ObjectLayer)):
        shift = translation_matrix(layer.layer.offset[0] - left, layer.layer.offset[1] - top)
        for item in layer.objects:
            metadata = (*item.metadata, *layer.layer.metadata)
            if kind := _kind(item, metadata, resolver):
                shape, matrix = item.shape, shift @ item.matrix
                if tile := item.tile:
                    shape, matrix = rectangle(tile.size), matrix @ tile.matrix_for(tile.box_as_object(shape.size))
                x, y = centre(shape, matrix)
                yield _Object(kind, item, metadata, (min(max(x / width, 0), 1), min(max(y / height, 0), 1)))


def _kind(item: MapObject, metadata: MetadataChain, resolver: ClassResolver) -> str | None:
    """The object's class, its layer's class or its layer's name, if that is one of the campaign's classes."""
    if item.text and not any(meta.class_name for meta in item.metadata):
        return None
    classed = next((meta for meta in metadata if meta.class_name), None)
    written = [classed.class_name] if classed else [meta.layer_name for meta in metadata]
    for kind in (keys.BATTLE_CLASS, keys.ROSTER_CLASS):
        if any(key_of(name) in (kind, f"{kind}s") for name in written):
            return kind
        if classed and one_typo_apart(key_of(classed.class_name), kind):
            cause = tr("{name} is not a class, so it marks nothing", name=quoted(classed.class_name))
            resolver.warn(classed, cause, did_you_mean(kind))
    return None


def _values(found: _Object, resolver: ClassResolver, known: Mapping[str, KeySpec]) -> dict[str, Any]:
    """A property that is nearly a known one is an error, since a link that is lost would end the campaign early."""
    for key, written in found.metadata[0].properties.items():
        if key not in map(property_key, known):
            cause = tr(
                "the class {class_name} has no property {name}", class_name=found.kind, name=quoted(written.name)
            )
            if meant := nearest_name(written.name, known):
                resolver.error(found.metadata[0], cause, did_you_mean(meant))
            else:
                resolver.warn(found.metadata[0], cause, tr("Remove it, unless it is a note of your own."))
    return resolver.values(found.metadata, None, known, strict=True)


def _name(found: _Object, resolver: ClassResolver) -> str:
    name = " ".join(found.item.name.split())
    if not name or len(name) > keys.LONGEST_NAME or (found.kind == keys.BATTLE_CLASS and "," in name):
        cure = tr("Give it a name of up to {most} characters. A battle's has no comma.", most=keys.LONGEST_NAME)
        resolver.error(found.metadata[0], tr("the object has no name that can be used"), cure)
    return name


def _battle(found: _Object, resolver: ClassResolver) -> WrittenBattle:
    def file(name: str, resolve: Callable[[Path, str], object]) -> KeySpec:
        # A path in a template or in a class's default is from that file's folder.
        source = resolver.property_source(found.metadata, None, name) or found.metadata[0]
        return KeySpec(lambda value: resolve(source.file, keys.BATTLE[name].read(value)))

    files = {"map": _resolve_map, "mission": _resolve_mission, "enemy": resolve_army_path}
    values = _values(found, resolver, keys.BATTLE | {name: file(name, resolve) for name, resolve in files.items()})
    if not resolver.property_source(found.metadata, None, "map"):
        cure = tr("Set its property map to a built-in map, to random, or to the path of a map.")
        resolver.error(found.metadata[0], tr("the battle has no map"), cure)
    own = {name: values.pop(name, None) for name in (*files, "enemy_points", "rounds", "temper")}
    values.setdefault("supplies", keys.USUAL_SUPPLIES)
    waypoint = Waypoint(name=_name(found, resolver), at=found.at, **values)
    return WrittenBattle(waypoint=waypoint, where=found.where, **own)


def _resolve_map(file: Path, written: str) -> str | Path:
    built_in = [*built_in_maps(), *built_in_scenarios()]
    if recipe_named(written, 0) or matching_name(written, built_in):
        return key_of(written)
    if not exists(path := resolve_relative(file, written)):
        cure = suggestion(written, [*built_in, *RANDOM_MAPS], tr("Or give the path of a map, from this file's folder."))
        cause = tr("{name} is neither a built-in map nor a file", name=quoted(written))
        raise BadValue(cause, letter_case_hint(path) or cure)
    return path


def _resolve_mission(file: Path, written: str) -> str | None:
    return None if key_of(written) == USUAL else resolve_mission(file, written)


def _linked(path: Path, battles: list[WrittenBattle], problems: list[Problem]) -> list[WrittenBattle]:
    """The battles with each link spelt as its place is. What is wrong with the road is added to the problems."""
    names: dict[str, str] = {}
    for battle in battles:
        if (name := battle.waypoint.name) and key_of(name) in names:
            cause = tr("another battle is called {name}", name=quoted(name))
            problems.append(Problem.error(path, battle.where, cause, tr("Rename one of them.")))
        names.setdefault(key_of(name), name)
    if not battles:
        cure = tr('Add an object of the class "battle" for each place.')
        problems.append(Problem.error(path, "", tr("the campaign has no battles"), cure))
    elif not any(battle.waypoint.first for battle in battles):
        linked = {key_of(name) for battle in battles for name in (*battle.waypoint.won, *battle.waypoint.lost)}
        likely = next((battle for battle in battles if key_of(battle.waypoint.name) not in linked), battles[0])
        cure = tr("Set the property first to true on this battle, or on the one where the campaign starts.")
        problems.append(Problem.error(path, likely.where, tr("the campaign has no first battle"), cure))

    def spelt(battle: WrittenBattle, key: str) -> tuple[str, ...]:
        for name in getattr(battle.waypoint, key):
            if key_of(name) not in names:
                cause = tr("{key} leads to {name}, but no battle is called that", key=key, name=quoted(name))
                problems.append(Problem.error(path, battle.where, cause, suggestion(name, names.values())))
        return tuple(dict.fromkeys(names.get(key_of(name), name) for name in getattr(battle.waypoint, key)))

    return [
        replace(each, waypoint=replace(each.waypoint, won=spelt(each, "won"), lost=spelt(each, "lost")))
        for each in battles
    ]


def _road_warnings(path: Path, battles: list[WrittenBattle]) -> Iterator[Problem]:
    places = {battle.waypoint.name: battle.waypoint for battle in battles}

    def reached_from(names: set[str]) -> set[str]:
        while more := {name for each in names for name in (*places[each].won, *places[each].lost)} - names:
            names = names | more
        return names

    reached = reached_from({name for name, place in places.items() if place.first})
    for battle in battles:
        if (name := battle.waypoint.name) not in reached:
            cure = tr("Name it in the property won or lost of another battle.")
            yield Problem.warning(path, battle.where, tr("no road leads to this battle"), cure)
        elif all(places[each].won for each in reached_from({name})):
            cure = tr("Leave won empty on the battle that completes the campaign.")
            yield Problem.warning(path, battle.where, tr("from here the campaign can never be completed"), cure)
