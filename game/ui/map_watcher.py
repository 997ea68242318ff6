"""`play --watch`: the battle starts again whenever its map is saved."""

import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from game.files.disk import file_stamp
from game.files.errors import BadFile
from game.files.maps.loader import Map
from game.i18n import tr
from game.rules.engine import Engine, Refused
from game.ui.background_tasks import in_background
from game.ui.battle.screen import BattleScreen
from game.ui.battle.start import warn_of_missing_units
from game.ui.match_setup import BattleSetup
from game.ui.table.ground.ground_tiles import coarse_picture
from game.ui.window import Window

_POLL_SECONDS = 0.05


class MapWatcher:
    """Watches a map's files for as long as a battle on it is open. `load` reads the map and the armies afresh."""

    def __init__(self, window: Window, setup: BattleSetup, load: Callable[[], BattleSetup]) -> None:
        self._window, self._load, self._map = window, load, setup.map
        self._seen = _stamps(_sources(setup))
        self._stopped = threading.Event()
        threading.Thread(target=self._poll, name="watcher", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _poll(self) -> None:
        last = self._seen
        while not self._stopped.wait(_POLL_SECONDS):
            now = _stamps(self._seen)
            # Two looks must agree, so that a file that is still being written is left alone.
            if now != self._seen and now == last:
                loading = in_background(self._prepare)
                error = loading.exception()
                named = [Path(problem.file) for problem in error.problems] if isinstance(error, BadFile) else []
                files = [*now, *named] if error else _sources(loading.result()[0])
                self._seen = {path: now.get(path, stamp) for path, stamp in _stamps(files).items()}
                self._window.call_soon(partial(self._show, loading))
            last = now

    def _prepare(self) -> tuple[BattleSetup, Engine]:
        setup = self._load()
        engine = setup.start()
        coarse_picture(setup.map)
        return setup, engine

    def _show(self, loading: Future[tuple[BattleSetup, Engine]]) -> None:
        window = self._window
        battles = (screen for screen in window.screens if isinstance(screen, BattleScreen))
        if not (old := next((screen for screen in battles if screen.match.setup.map is self._map), None)):
            self.stop()
            return
        try:
            setup, engine = loading.result()
        except (BadFile, Refused) as error:
            print(error, file=sys.stderr)
            window.notices.warn("\n".join([str(error), tr("The last good map is still up.")]), "the map")
            return
        # An evening of editing should not leave an autosave for each press of Save.
        new = BattleScreen(window, setup, engine, None if old.match.engine.battle.round else old.match.autosaver.slot)
        new.table.camera.take_view(old.table.camera)
        self._map = setup.map
        window.return_to_main_menu()
        window.push(new)
        window.notices.tell(tr("The map is reloaded."))
        if isinstance(setup.map, Map) and setup.map.warnings:
            window.notices.warn("\n".join(map(str, setup.map.warnings)), "the map")
        warn_of_missing_units(window, setup)


def _sources(setup: BattleSetup) -> tuple[Path, ...]:
    return (setup.map.path, *setup.map.sources) if isinstance(setup.map, Map) else ()


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    return {path: file_stamp(path) for path in paths}
