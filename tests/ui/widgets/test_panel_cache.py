import gettext

from pygame import Rect, Surface

from game import i18n
from game.ui.widgets.painter import Painter
from game.ui.widgets.panel_cache import PanelCache


def test_a_panel_is_painted_again_only_when_its_state_or_the_language_changes(monkeypatch):
    cache, painted = PanelCache(), []

    def draw(state):
        cache.draw(Painter(Surface((20, 20)), 1.0), Rect(0, 0, 10, 10), state, lambda: painted.append(state))

    for state in "aabb":
        draw(state)
    monkeypatch.setattr(i18n, "_catalog", gettext.NullTranslations())
    draw("b")
    assert painted == ["a", "b", "b"]
