"""Where the game's own art, armies, maps and rulebook are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: Literal["assets", "docs/rules", "maps"]) -> Path:
    """The path of one of these folders. A checkout has them beside the package, and any other copy inside it."""
    packed = _PACKAGE / "bundled"
    return (packed if packed.is_dir() else _PACKAGE.parent) / folder
