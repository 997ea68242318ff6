"""Where the saves of campaigns are kept, and the writing of one on the thread that writes all saves."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from game.campaign.files.save_file import CampaignHeader, CampaignSave, CampaignWriter, read_campaign_header
from game.files.disk import file_stamp, make_folder, remove_stale_temp_files
from game.files.errors import BadFile
from game.files.saves.save_folder import new_save_path, saves_in, timestamped_name
from game.files.saves.save_store import SaveStore


def campaign_folder(store: SaveStore) -> Path:
    return store.folder / "campaigns"


def saved_campaigns(store: SaveStore) -> Iterator[tuple[Path, CampaignHeader]]:
    """Each save that can be read, newest first."""
    for path in saves_in(campaign_folder(store)):
        with suppress(BadFile):
            yield path, read_campaign_header(path)


class CampaignSlot:
    """Where one campaign is kept: in the file that it was `opened` from if that is the game's own, or in a new one."""

    def __init__(self, store: SaveStore, opened: Path | None = None) -> None:
        self._store, self._folder = store, campaign_folder(store)
        own = opened if opened and opened.resolve().parent == self._folder.resolve() else None
        self._writer = CampaignWriter(own) if own else None
        self._stamp = file_stamp(own) if own else None
        self.waiting: Future[Path] | None = None

    @property
    def path(self) -> Path | None:
        return self._writer.path if self._writer else None

    @property
    def safe(self) -> bool:
        """Whether leaving now would lose nothing. It waits for the disk."""
        return not (self.waiting and self.waiting.exception())

    def write(self, save: CampaignSave) -> Future[Path]:
        """Queues a write, in place of any that has not begun. The future may hold a BadFile."""
        if self.waiting:
            self.waiting.cancel()
        self.waiting = self._store.queue(lambda: self._write(save))
        return self.waiting

    def _write(self, save: CampaignSave) -> Path:
        make_folder(self._folder)
        remove_stale_temp_files(self._folder)
        # Another window may have gone on with the same campaign.
        if not self._writer or file_stamp(self._writer.path) != self._stamp:
            self._writer = CampaignWriter(new_save_path(self._folder, timestamped_name("campaign")))
        try:
            self._writer.write(save)
        finally:
            self._stamp = file_stamp(self._writer.path)
        return self._writer.path
