"""In each language, the text of every screen fits its place at 1280 × 720."""

import random

import pytest

from game.files.languages import languages, use_language
from game.rules import dice
from game.ui.settings import game_page
from tests.conftest import FULL
from tests.ui.clipping import ClippingWatcher
from tests.ui.random_input import InputFuzzer

pytestmark = pytest.mark.usefixtures("cheap")


@pytest.fixture(params=languages() if FULL else ["ru"])
def watcher(request, monkeypatch):
    """The sample takes Russian, whose words are the longest."""
    use_language(request.param)
    monkeypatch.setattr(game_page, "use_language", lambda code: None)
    return ClippingWatcher(monkeypatch)


class Reader(InputFuzzer):
    """A monkey that types nothing, drops nothing and leaves the window's size alone."""

    def _type(self):
        pass

    _drop = _resize = _type


def test_every_screen(watcher, driver, monkeypatch):
    monkeypatch.setattr(dice.random, "randrange", random.Random(0).randrange)
    Reader(driver, 0).tour(30 if FULL else 0)
    assert not watcher.faults, "\n".join(watcher.report())
