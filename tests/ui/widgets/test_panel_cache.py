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


def test_a_change_may_show_a_few_frames_late_but_no_later():
    painter, cache = Painter(Surface((20, 20)), 1.0), PanelCache()
    frames = [(1, 2), (2, 2), (2, 2), (2, 2), (3, 2), (3, 0)]
    shown = [cache.draw(painter, Rect(0, 0, 9, 9), state, lambda state=state: state, lag) for state, lag in frames]
    assert shown == [1, 1, 1, 2, 2, 3]
