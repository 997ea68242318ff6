"""Watches the window for text that does not fit: cut short, split inside a word, or lying over other text."""

import sys
from weakref import WeakKeyDictionary

from pygame import Rect

from game.ui.graphics.typeface import Typeface
from game.ui.widgets import theme
from game.ui.widgets.painter import Painter


class ClippingWatcher:
    """`faults` holds what is wrong with each text, and the code that drew it."""

    def __init__(self, monkeypatch):
        self.faults, self._lines, self._boxes = {}, WeakKeyDictionary(), WeakKeyDictionary()
        for kind, name, after in (
            (Painter, "text", self._text),
            (Painter, "paragraph", self._paragraph),
            (Painter, "box", self._box),
            (Painter, "fill", self._fill),
            (Painter, "cover_hotspots", lambda painter: self._fill(painter, painter.area)),
            (Typeface, "wrap", self._wrap),
        ):
            monkeypatch.setattr(kind, name, _followed_by(getattr(kind, name), after))

    def report(self):
        return [f"{place}: {fault}" for fault, place in sorted(self.faults.items(), key=lambda pair: pair[1])]

    def _note(self, fault):
        if fault not in self.faults:
            frame = sys._getframe()
            while frame.f_globals["__name__"].startswith(("game.ui.widgets", "game.ui.graphics", __name__)):
                frame = frame.f_back
            self.faults[fault] = f"{frame.f_globals['__name__']}:{frame.f_lineno}"

    def _fill(self, painter, rect, *_):
        """What is painted over can no longer be in the way."""
        self._lines[painter] = [each for each in self._lines.get(painter, []) if not rect.colliderect(each[0])]
        self._boxes[painter] = [box for box in self._boxes.get(painter, []) if not rect.contains(box)]

    def _box(self, painter, rect, *_, **__):
        self._fill(painter, rect)
        self._boxes[painter].append(rect)

    def _text(self, painter, text, x, y, style=theme.BODY, colour=theme.TEXT, align="left", width=None):
        whole = painter.width(text, style)
        if (
            whole > (width or whole)
            and not text.endswith("…")
            # An invitation is copied, not read.
            and not text.startswith("steadfast-")
            and theme.fitted(text, style, painter.scale, width)[1].endswith("…")
        ):
            self._note(f"{text!r} is cut short: {whole} in {width:.0f}")
        face, shown = theme.fitted(text, style, painter.scale, width)
        wide = face.size(shown)[0] / painter.scale
        left = x - {"left": 0, "centre": wide / 2, "right": wide}[align]
        ink = Rect(left + 1, y - style.size / 3, wide - 2, style.size * 2 / 3)
        if wide <= 2 or _scrolled_away(painter, y):
            return
        anchor = (x + {"left": 1, "centre": 0, "right": -1}[align], y)
        box = next((box for box in reversed(self._boxes.get(painter, [])) if box.collidepoint(anchor)), painter.area)
        if box.collidepoint(anchor) and not box.left <= ink.left <= ink.right <= box.right:
            self._note(f"{text!r} overflows its box: {whole} in {box.width}")
        for rect, other in self._lines.setdefault(painter, []):
            if other != text and rect.colliderect(ink):
                self._note(f"{text!r} lies over {other!r}")
        self._lines[painter].append((ink, text))

    def _paragraph(self, painter, text, room, style=theme.BODY, *_, **__):
        style = theme.paragraph_style(text, style, painter.scale, room.size)
        most = max(1, room.height // style.leading)
        if (lines := len(theme.wrapped(text, style, painter.scale, room.width))) > most:
            self._note(f"{text!r} is cut short: {lines} lines in {most}")

    def _wrap(self, face, words, room):
        for word in words:
            # A path may break after a folder, but a count such as 7/10 may not.
            for piece in word.split("/") if word.count("/") > 1 else [word]:
                if face.size(piece)[0] > room:
                    self._note(f"{piece!r} is split: {face.size(piece)[0]} in {room:.0f}")


def _scrolled_away(painter, y):
    clip = getattr(painter.surface, "asked_clip", painter.surface.get_clip())
    return clip and clip.height > 1 and not clip.top <= y * painter.scale < clip.bottom


def _followed_by(method, after):
    def both(*given, **named):
        result = method(*given, **named)
        after(*given, **named)
        return result

    return both
