"""Checks that a save holds a possible campaign, which catches a file that was edited."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.campaign.fielding import chosen_units, unit_entry
from game.campaign.progress import CampaignProgress, Stage
from game.campaign.road import Campaign
from game.campaign.roster import Career, Roster
from game.files.armies.wargear import equipped
from game.files.errors import BadFile
from game.files.saves.save_checks import is_valid_set_up
from game.i18n import tr
from game.model.battlefield import Battlefield
from game.model.profiles import UnitEntry
from game.model.record import Record
from game.model.units import ARMS, LEGS
from game.players.registry import COMPUTERS


def check_campaign(
    path: Path, campaign: Campaign, progress: CampaignProgress, record: Record | None, battles: int
) -> None:
    """Raises BadFile."""
    place = tr("the road")
    # What does not fit can go wrong in any way at all.
    with suppress(Exception):
        if _valid_road(campaign, progress) and battles == len(progress.past):
            place = tr("the roster")
            if _valid_roster(progress.roster, campaign.map) and _valid_battle(campaign, progress, record):
                return
    cause = tr("the save has been altered, and no longer adds up to a campaign")
    raise BadFile.at(path, place, cause, tr("Open an earlier one."))


def _valid_road(campaign: Campaign, progress: CampaignProgress) -> bool:
    names = {place.name for place in campaign.places}
    named = {*progress.open, *(battle.place for battle in progress.past)}
    named |= {name for place in campaign.places for name in (*place.won, *place.lost)}
    stage = progress.stage
    staged = bool(progress.past) if stage is Stage.AFTERMATH else bool(progress.open) != (stage is Stage.ENDED)
    tables = all(is_valid_set_up(place.field, [place.enemy]) for place in campaign.places)
    # Anyone may have written a save, so it names no bot.
    return named <= names and staged and tables and progress.level in COMPUTERS


def _valid_roster(roster: Roster, field: Battlefield) -> bool:
    faction, soldiers = roster.faction, roster.soldiers
    ids = [*(unit.id for unit in roster.units), *(soldier.id for soldier in soldiers)]
    numbered = len(set(ids)) == len(ids) and all(id < roster.next_id for id in ids)
    limbs = all({*soldier.lost, *soldier.artificial} <= {*LEGS, *ARMS} for soldier in soldiers)
    careers: list[Career] = [veteran.career for veteran in roster.veterans()]
    options = (*faction.options, *(gain for career in careers for gain in career.offer))
    # Whatever is on offer must be something that a model could have.
    models = [*faction.profiles, *(equipped(faction.profiles[0], (replace(each, replaces=None),)) for each in options)]
    entries = [UnitEntry(key="", name="", models=(model,)) for model in models]
    entries += [unit_entry(unit, (*unit.soldiers, *unit.vacancies)) for unit in roster.units]
    armies = [faction.army, *(replace(faction.army, units=(entry,)) for entry in entries)]
    return numbered and limbs and all(unit.soldiers for unit in roster.units) and is_valid_set_up(field, armies)


def _valid_battle(campaign: Campaign, progress: CampaignProgress, record: Record | None) -> bool:
    """The battle under way must have a model for each soldier that was chosen, or it could not be settled."""
    if not (record and progress.engagement):
        return progress.stage is not Stage.BATTLE
    fought = next(record.battles()).army(campaign.place(progress.engagement.place).side)
    chosen = chosen_units(progress.roster, progress.engagement.units)
    return progress.stage is Stage.BATTLE and [len(each.models) for each in fought] == [
        len(each.fit) for each in chosen
    ]
