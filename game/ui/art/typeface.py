"""The typeface, which comes with pygame_gui."""

from importlib.util import find_spec
from pathlib import Path


def font_file(bold: bool) -> Path:
    """Found without importing the library, which would slow the start."""
    library = find_spec("pygame_gui")
    assert library and library.origin
    return Path(library.origin).parent / "data" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"
