"""The game's messages, as Babel extracts them."""

from functools import cache
from pathlib import Path

from tools.catalogs import template

ROOT = Path(__file__).parents[2]
extracted = cache(template)


def forms_of(message):
    """A message's English: its one form, or its singular and its plural."""
    return tuple(message.id) if message.pluralizable else (message.id,)
