"""A new Tiled project: the one that the built-in maps use, with a starter map or another in their place."""

import os
import tempfile
from pathlib import Path

from game.files.bundled import bundled
from game.files.errors import BadFile, system_reason
from game.i18n import tr

MAP_FILE, CAMPAIGN_FILE = "my-map.tmx", "my-campaign.tmx"
PROJECT_FILE = "steadfast.tiled-project"
_SHARED = (PROJECT_FILE, "objecttypes.xml", "templates/*.tx", "tiles/*.tsx", "tiles/*.png")


def write_project(folder: Path, tmx: str = "", campaign: bool = False) -> None:
    """Writes the project, with this map, the starter map or the starter campaign.

    If any file of it exists or cannot be written, raises BadFile and leaves nothing.
    """
    files = _files(tmx, campaign)
    if taken := [folder / name for name in files if os.path.lexists(folder / name)]:
        cure = tr("Give a new or empty folder. To add a map to a project, use Save As in Tiled.")
        raise BadFile.at(taken[-1], "", tr("this file exists already, so nothing was written"), cure)
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".new-map-", dir=folder) as temp_folder:
            for name, content in files.items():
                temp_file, path = Path(temp_folder, "draft"), folder / name
                temp_file.write_bytes(content)
                path.parent.mkdir(exist_ok=True)
                # Claiming the name first means that only our own empty file is ever replaced.
                path.touch(exist_ok=False)
                written.append(path)
                temp_file.replace(path)
        written.clear()
    except OSError as error:
        cause = tr("the project cannot be written ({reason})", reason=system_reason(error))
        raise BadFile.at(folder, "", cause, tr("Give the path of a folder where you may write.")) from None
    finally:
        for path in written:
            path.unlink()


def _files(tmx: str, campaign: bool) -> dict[Path, bytes]:
    """The content of each file, by its path. The map comes last, so that it never stands without its tiles."""
    maps = bundled("maps")
    files = {path.relative_to(maps): path.read_bytes() for pattern in _SHARED for path in sorted(maps.glob(pattern))}
    if campaign:
        return files | {Path(CAMPAIGN_FILE): _starter("starter-campaign.tmx")}
    return files | {Path(MAP_FILE): tmx.encode() or _starter("starter-map.tmx")}


def _starter(name: str) -> bytes:
    return (bundled("assets") / name).read_bytes().replace(b'source="../maps/', b'source="')
