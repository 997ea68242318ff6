"""Paths that work on Windows and macOS, but not where letter case matters."""

import os
import unicodedata
from pathlib import Path


def letter_case_hint(missing: Path) -> str:
    """Names the file whose path differs from this one only in letter case. It is empty if there is none."""
    found = Path(missing.anchor)
    try:
        for name in missing.parts[bool(missing.anchor) :]:
            if not os.path.lexists(found / name):
                name = min(entry.name for entry in found.iterdir() if _folded(entry.name) == _folded(name))
            found /= name
    except (OSError, ValueError):
        return ""
    return f"There is {found}, but letter case matters here: make the two names the same." if found != missing else ""


def _folded(name: str) -> str:
    """macOS also stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()
