"""The army builder: units are recruited to a points limit, and saved as an ordinary army file."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from game.files.armies.army_list import ArmyList, ListedUnit
from game.files.armies.editing import recruiting
from game.files.armies.editing.army_draft import ArmyDraft
from game.files.armies.editing.writer import ArmyWriter
from game.files.armies.pictures import is_picture_path
from game.files.armies.reader import built_in_armies, load_army_source
from game.files.disk import display_path, exists, unused_path
from game.files.errors import BadFile
from game.i18n import tr, tr_context, tr_name, translatable, translatable_name
from game.model.profiles import Profile
from game.rules.dice import fresh_seed
from game.text.lists import join_with_commas
from game.text.quantities import points_text
from game.ui.art.models.sprites import portrait
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.forms.form import Scroll
from game.ui.forms.layout import page, panel
from game.ui.forms.screen import FormScreen
from game.ui.forms.text_field import TextField, is_command
from game.ui.menus.battle_setup import SetupScreen
from game.ui.menus.builder.fair_prices import FairPrices
from game.ui.menus.builder.painting import PaintingScreen, give_picture
from game.ui.menus.builder.profile_card import draw_profile
from game.ui.menus.builder.unit_editor import UnitEditor
from game.ui.menus.builder.unit_list import draw_unit_list
from game.ui.menus.pickers import ArmyPicker
from game.ui.menus.summaries import problem_text
from game.ui.widgets import keys
from game.ui.widgets.buttons import ESCAPE, Button, button_row, caption, columns
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import (
    BACKGROUND,
    BAD,
    BODY,
    DIM,
    PANEL,
    RAISED,
    SMALL,
    TITLE,
    mixed,
    wrapped,
)
from game.ui.window import Window

_STEPS = {pygame.KSCAN_UP: -1, pygame.KSCAN_DOWN: 1}
_SKIRMISH = translatable("A skirmish list may have units below their usual size.")
_PICK = translatable("Choose an army to start from")


def open_builder(window: Window) -> None:
    """Asks which army to start from, and then opens the builder on it."""
    window.push(ArmyPicker(window, tr(_PICK), 0, "", partial(open_army, window)))


def open_army(window: Window, name: str, instead: bool = False) -> None:
    """Opens the builder on an army, or warns that it cannot be read. With `instead`, it replaces the top screen."""
    try:
        screen = ArmyBuilderScreen(window, name)
    except BadFile as error:
        window.notices.warn(str(error), "army")
        return
    window.notices.withdraw("army")
    if screen.picture_warning:
        window.notices.warn(screen.picture_warning, "picture")
    if instead:
        window.pop()
    window.push(screen)


class ArmyBuilderScreen(FormScreen):
    """The screen on which an army is edited. `path` is the army's file in the player's own folder, once it has one."""

    def __init__(self, window: Window, name: str) -> None:
        """Raises BadFile."""
        super().__init__(window)
        source, built_in = load_army_source(name), name in built_in_armies()
        self._army_writer, self.draft = ArmyWriter(source, built_in), ArmyDraft(source)
        draft = self.draft
        if built_in:
            # Translators: the player's copy of an army.
            draft.rename_army(translatable_name("My {name}").format(name=source.army.name))
            draft.limit = max(50, -(-source.army.points // 50) * 50)
        self.path = source.files[0] if source.files[0].parent == self.catalog.army_folder else None
        self._saved = draft.listed, draft.limit
        self.picture_warning = problem_text(source.warnings[0]) if source.warnings else ""
        # The list before and after it was last filled, so that it can be filled another way.
        self._before_fill = draft.listed
        self._filled: ArmyList | None = None
        self._name = TextField("Army name", draft.army.name, draft.rename_army, tr("The army's name"))
        self._limit = TextField(
            "Limit", str(draft.limit or ""), self._set_limit, tr_context("no points limit", "None"), 6, digits=True
        )
        self._prices = FairPrices(draft.profiles)
        self._editor = UnitEditor(
            draft, self._prices, self.form, lambda: 5 if window.held.intersection(keys.SHIFTS) else 1
        )
        self._catalogue, self._list = Scroll(), Scroll()
        self._card_subject: tuple[ListedUnit | None, Profile | None] = None, None

    @property
    def changed(self) -> bool:
        return (self.draft.listed, self.draft.limit) != self._saved

    @property
    def _shown_profile(self) -> Profile:
        return self._card_subject[1] or self.draft.profiles[0]

    @property
    def _may_save(self) -> bool:
        return not self.draft.why_cannot_save and (self.changed or not self.path)

    def _set_limit(self, digits: str) -> None:
        self.draft.limit = int(digits or 0) or None

    def _fill(self) -> None:
        draft = self.draft
        if draft.listed is not self._filled:
            self._before_fill = draft.listed
        draft.show(self._before_fill)
        draft.fit_to_limit(fresh_seed())
        if draft.listed == self._before_fill:
            self.window.notices.tell(tr("Nothing more fits in a regular list of so many points."))
        else:
            self._filled = draft.listed

    def _ask_to_cut(self) -> None:
        detail = tr("Models or whole units will be taken out, and any points that are left will be spent.")
        answers = [(tr("Cut it"), lambda: self.draft.fit_to_limit(fresh_seed()))]
        self.window.push(ConfirmDialog(self.window, tr("Cut the list to its limit?"), detail, answers))

    def _fit_button(self) -> Button:
        draft = self.draft
        if draft.listed is self._filled and self._before_fill.points < (draft.limit or 0):
            return Button(
                "fit", tr("Fill another way"), self._fill, tip=tr("Takes back what was added, and tries again.")
            )
        if draft.over_limit_text:
            return Button("fit", tr("Cut to the limit"), self._ask_to_cut)
        if not draft.limit:
            return Button("fit", tr("Fill to the limit"), None, tip=tr("Set a points limit first."))
        tip = tr("Keeps what you have, and spends the rest on a regular list.")
        return Button(
            "fit", tr("Fill to the limit"), self._fill if draft.listed.points < draft.limit else None, tip=tip
        )

    def _save(self, then: Action = str) -> None:
        if over_limit_text := self.draft.over_limit_text:
            answers = [(tr("Save anyway"), partial(self._find_a_file, then))]
            self.window.push(ConfirmDialog(self.window, tr("Save it over its limit?"), over_limit_text, answers))
        else:
            self._find_a_file(then)

    def _find_a_file(self, then: Action) -> None:
        path = self.path or self.catalog.path_for(self.draft.army.name)
        if not exists(path):
            self._write(path, then)
            return
        other = unused_path(self.catalog.path_for(self.draft.army.name))
        answers = (
            (tr("Keep both"), partial(self._write, other, then)),
            (tr("Replace"), partial(self._write, path, then)),
        )
        detail = tr("It is in your folder already. To keep both, this army is saved as {file}.", file=other.name)
        self.window.push(ConfirmDialog(self.window, tr("Replace {file}?", file=path.name), detail, answers))

    def _write(self, path: Path, then: Action) -> None:
        try:
            self._army_writer.write(path, self.draft.listed, self.draft.limit)
        except BadFile as error:
            self.window.notices.warn(str(error), "army")
            return
        self.window.notices.withdraw("army")
        self.path, self._saved = path, (self.draft.listed, self.draft.limit)
        then()

    def _leave(self, then: Action) -> None:
        """Calls `then`, but first asks about any changes that are not saved."""
        if not self.changed:
            then()
            return
        answers = [(tr("Discard"), then)]
        if not self.draft.why_cannot_save:
            answers.append((tr("Save first"), partial(self._save, then)))
        detail = tr("The army has changes that are not saved.")
        self.window.push(ConfirmDialog(self.window, tr("Leave this army?"), detail, answers))

    def _pick_another(self) -> None:
        self.window.push(ArmyPicker(self.window, tr(_PICK), 0, str(self.path), self._open_instead))

    def _open_instead(self, name: str) -> None:
        self._leave(partial(open_army, self.window, name, instead=True))

    def _ask_to_clear(self) -> None:
        detail = tr("The list will be empty, to build from nothing.")
        self.window.push(
            ConfirmDialog(self.window, tr("Remove every unit?"), detail, [(tr("Remove them"), self.draft.clear)])
        )

    def _fight(self) -> None:
        if self._may_save:
            self._save(self._fight)
        else:
            self.window.push(SetupScreen(self.window, army=str(self.path)))

    def may_close(self) -> bool:
        if self.changed:
            self._leave(self.window.quit)
        return not self.changed

    def handle_dropped_file(self, path: str) -> bool:
        if Path(path).suffix.lower() == ".toml":
            self._open_instead(path)
        elif is_picture_path(Path(path).name):
            give_picture(self.window, self.draft, self._shown_profile, path)
        else:
            self._leave(partial(self.window.screens[0].handle_dropped_file, path))
        return True

    def intercept(self, event: Event) -> bool:
        if (
            event.type == pygame.KEYDOWN
            and event.scancode in keys.SAVE.scancodes
            and is_command(event)
            and self._may_save
        ):
            self.form.focus = None
            self._save()
            return True
        return super().intercept(event)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.scancode in _STEPS:
            self.draft.choose(self.draft.chosen + _STEPS[event.scancode])

    def draw_form(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        room, draft = page(painter), self.draft
        top, height, left = room.top + 56, room.height - 120, room.width * 27 // 100
        editor = Rect(room.right - 352, top, 352, height)
        card = Rect(room.left, editor.bottom - 132, room.width - 368, 132)
        catalogue = Rect(room.left, top, left, height - 148)
        units = Rect(catalogue.right + 16, top, card.width - left - 16, catalogue.height)
        self._draw_heading(painter, units, editor, room)
        if draft.unit is not self._card_subject[0]:
            self._card_subject = draft.unit, draft.unit.main_profile if draft.unit else None
            self._list.show(draft.chosen)
        pointed = self._draw_catalogue(painter, panel(painter, catalogue))
        draw_unit_list(painter, panel(painter, units), draft, self.form, self._list)
        inside = panel(painter, editor)
        if draft.unit:
            pointed = self._editor.draw(painter, inside, draft.unit) or pointed
        else:
            painter.text(tr("No unit is chosen."), *inside.center, BODY, DIM, "centre")
        # The card stays when the pointer leaves, so that its own tips can be reached.
        self._card_subject = draft.unit, pointed or self._card_subject[1]
        shown = draft.listed.with_figure(self._shown_profile)
        fair = self._prices.of(self._shown_profile)
        draw_profile(painter, panel(painter, card), shown, draft.listed.with_all_pictures, fair)
        self._draw_footer(painter, Rect(room.left, room.bottom - 48, room.width, 48))

    def _draw_heading(self, painter: Painter, units: Rect, editor: Rect, room: Rect) -> None:
        y = room.top + 20
        painter.text(tr("Army builder"), room.left, y, TITLE)
        taken = caption(painter, tr("Name"), units.left, y) + 12
        self.form.field(painter, Rect(units.left + taken, y - 16, units.width - 176 - taken, 32), self._name)
        paint = Button(
            "paint", tr("Colours and figures"), lambda: self.window.push(PaintingScreen(self.window, self.draft))
        )
        paint.draw(painter, Rect(units.right - 168, y - 16, 168, 32))
        caption(painter, tr("Points limit"), editor.left, y)
        self.form.field(painter, Rect(editor.left + 96, y - 16, 96, 32), self._limit)
        Button("open another", tr("Open another"), self._pick_another).draw(
            painter, Rect(editor.right - 144, y - 16, 144, 32)
        )

    def _draw_catalogue(self, painter: Painter, room: Rect) -> Profile | None:
        """Draws the profiles that can be recruited. Returns the one under the pointer."""
        draft, listed, pointed = self.draft, self.draft.listed, None
        taken = caption(painter, tr("Recruit"), room.left, room.top + 6)
        painter.text(tr("a new unit, or a model for the chosen one"), room.left + taken + 6, room.top + 6, SMALL, DIM)
        rows = Rect(room.left, room.top + 24, room.width, room.height - 8)
        for index, place in self.form.rows(painter, rows, self._catalogue, len(draft.profiles), 40):
            profile = draft.profiles[index]
            pointed = profile if painter.spot(place) else pointed
            if profile is pointed or (
                profile == self._card_subject[1] and not painter.pixels(rows).collidepoint(painter.pointer)
            ):
                painter.box(place.inflate(8, 2), mixed(PANEL, RAISED, 0.7))
            picture = portrait(listed.with_figure(profile), listed.with_all_pictures, 0, round(34 * painter.scale))
            painter.image(picture, place.left + 18, place.centery)
            painter.text(tr_name(profile.name), place.left + 44, place.top + 10, BODY, width=place.width - 156)
            price = join_with_commas([points_text(profile.points), self._prices.note(profile)])
            painter.text(price, place.left + 44, place.top + 27, SMALL, DIM, width=place.width - 156)
            entry, button = recruiting.new_unit(profile, listed.skirmish), Rect(place.right - 52, place.top + 4, 52, 28)
            full, cannot_join = draft.why_cannot_add(entry), draft.why_cannot_join(profile)
            new = Button(f"Recruit {profile.key}", tr("New"), None if full else partial(draft.add, entry), tip=full)
            join = Button(
                f"Join {profile.key}",
                tr_context("add a model to the chosen unit", "Join"),
                None if cannot_join else partial(draft.join, profile),
                tip=cannot_join,
            )
            new.draw(painter, button.move(-56, 0))
            join.draw(painter, button)
        return pointed

    def _draw_footer(self, painter: Painter, rect: Rect) -> None:
        draft, why_cannot_save = self.draft, self.draft.why_cannot_save
        buttons = [
            Button("back", tr("Back"), partial(self._leave, self.window.pop), ESCAPE),
            Button("empty the list", tr("Empty the list"), self._ask_to_clear if draft.unit else None),
            self._fit_button(),
            Button(
                "skirmish list", tr("Skirmish list"), draft.toggle_skirmish, None, draft.listed.skirmish, tr(_SKIRMISH)
            ),
        ]
        for button, place in zip(buttons, columns(rect.move_to(width=568), len(buttons)), strict=True):
            button.draw(painter, place)
        where = (
            tr("Saved as {path}", path=display_path(self.path))
            if self.path and not self.changed
            else tr("Not saved yet.")
        )
        wrong = why_cannot_save or self.draft.over_limit_text
        message = Rect(rect.left + 584, rect.top, rect.width - 952, rect.height)
        lines = min(3, len(wrapped(wrong or where, SMALL, painter.scale, message.width)))
        painter.paragraph(wrong or where, message.inflate(0, 16 * (lines - 3)), SMALL, BAD if wrong else DIM)
        actions = (
            Button(
                "save", tr_context("write to a file", "Save"), self._save if self._may_save else None, tip=keys.SAVE.cap
            ),
            Button("fight with it", tr("Fight with it"), None if why_cannot_save else self._fight, lit=True),
        )
        button_row(painter, Rect(rect.right - 352, rect.top, 352, 48), actions)
