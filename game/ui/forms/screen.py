"""The base class of the screens that have text fields, sliders or lists."""

from abc import abstractmethod

from pygame import Event

from game.files.catalog import Catalog
from game.ui.display import TextInputState
from game.ui.forms.form import Form
from game.ui.widgets.painter import Painter
from game.ui.window import Screen, Window


class FormScreen(Screen):
    """A screen whose `form` gets the first look at input. `catalog` lists the maps and armies that it can offer."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.form, self.catalog = Form(), Catalog(window.save_store.folder.parent)

    def intercept(self, event: Event) -> bool:
        return self.form.take(event, self.window.pointer)

    def typing(self) -> TextInputState:
        return self.form.typing()

    def draw(self, painter: Painter) -> None:
        self.form.begin()
        self.draw_form(painter)

    @abstractmethod
    def draw_form(self, painter: Painter) -> None: ...
