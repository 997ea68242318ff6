"""The game's messages, as Babel extracts them."""

import io
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]


@cache
def extracted():
    """The catalog that the command in docs/translating.md writes."""
    with tempfile.TemporaryDirectory() as folder:
        template = Path(folder) / "messages.pot"
        command = ["-m", "babel.messages.frontend", "-q", "extract", "-F", "babel.toml", "-o", template, "."]
        subprocess.run([sys.executable, *command], cwd=ROOT, check=True)
        return read_po(io.BytesIO(template.read_bytes()))


def forms_of(message):
    """A message's English: its one form, or its singular and its plural."""
    return tuple(message.id) if message.pluralizable else (message.id,)
