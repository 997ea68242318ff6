"""Explains a path that works on Windows and macOS, but not where letter case matters."""

import os
import unicodedata
from pathlib import Path

from game.i18n import tr


def letter_case_hint(missing: Path) -> str:
    """A sentence that names the file whose path differs from this one only in letter case, or "" if there is none."""
    found = Path(missing.anchor)
    try:
        for name in missing.relative_to(missing.anchor).parts:
            if not os.path.lexists(found / name):
                name = min(entry.name for entry in found.iterdir() if _folded(entry.name) == _folded(name))
            found /= name
    except (OSError, ValueError):
        return ""
    if found == missing:
        return ""
    return tr("There is {path}, but letter case matters here: make the two names the same.", path=found)


def _folded(name: str) -> str:
    """The name without its letter case, and with each accent joined to its letter, since macOS stores them apart."""
    return unicodedata.normalize("NFC", name).casefold()
