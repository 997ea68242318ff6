"""What the battle screen and the replay screen share: the table and its camera."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from pygame import Surface

from game.geometry.shapes.points import Point
from game.ui.animation.queue import AnimationQueue
from game.ui.art.saved_map import AnyMap
from game.ui.panels.layout import BattleLayout
from game.ui.table.canvas import TableCanvas
from game.ui.table.units.shapes import on_the_move
from game.ui.table.view import TableView
from game.ui.widgets.painter import Painter
from game.ui.window import Screen, Window


class TableScreen(Screen):
    """A screen that shows a battle on its table."""

    holds_large_pictures = True

    def __init__(self, window: Window, map: AnyMap) -> None:
        super().__init__(window)
        self.table = TableView(map)
        self.ambience = f"ambience-{map.field.landscape}"
        self._last_input: object = None

    def middle(self, painter: Painter) -> int:
        return self._layout(painter).table.centerx

    def unfinished(self) -> bool:
        return self.table.rough

    def _layout(self, painter: Painter) -> BattleLayout:
        return BattleLayout(painter.area)

    def _update_table(self, seconds: float, queue: AnimationQueue) -> None:
        """Applies the settings for motion, and moves the weather on."""
        settings, seen = self.window.settings, (self.window.pointer, self.window.presses, self.table.camera.zoom)
        queue.reduced_motion = self.table.camera.reduced_motion = settings.reduced_motion
        busy, self._last_input = queue.in_motion or seen != self._last_input, seen
        self.table.weather.update(seconds, settings.weather and not settings.reduced_motion, busy)

    def _show_messages(self, queue: AnimationQueue) -> None:
        if messages := queue.take_messages():
            self.window.notices.add(messages)

    def _frame_table(self, painter: Painter) -> None:
        """Tells the camera where on the window the table is shown."""
        self.table.camera.frame(painter.pixels(self._layout(painter).table), painter.scale)

    @contextmanager
    def _drawing_table(self, painter: Painter, queue: AnimationQueue) -> Iterator[None]:
        """Keeps drawing within the table's part of the window, and finishes with the animation that is playing."""
        self._frame_table(painter)
        painter.surface.set_clip(self.table.camera.view)
        yield
        queue.draw(self.table.canvas)
        painter.surface.set_clip(None)


def draw_battle(
    surface: Surface,
    table: TableView,
    queue: AnimationQueue,
    *,
    under_models: Callable[[TableCanvas], object] = lambda _: None,
    over_models: Callable[[TableCanvas], object] = lambda _: None,
    ready: Collection[int] | None = None,
    keep_clear: tuple[Point, ...] = (),
) -> None:
    """Draws the ground, the models and the units' labels, as far as the queue has played the battle.

    The labels mark the units that are `ready` to act, and stay off moving models and the points in `keep_clear`.
    """
    battle, poses = queue.battle, queue.poses()
    table.draw_ground(surface, battle, queue.fallen, queue.scars, poses)
    under_models(table.canvas)
    table.draw_models(battle, poses, queue.turrets())
    over_models(table.canvas)
    table.weather.draw(surface, battle)
    moving = on_the_move(battle, poses)
    passing = (at for (unit, _), (at, _) in poses.items() if unit in moving)
    table.unit_labels.draw(surface, battle, ready, moving, (*keep_clear, *passing), lag=1 if queue.in_motion else 0)
