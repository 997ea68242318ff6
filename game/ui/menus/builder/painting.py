"""The screen on which an army gets its colours, and its profiles the player's own pictures."""

from contextlib import suppress
from functools import partial
from os.path import expanduser
from pathlib import Path

from pygame import Rect

from game.files.armies.editing.army_draft import ArmyDraft
from game.files.armies.pictures import is_picture_path, left_out_text, read_picture
from game.files.armies.schema import PAINTED_PARTS, colour
from game.files.errors import BadValue, printable
from game.i18n import tr, tr_name, translatable_context
from game.model.profiles import Profile
from game.ui.art.models.sprites import portrait
from game.ui.art.palettes import colour_of, palette_of
from game.ui.forms.form import Scroll
from game.ui.forms.layout import dialog
from game.ui.forms.screen import FormScreen
from game.ui.forms.text_field import TextField
from game.ui.graphics.pixels import hex_of
from game.ui.widgets.buttons import ESCAPE, Button, caption, columns, selection_box
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BODY, BORDER, DIM, SMALL, STRONG, TEXT, TITLE
from game.ui.window import Window

_PART_LABELS = {
    "cloth": translatable_context("a part of a figure", "Cloth"),
    "plate": translatable_context("a part of a figure", "Plate"),
    "trim": translatable_context("a part of a figure", "Trim"),
    "fur": translatable_context("a part of a figure", "Fur and leather"),
    "skin": translatable_context("a part of a figure", "Skin"),
}
_PAINTS = (
    *("#be303e", "#d9682e", "#f0c448", "#68a446", "#2f7d6b", "#58b4d0", "#3a5ab4", "#7d4bb0", "#d878a8"),
    *("#f4eede", "#a8acb0", "#3c4048", "#e8ba98", "#b07c50", "#5c3c28"),
)
_ACROSS = 6


def give_picture(window: Window, draft: ArmyDraft, profile: Profile, file: str) -> None:
    """Makes a file the figure of a profile, and tells the player how that went."""
    try:
        picture, left_out = read_picture(Path(file))
        draft.set_figure(profile, picture)
    except BadValue as error:
        text = tr("The picture cannot be used: {cause}. {cure}", cause=error.cause, cure=error.cure)
        window.notices.warn(printable(text), "picture")
        return
    window.notices.withdraw("picture")
    if left_out:
        text = tr("The picture is used, but {cause}.", cause=left_out_text(Path(file), left_out))
        window.notices.warn(printable(text), "picture")
    else:
        window.notices.tell(tr("{profile} is now drawn with your picture.", profile=tr_name(profile.name)))


class PaintingScreen(FormScreen):
    def __init__(self, window: Window, draft: ArmyDraft) -> None:
        super().__init__(window)
        self._draft, self._scroll = draft, Scroll()
        self._profile = draft.unit.main_profile if draft.unit else draft.profiles[0]
        self._codes = {
            part: TextField(f"Colour {part}", changed=partial(self._type_colour, part), longest=7)
            for part in PAINTED_PARTS
        }
        self._path = TextField("Picture", hint=tr("Or type the path of a picture"), longest=1024)
        self._pointed: Profile | None = None

    def _type_colour(self, part: str, typed: str) -> None:
        # What is half typed is no colour yet.
        with suppress(BadValue):
            self._draft.paint(part, colour(typed) if typed else None)

    def _choose(self, profile: Profile) -> None:
        self._profile = profile

    def _use_typed_path(self) -> None:
        # A path that is copied on Windows comes in quotes.
        typed = self._path.text.strip().strip("\"'")
        give_picture(self.window, self._draft, self._profile, str(self.catalog.army_folder / expanduser(typed)))  # noqa: PTH111

    def handle_dropped_file(self, path: str) -> bool:
        if not is_picture_path(Path(path).name):
            self.window.pop()
            return self.window.screens[-1].handle_dropped_file(path)
        self._choose(self._pointed or self._profile)
        give_picture(self.window, self._draft, self._profile, path)
        return True

    def may_close(self) -> bool:
        self.window.pop()
        return self.window.screens[-1].may_close()

    def draw_form(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        room = dialog(painter, 1168, 616)
        painter.text(tr("Colours and figures"), room.left, room.top + 16, TITLE)
        colours = Rect(room.left, room.top + 56, 416, room.height - 112)
        caption(painter, tr("The army's colours"), colours.left, colours.top + 6)
        for row, part in enumerate(PAINTED_PARTS):
            self._draw_colour(painter, Rect(colours.left, colours.top + 24 + 88 * row, colours.width, 68), part)
        self._draw_figures(painter, Rect(colours.right + 40, colours.top, room.width - 456, colours.height))
        done = Button("done", tr("Done"), self.window.pop, ESCAPE, lit=True)
        done.draw(painter, Rect(room.right - 144, room.bottom - 40, 144, 40))

    def _draw_colour(self, painter: Painter, rect: Rect, part: str) -> None:
        draft, code = self._draft, self._codes[part]
        paint = getattr(palette_of(draft.army), part)
        painter.box(Rect(rect.topleft, (32, 32)), paint, BORDER)
        painter.text(tr(_PART_LABELS[part]), rect.left + 44, rect.top + 16, STRONG)
        if self.form.focus is not code:
            code.show(hex_of(paint))
        tip = tr("Type any colour as six hexadecimal digits.")
        self.form.field(painter, Rect(rect.right - 184, rect.top, 96, 32), code, tip)
        reset = partial(draft.paint, part, None) if part in dict(draft.listed.colours) else None
        Button(f"Usual {part}", tr("Usual"), reset).draw(painter, Rect(rect.right - 80, rect.top, 80, 32))
        row = Rect(rect.left, rect.top + 40, rect.width, 24)
        for offered, place in zip(_PAINTS, columns(row, len(_PAINTS), 4), strict=True):
            over = painter.spot(place, f"Paint {part} {offered}", partial(draft.paint, part, offered))
            if over or colour_of(offered) == paint:
                painter.box(place.inflate(4, 4), TEXT if over else ACCENT, radius=6)
            painter.box(place, colour_of(offered), BORDER)

    def _draw_figures(self, painter: Painter, room: Rect) -> None:
        draft, self._pointed = self._draft, None
        caption(painter, tr("Figures"), room.left, room.top + 6)
        grid, rows = Rect(room.left, room.top + 24, room.width, room.height - 96), -(-len(draft.profiles) // _ACROSS)
        pitch = grid.height // min(max(rows, 3), 4)
        for row, line in self.form.rows(painter, grid, self._scroll, rows, pitch):
            for profile, place in zip(draft.profiles[row * _ACROSS :], columns(line, _ACROSS, 4), strict=False):
                self._draw_figure(painter, place, profile)
        hint = tr(
            "For your own {profile}, drop an SVG or a PNG here: seen from above, facing up.",
            profile=tr_name(self._profile.name),
        )
        painter.text(hint, room.left, room.bottom - 56, BODY, DIM, width=room.width)
        line = Rect(room.left, room.bottom - 36, room.width - 232, 32)
        self.form.field(painter, line, self._path)
        use = Button("use picture", tr("Use it"), self._use_typed_path if self._path.text.strip() else None)
        use.draw(painter, Rect(line.right + 8, line.top, 88, 32))
        reset = (
            partial(draft.set_figure, self._profile, None) if self._profile.key in dict(draft.listed.figures) else None
        )
        Button("usual figure", tr("Usual figure"), reset).draw(painter, Rect(room.right - 128, line.top, 128, 32))

    def _draw_figure(self, painter: Painter, rect: Rect, profile: Profile) -> None:
        listed = self._draft.listed
        over = painter.spot(rect, f"Figure {profile.key}", partial(self._choose, profile))
        self._pointed = profile if over else self._pointed
        selection_box(painter, rect, profile == self._profile, over)
        pixels = round((rect.height - 26) * painter.scale)
        painter.image(
            portrait(listed.with_figure(profile), listed.with_all_pictures, 0, pixels), rect.centerx, rect.centery - 8
        )
        painter.text(tr_name(profile.name), rect.centerx, rect.bottom - 12, SMALL, TEXT, "centre", rect.width - 8)
