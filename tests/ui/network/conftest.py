import random

import pytest

from tests.ui.network.friends import Friends
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def friends(cheap, driver, tmp_path, monkeypatch):
    """Two windows with a data folder each, at the main menu. The server's dice and the computer's choices repeat."""
    monkeypatch.setattr("random.SystemRandom", lambda: random.Random(1))
    monkeypatch.setattr("game.net.client.remote_match.fresh_seed", lambda: 1)
    clipboard = [""]
    monkeypatch.setattr("pygame.scrap.put_text", clipboard.append)
    monkeypatch.setattr("pygame.scrap.get_text", lambda: clipboard[-1])
    guest = WindowDriver(tmp_path / "guest")
    yield Friends(driver, guest, clipboard)
    guest.close()
