"""What `check` says about a campaign, and about a campaign's save."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import to_builtins

from game.campaign import quartermaster
from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.loader import LoadedCampaign, armies_on_offer, load_campaign, starting_roster
from game.campaign.files.reader import CampaignFile, read_campaign
from game.campaign.files.save_file import read_campaign_save
from game.campaign.road import Place
from game.campaign.text.summaries import outcome_label, progress_text
from game.cli.checks.report import CheckReport
from game.cli.checks.scenario_problems import scenario_problems
from game.files.errors import Problem
from game.files.matchup import field_for, unknown_placed_units
from game.i18n import tr, tr_name, tr_plural
from game.match.seats import FALLBACK_PLAYER
from game.model.battle import Battle
from game.rules.deployment.deployment_phase import Misfit, set_up
from game.text.lists import join_alternatives, join_with_commas
from game.text.quantities import points_text


def campaign_report(file: str, seed: int) -> CheckReport:
    """Loads every map and army, with the random ones made from this seed. Raises BadFile."""
    written = read_campaign(file)
    loaded = load_campaign(written, seed, FALLBACK_PLAYER)
    for army in armies_on_offer(written):
        starting_roster(written, seed, army)
    campaign, roster = loaded.save.campaign, loaded.save.progress.roster
    title = tr_plural(
        "{title}: a campaign of {count} battle",
        "{title}: a campaign of {count} battles",
        len(campaign.places),
        title=tr_name(campaign.title),
    )
    if written.warband:
        start = tr("a warband of {fewest} to {most} models", fewest=written.warband[0], most=written.warband[1])
    else:
        start = join_with_commas((tr_name(roster.faction.army.name), points_text(roster.points)))
    lines = [
        title,
        "  " + tr("it starts with {roster}, and {supplies} in supplies", roster=start, supplies=roster.supplies),
    ]
    lines += [f"  {line}" for place in campaign.places for line in _place_lines(place)]
    facts = {
        "title": campaign.title,
        "campaign": True,
        "skirmish": roster.skirmish,
        "supplies": roster.supplies,
        "battles": [_place_facts(place) for place in campaign.places],
    }
    return CheckReport(facts, lines, tuple(dict.fromkeys((*written.warnings, *_battle_warnings(written, loaded)))))


def _place_facts(place: Place) -> dict[str, object]:
    own = {key: getattr(place, key) for key in ("name", "first", "won", "lost", "points", "supplies")}
    mission = place.field.scenario.mission or None
    return own | {
        "side": place.side + 1,
        "mission": mission,
        "enemy": place.enemy.name,
        "enemy_points": place.enemy.points,
    }


def _place_lines(place: Place) -> Iterator[str]:
    ours = points_text(place.points) if place.points else tr("the whole roster")
    theirs = join_with_commas((tr_name(place.enemy.name), points_text(place.enemy.points)))
    heading = join_with_commas(
        (tr_name(place.name), tr_name(place.field.scenario.title), tr("a first battle") if place.first else "")
    )
    yield tr("{place}: {ours} against {theirs}", place=heading, ours=ours, theirs=theirs)
    won, lost = (join_alternatives(map(tr_name, names)) or tr("the end") for names in (place.won, place.lost))
    yield "  " + tr("a win leads to {won}, and a defeat to {lost}", won=won, lost=lost)


def _battle_warnings(written: CampaignFile, loaded: LoadedCampaign) -> Iterator[Problem]:
    """What may spoil each battle, if the starting roster fought it."""
    match = CampaignMatch(loaded.save)
    match.change_roster(quartermaster.with_warband(match.roster, match.campaign.fewest, 0))
    for battle, place in zip(written.battles, match.campaign.places, strict=True):
        map = loaded.maps[place.scenery].with_mission(battle.mission)
        whole = match.armies(place, [unit.id for unit in match.roster.units])
        yield from (*map.warnings, *unknown_placed_units(map, whole))
        if (map.drawn or map).field.scenario.triggers:
            yield from scenario_problems(map, whole)
        armies = match.armies(place, quartermaster.line_up(match.roster, place.points))
        if isinstance(misfit := set_up(Battle.muster(field_for(place.field, armies), armies)), Misfit):
            cause = tr("the starting roster's {unit} does not fit on the table", unit=misfit.unit.name)
            yield Problem.warning(written.map.path, battle.where, cause, tr("Lower points, or name a larger map."))


def campaign_save_report(path: Path) -> CheckReport:
    """Reads the save and each battle in it. Raises BadFile."""
    save = read_campaign_save(path)
    for index in range(len(save.battles)):
        save.past_battle(index, path)
    header, past = save.header, save.progress.past
    lines = [
        tr("{title}: a campaign's save", title=tr_name(header.title)),
        f"  {tr_name(header.army)}: {progress_text(header)}",
    ]
    lines += [
        f"  {number}. {tr_name(each.place)}: {outcome_label(each.outcome)}" for number, each in enumerate(past, 1)
    ]
    battles = [{"name": each.place, "outcome": each.outcome} for each in past]
    return CheckReport(to_builtins(header) | {"battles": battles, "supplies": save.progress.roster.supplies}, lines)
