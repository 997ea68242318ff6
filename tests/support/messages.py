"""The game's messages, as Babel extracts them."""

import io
import subprocess
import sys
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]


@cache
def extracted():
    """The catalog that the command in docs/translating.md writes."""
    command = [sys.executable, "-m", "babel.messages.frontend", "-q", "extract", "-F", "babel.toml", "-o", "-", "."]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return read_po(io.BytesIO(done.stdout))


def forms_of(message):
    """A message's English: its one form, or its singular and its plural."""
    return tuple(message.id) if message.pluralizable else (message.id,)
