"""Where the game's own art, armies, maps and rulebook are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: Literal["assets", "docs/rules", "maps"]) -> Path:
    """A wheel carries these folders inside the package, and a checkout keeps them beside it."""
    packed = _PACKAGE / "bundled"
    return (packed if packed.is_dir() else _PACKAGE.parent) / folder
