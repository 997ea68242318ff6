"""The list of challenges, which shows those that have been won and the best chance in each."""

from functools import partial

from pygame import Rect

from game.files.exercises.challenges import challenges
from game.files.settings import Settings
from game.i18n import tr
from game.text.quantities import percent
from game.ui.art.icons import icon
from game.ui.challenges.screen import ChallengeScreen
from game.ui.forms.layout import page
from game.ui.tutorial.position_art import picture_of
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BODY,
    BORDER,
    DIM,
    GOOD,
    HEADING,
    PANEL,
    RAISED,
    SMALL,
    STRONG,
    TITLE,
)
from game.ui.window import Screen

_ACROSS = 4


def still_to_win(settings: Settings) -> list[str]:
    return [key for key in challenges() if key not in settings.challenges_won]


class ChallengeListScreen(Screen):
    """A card for each challenge. They may be played in any order."""

    def _open(self, key: str) -> None:
        del self.window.screens[self.window.screens.index(self) + 1 :]
        self.window.push(ChallengeScreen(self.window, key, partial(self._after, key)))

    def _after(self, key: str) -> Button:
        """The button that leads on from a challenge: to the next, or after the last to one that is still to win."""
        keys = list(challenges())
        others = keys[keys.index(key) + 1 :] or [each for each in still_to_win(self.window.settings) if each != key]
        if others:
            return Button("next challenge", tr("Next challenge"), partial(self._open, others[0]))
        return Button("main menu", tr("Main menu"), self.window.return_to_main_menu)

    def draw(self, painter: Painter) -> None:
        painter.fill(painter.area, BACKGROUND)
        room, keys, left = page(painter), list(challenges()), still_to_win(self.window.settings)
        taken = painter.text(tr("Challenges"), room.left, room.top + 16, TITLE)
        about = tr("One turn each. You are judged on the chance that your orders have, and never on your dice.")
        painter.text(about, room.left + taken + 24, room.top + 21, BODY, DIM)
        pitch = (room.height - 88) // -(-len(keys) // _ACROSS)
        for index, key in enumerate(keys):
            row = Rect(room.left, room.top + 48 + pitch * (index // _ACROSS), room.width, pitch - 16)
            self._draw_challenge(painter, columns(row, _ACROSS, 16)[index % _ACROSS], index + 1, key, key in left[:1])
        foot = Rect(room.left, room.bottom - 40, 144, 40)
        Button("back", tr("Back"), self.window.pop, ESCAPE).draw(painter, foot)
        won = tr("{won} of {total} won", won=len(keys) - len(left), total=len(keys))
        painter.text(won, room.centerx, foot.centery, STRONG, DIM if left else GOOD, "centre")
        if left:
            label = tr("Start challenge {number}", number=keys.index(left[0]) + 1)
            start = Button("start challenge", label, partial(self._open, left[0]), ENTER, lit=True)
            start.draw(painter, foot.move_to(width=280, right=room.right))

    def _draw_challenge(self, painter: Painter, rect: Rect, number: int, key: str, is_next: bool) -> None:
        challenge, settings = challenges()[key], self.window.settings
        over = painter.spot(rect, f"Challenge {number}", partial(self._open, key))
        painter.box(rect, RAISED if over else PANEL, ACCENT if over or is_next else BORDER, 8)
        room = rect.inflate(-24, 0)
        painter.text(f"{number}. {challenge.title}", room.left, rect.top + 22, HEADING, width=room.width)
        frame = Rect(rect.left + 8, rect.top + 42, rect.width - 16, rect.height - 128)
        painter.image(picture_of(challenge, painter.pixels(frame).size), *frame.center)
        painter.paragraph(challenge.about, Rect(room.left, frame.bottom + 8, room.width, 40), BODY, DIM)
        y, needed = rect.bottom - 20, percent(challenge.needed / 100)
        if (best := settings.challenge_chances.get(key)) is None:
            painter.text(tr("Needs {needed}", needed=needed), room.left, y, SMALL, DIM)
        else:
            painter.text(
                tr("Needs {needed}. Your best: {best}", needed=needed, best=percent(best / 100)), room.left, y, SMALL
            )
        if key in settings.challenges_won:
            taken = painter.text(tr("Won"), room.right, y, STRONG, GOOD, "right")
            painter.image(icon("done", round(16 * painter.scale), GOOD), room.right - taken - 12, y)
