"""The typeface: Noto Sans, which comes with pygame_gui as one font for each script."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import pygame

from game.ui.graphics.pixels import Colour
from game.ui.graphics.script_runs import Script, ScriptRun, runs_of

_FILES = {
    Script.LATIN: "NotoSans-{}.ttf",
    Script.ARABIC: "NotoSansArabic-{}.ttf",
    Script.HEBREW: "NotoSansHebrew-{}.ttf",
    Script.GEORGIAN: "NotoSansGeorgian-{}.ttf",
    Script.CHINESE: "NotoSansSC-{}.otf",
    Script.JAPANESE: "NotoSansJP-{}.otf",
    Script.KOREAN: "NotoSansKR-{}.ttf",
}


def font_file(bold: bool, script: Script = Script.LATIN, italic: bool = False) -> Path:
    """The path of a font. It is found without importing pygame_gui, which would slow the start.

    Only Latin has italics.
    """
    library = find_spec("pygame_gui")
    assert library and library.origin
    style = ("Bold" if bold else "") + ("Italic" if italic else "")
    return Path(library.origin).parent / "data" / _FILES[script].format(style or "Regular")


class Typeface:
    """Measures and draws one line in any mix of scripts. Each font is opened when it is first needed."""

    def __init__(self, pixels: int, bold: bool, italic: bool = False) -> None:
        self._pixels, self._bold = pixels, bold
        self._latin = pygame.Font(font_file(bold, italic=italic), pixels)
        self._fonts = {Script.LATIN: self._latin}

    def _font(self, script: Script) -> pygame.Font:
        if script not in self._fonts:
            self._fonts[script] = font = pygame.Font(font_file(self._bold, script), self._pixels)
            font.set_script(script.value)
            font.set_direction(pygame.DIRECTION_RTL if script.right_to_left else pygame.DIRECTION_LTR)
        return self._fonts[script]

    def _width(self, run: ScriptRun) -> int:
        return self._font(run.script).size(run.text)[0]

    def size(self, text: str) -> tuple[int, int]:
        return sum(map(self._width, runs_of(text))), self._latin.get_height()

    def render(self, text: str, colour: Colour) -> pygame.Surface:
        """A picture of one line, whose middle is as far above the baseline as that of a line of Latin."""
        # Text that has letters but no width, such as a lone variation selector, is an error to pygame.
        runs = [run for run in runs_of(text) if self._width(run)]
        if all(run.script is Script.LATIN for run in runs):
            return self._latin.render("".join(run.text for run in runs), True, colour)
        # Arabic reaches lower than Latin does.
        margin = self._pixels // 6
        line = pygame.Surface((sum(map(self._width, runs)), self._latin.get_height() + 2 * margin), pygame.SRCALPHA)
        left = 0
        for run in runs:
            font = self._font(run.script)
            top = margin + self._latin.get_ascent() - font.get_ascent()
            line.blit(font.render(run.text, True, colour), (left, top))
            left += self._width(run)
        return line

    def wrap(self, words: Iterable[str], room: float) -> list[str]:
        """Breaks words into lines no wider than so many pixels.

        A word is split only if it is wider by itself, and a path then breaks after a folder if it can.
        """
        lines, line = [], ""
        for word in words:
            if line and self.size(f"{line} {word}")[0] > room:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
            while self.size(line)[0] > room and len(line) > 1:
                fits = next(end for end in range(1, len(line) + 1) if self.size(line[: end + 1])[0] > room)
                fits = max(line.rfind(slash, 1, fits) for slash in "/\\") + 1 or fits
                lines.append(line[:fits])
                line = line[fits:]
        return [*lines, line]
