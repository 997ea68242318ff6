"""Updates each language's catalog from the English, and compiles it: `python -m tools.catalogs [NEW_CODE]`."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from game.files.disk import write_atomically

ROOT = Path(__file__).parent.parent
LOCALE = ROOT / "assets" / "locale"


def template():
    """Every message in the game, as `pybabel extract` finds them."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "messages.pot"
        command = ["-m", "babel.messages.frontend", "-q", "extract", "-F", "babel.toml", "-o", path, "."]
        subprocess.run([sys.executable, *command], cwd=ROOT, check=True)
        return read_po(io.BytesIO(path.read_bytes()))


def update(code, english):
    """Returns how many messages are left to translate."""
    path = LOCALE / code / "LC_MESSAGES" / "messages.po"
    new = Catalog(code, header_comment="# Steadfast.", project="Steadfast", fuzzy=False)
    catalog = read_po(io.BytesIO(path.read_bytes())) if path.exists() else new
    catalog.update(english, update_creation_date=False)
    for message in catalog:
        # Babel takes "70% of" for a format, and editors would then refuse its translation. Only argparse uses those.
        if not any(file.endswith("cli/language.py") for file, _ in message.locations):
            message.flags.discard("python-format")
    write_po(text := io.BytesIO(), catalog, width=120, include_lineno=False, ignore_obsolete=True)
    write_mo(compiled := io.BytesIO(), catalog)
    path.parent.mkdir(parents=True, exist_ok=True)
    for file, data in ((path, text), (path.with_suffix(".mo"), compiled)):
        write_atomically(file, data.getvalue(), "it cannot be written")
    forms = [(each, each.string if each.pluralizable else [each.string]) for each in catalog if each.id]
    return sum(message.fuzzy or not all(strings) for message, strings in forms)


def main():
    english = template()
    for code in sorted({*sys.argv[1:], *(path.name for path in LOCALE.iterdir() if path.is_dir())}):
        print(f"{code}: {update(code, english)} left to translate")


if __name__ == "__main__":
    main()
