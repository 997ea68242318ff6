"""Makes a campaign ready to play from a seed: its starting roster, and each place's table and enemy."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.campaign import quartermaster
from game.campaign.draws import seed_for
from game.campaign.enlisting import enlisted, with_general
from game.campaign.files.reader import CampaignFile, WrittenBattle, WrittenVeteran
from game.campaign.files.save_file import MAX_SCENERY_BYTES, OVERVIEW, CampaignSave
from game.campaign.progress import CampaignProgress, Stage
from game.campaign.road import Campaign, Place
from game.campaign.roster import Career, Faction, Roster, RosterUnit, Soldier
from game.files.armies.editing.list_fitting import fit_to_points
from game.files.armies.reader import ArmySource, load_army_source
from game.files.bundled import bundled
from game.files.catalog import army_lists_by_faction
from game.files.errors import BadFile, BadValue, Problem, quoted
from game.files.maps.generator.recipe import recipe_named
from game.files.maps.loader import Map, load_map
from game.files.matchup import field_for, find_unit, with_tempers
from game.files.spelling import key_of, suggestion
from game.i18n import tr
from game.model.battle import Battle
from game.model.profiles import Army
from game.rules.deployment.deployment_phase import Misfit, set_up

_SEEDS = 1_000_000


class LoadedCampaign(Struct, frozen=True):
    """A campaign that has not begun. `maps` has the map of each number for scenery."""

    save: CampaignSave
    maps: dict[int, Map]

    def with_scenery(self, png_of: Callable[[Map], bytes | None]) -> CampaignSave:
        """The save with its maps' art. That is only decoration, so what would make it too large is left out."""
        scenery, room = {}, MAX_SCENERY_BYTES
        for number, map in self.maps.items():
            if (png := png_of(map)) and len(png) <= room:
                scenery[number], room = png, room - len(png)
        return replace(self.save, scenery=scenery)


def armies_on_offer(written: CampaignFile) -> list[str]:
    """The armies that the player may lead: `army1`, or for a warband that names none, any built-in one."""
    own = written.map.armies[0]
    return [own] if own else [standard for _, standard, _ in army_lists_by_faction()]


def load_campaign(written: CampaignFile, seed: int, level: str, army: str | None = None) -> LoadedCampaign:
    """The seed picks a warband's army unless one is given. Raises BadFile, with the faults of every battle at once."""
    offered = armies_on_offer(written)
    roster = starting_roster(written, seed, army or offered[seed % len(offered)])
    maps: dict[str | Path, Map] = {}
    places, problems = list[Place](), list[Problem]()
    for battle in written.battles:
        try:
            places.append(_place(written, battle, roster, maps))
        except BadFile as error:
            problems += error.problems
    if problems:
        raise BadFile(*dict.fromkeys(problems))
    field, (fewest, _) = written.map.field, written.warband or (0, 0)
    campaign = Campaign(title=field.title, briefing=field.briefing, map=field, places=tuple(places), fewest=fewest)
    first = tuple(place.name for place in places if place.first)
    progress = CampaignProgress(roster=roster, level=level, stage=Stage.MUSTER if fewest else Stage.CAMP, open=first)
    numbered = {OVERVIEW: written.map} | dict(enumerate(maps.values()))
    return LoadedCampaign(CampaignSave(campaign=campaign, progress=progress), numbered)


@contextmanager
def _blaming(written: CampaignFile, where: str, cause: str) -> Iterator[None]:
    """Says which part of the campaign led to a fault in another file."""
    try:
        yield
    except BadFile as error:
        cure = tr("Put right what follows.")
        raise BadFile(Problem.error(written.map.path, where, cause, cure), *error.problems) from None


def _place(written: CampaignFile, battle: WrittenBattle, roster: Roster, maps: dict[str | Path, Map]) -> Place:
    waypoint, seed = battle.waypoint, seed_for(roster.seed, "place", battle.waypoint.name) % _SEEDS
    name = recipe.name if (recipe := recipe_named(battle.map, seed)) else battle.map
    with _blaming(written, battle.where, tr("its map or its mission cannot be used")):
        if name not in maps:
            maps[name] = load_map(name)
        map = maps[name].with_mission(battle.mission)
    enemy, field, side = _enemy(written, battle, map, seed), map.field, waypoint.side
    # The points take the place of a mission's handicap, which would leave out units that the player had chosen.
    theirs = 100 if battle.enemy_points else field.scenario.strength[1 - side]
    field = replace(
        field,
        title=waypoint.name,
        # A battlefield's briefing may tell another story, but a scenario's explains it.
        briefing=field.briefing if (map.drawn or map).field.scenario.triggers else "",
        rounds=battle.rounds or field.rounds,
        skirmish=field.skirmish or roster.skirmish,
        scenario=replace(field.scenario, strength=(theirs, 100) if side else (100, theirs)),
    )
    field = with_tempers(field, (battle.temper, None) if side else (None, battle.temper))
    nobody = replace(enemy, units=())
    armies = (enemy, nobody) if side else (nobody, enemy)
    if isinstance(misfit := set_up(Battle.muster(field_for(field, armies), armies)), Misfit):
        cause = tr("the enemy's {unit} does not fit on the table", unit=misfit.unit.name)
        raise BadFile.at(written.map.path, battle.where, cause, tr("Lower enemy_points, or name a larger map."))
    return Place(**asdict(waypoint), field=field, enemy=enemy, scenery=list(maps).index(name))


def _enemy(written: CampaignFile, battle: WrittenBattle, map: Map, seed: int) -> Army:
    if not (name := battle.enemy or written.map.armies[1] or map.armies[1 - battle.waypoint.side]):
        cure = tr("Set its property enemy, or the campaign's property army2, to an army.")
        raise BadFile.at(written.map.path, battle.where, tr("the battle has no enemy"), cure)
    with _blaming(written, battle.where, tr("its enemy cannot be used")):
        source = load_army_source(name)
    listed = source.listed
    if battle.enemy_points:
        listed = fit_to_points(listed, source.profiles, source.options, battle.enemy_points, seed)
    if all(unit.main_profile.flyer for unit in listed.units):
        cause = tr("the enemy has no unit that could hold the ground")
        raise BadFile.at(written.map.path, battle.where, cause, tr("Raise enemy_points, or name another army."))
    return listed.army


def starting_roster(written: CampaignFile, seed: int, army: str) -> Roster:
    """The army's list with the author's names, or nobody yet for a warband. Raises BadFile."""
    with _blaming(written, "army1", tr("the starting roster cannot be used")):
        source = load_army_source(army)
    listed, (fewest, most) = source.listed, written.warband or (0, None)
    skirmish = written.map.field.skirmish or bool(most)
    roster = Roster(
        faction=_faction(written, source), seed=seed, supplies=written.supplies, skirmish=skirmish, most=most
    )
    if fewest:
        if len(quartermaster.with_warband(roster, fewest, 0).soldiers) < fewest:
            cause = tr("the supplies cannot hire the smallest warband of {army}", army=listed.name)
            raise BadFile.at(written.map.path, "supplies", cause, tr("Raise the map's property supplies."))
        return roster
    for unit in listed.units:
        roster = enlisted(roster, replace(unit, models=tuple(map(listed.with_figure, unit.models))))
    problems, named = list[Problem](), set[int]()
    for veteran in written.veterans:
        try:
            member = _member_meant(roster, listed.army, veteran, named)
            named.add(member.id)
            career = Career(background=veteran.background)
            roster = roster.with_member(replace(member, name=veteran.name, career=career))
        except BadValue as error:
            problems.append(error.at(written.map.path, veteran.where))
    if problems:
        raise BadFile(*problems)
    led = [soldier for unit in roster.units if unit.key == listed.general for soldier in unit.soldiers]
    return with_general(with_general(roster, led))


def _member_meant(roster: Roster, army: Army, veteran: WrittenVeteran, named: set[int]) -> RosterUnit | Soldier:
    """The unit that a `roster` object names, or the first model of its profile that has no author's name yet."""
    if not (entry := find_unit(veteran.unit or veteran.name, army.units)):
        cause = tr("the starting roster has no unit called {name}", name=quoted(veteran.unit or veteran.name))
        raise BadValue(cause, suggestion(veteran.unit, (each.key for each in army.units), tr("Set its property unit.")))
    unit = roster.units[army.units.index(entry)]
    members: list[RosterUnit | Soldier] = [unit.lone_character or unit]
    if wanted := key_of(veteran.model):
        able = [soldier for soldier in unit.soldiers if not soldier.profile.armour]
        members = [soldier for soldier in able if wanted in (soldier.profile.key, key_of(soldier.profile.name))]
        if not members:
            cause = tr(
                "{unit} has no model called {name} that could be a character",
                unit=quoted(unit.key),
                name=quoted(veteran.model),
            )
            raise BadValue(cause, suggestion(wanted, (each.profile.key for each in able), tr("Or leave model empty.")))
    if not (member := next((each for each in members if each.id not in named), None)):
        raise BadValue(tr("another roster object has named it already"), tr("Delete one of them."))
    return member


def _faction(written: CampaignFile, source: ArmySource) -> Faction:
    listed = source.listed
    usual = _usual_names().get(key_of(listed.art or ""), _usual_names()["other"])
    return Faction(
        army=listed.with_all_pictures,
        profiles=tuple(map(listed.with_figure, source.profiles)),
        options=source.options,
        names=written.names or tuple(usual["names"]),
        unit_names=written.unit_names or tuple(usual["unit_names"]),
    )


@cache
def _usual_names() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((bundled("assets") / "names.toml").read_text(encoding="utf-8"))
