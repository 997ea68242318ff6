"""A campaign's save: one ZIP file that needs no map or army beside it, and holds each battle for replaying."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from game.campaign.files.save_checks import check_campaign
from game.campaign.progress import CampaignProgress, Stage
from game.campaign.road import Campaign
from game.files.disk import file_stamp
from game.files.errors import BadFile
from game.files.saves.migrations import VERSION
from game.files.saves.save_file import (
    HEADER,
    RECORD,
    RecordJournal,
    Save,
    SaveHeader,
    check_format,
    decoded,
    format_of,
    is_save,
    read_record,
    record_json,
)
from game.files.saves.zip_archive import MAX_MEMBERS, add_to_archive, read_archive, write_archive
from game.model.record import Record
from game.players.registry import HUMAN

FORMAT = "steadfast campaign"
# The art of the campaign's own map. That of a battle's map goes by its place's number for it.
OVERVIEW = -1
MAX_SCENERY_BYTES = 44 * 2**20
_CAMPAIGN, _PROGRESS, _BATTLE, _SCENERY = "campaign.json", "progress.json", "battle-{}.json", "scenery-{}.png"
# The file is written afresh once so much has been added to it.
_GROWTH_BYTES = 8 * 2**20


class CampaignHeader(Struct, frozen=True, kw_only=True):
    """What is needed to list a save. `battles` has the format that each past battle is in, or None if it has none."""

    format: str = FORMAT
    version: int = VERSION
    title: str
    army: str
    stage: Stage
    won: int
    battles: tuple[int | None, ...]


class StoredBattle(Struct, frozen=True):
    """A finished battle, which is not read until it is replayed."""

    version: int
    json: bytes

    @classmethod
    def of(cls, record: Record) -> "StoredBattle":
        return cls(VERSION, msgspec.json.encode(record))


class CampaignSave(Struct, frozen=True, kw_only=True):
    """All that a save holds. `record` is the battle under way, and `battles` has an item for each past one."""

    campaign: Campaign
    progress: CampaignProgress
    record: Record | None = None
    battles: tuple[StoredBattle | None, ...] = ()
    scenery: Mapping[int, bytes] = {}

    @property
    def header(self) -> CampaignHeader:
        progress = self.progress
        return CampaignHeader(
            title=self.campaign.title,
            army=progress.roster.faction.army.name,
            stage=progress.stage,
            won=progress.wins,
            battles=tuple(battle.version if battle else None for battle in self.battles),
        )

    def players(self, place: str) -> tuple[str, str]:
        return (self.progress.level, HUMAN) if self.campaign.place(place).side else (HUMAN, self.progress.level)

    def past_battle(self, index: int, path: Path) -> Save | None:
        """A finished battle as a save of its own, or None if it was given up unfought. Raises BadFile."""
        if not (stored := self.battles[index]):
            return None
        place, record = self.progress.past[index].place, read_record(path, {RECORD: stored.json}, stored.version)
        scenery = self.scenery.get(self.campaign.place(place).scenery)
        return Save(SaveHeader.of(record.battle(), self.players(place)), record, scenery)


def is_campaign_save(path: str | Path) -> bool:
    with suppress(BadFile):
        return is_save(path) and format_of(Path(path)) == FORMAT
    return False


class CampaignWriter:
    """A file that follows a campaign. An order or a choice is added to its end, and a new battle rewrites it whole."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: CampaignSave | None = None
        self._journal: RecordJournal | None = None
        self._members = self._size = 0

    def write(self, save: CampaignSave) -> None:
        """Raises BadFile, and then the file holds what it did."""
        written, self._written = self._written, None
        if not written or _battle_number(written) != _battle_number(save) or self._full():
            self._write_whole(save)
        else:
            changed = _progress_members(save) if save.progress is not written.progress else {}
            if self._journal and save.record:
                self._journal.add(save.record, changed)
            else:
                add_to_archive(self.path, changed)
        self._written = save

    def _full(self) -> bool:
        stamp, members = file_stamp(self.path), self._members + (self._journal.members if self._journal else 0)
        return not stamp or stamp[1] > self._size + _GROWTH_BYTES or members > MAX_MEMBERS

    def _write_whole(self, save: CampaignSave) -> None:
        members = _progress_members(save) | {_CAMPAIGN: msgspec.json.encode(save.campaign)}
        members |= {_BATTLE.format(number): battle.json for number, battle in enumerate(save.battles, 1) if battle}
        members |= {_SCENERY.format(number): png for number, png in save.scenery.items()}
        members |= {RECORD: record_json(self.path, save.record)} if save.record else {}
        write_archive(self.path, members)
        self._journal = RecordJournal(self.path, save.record) if save.record else None
        self._members, self._size = len(members), self.path.stat().st_size


def _battle_number(save: CampaignSave) -> tuple[int, bool]:
    return len(save.battles), save.record is not None


def _progress_members(save: CampaignSave) -> dict[str, bytes]:
    return {HEADER: msgspec.json.encode(save.header), _PROGRESS: msgspec.json.encode(save.progress)}


def read_campaign_header(path: Path) -> CampaignHeader:
    """Raises BadFile."""
    return _header(path, read_archive(path, lambda name: name == HEADER))


def read_campaign_save(path: Path) -> CampaignSave:
    """Raises BadFile."""
    members = read_archive(path, lambda name: name.endswith((".json", ".png")))
    header = _header(path, members)
    campaign, progress = (
        decoded(path, members, _CAMPAIGN, Campaign),
        decoded(path, members, _PROGRESS, CampaignProgress),
    )
    record = read_record(path, members, header.version) if progress.engagement else None
    stored = ((version, members.get(_BATTLE.format(number))) for number, version in enumerate(header.battles, 1))
    battles = tuple(StoredBattle(version, json) if version and json else None for version, json in stored)
    check_campaign(path, campaign, progress, record, len(battles))
    numbers = {OVERVIEW, *(place.scenery for place in campaign.places)}
    scenery = {number: png for number in numbers if (png := members.get(_SCENERY.format(number)))}
    return CampaignSave(campaign=campaign, progress=progress, record=record, battles=battles, scenery=scenery)


def _header(path: Path, members: Mapping[str, bytes]) -> CampaignHeader:
    check_format(path, members, FORMAT)
    return decoded(path, members, HEADER, CampaignHeader)
