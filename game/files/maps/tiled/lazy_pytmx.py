"""Imports pytmx only when it is first needed."""

import importlib
import os
from types import ModuleType


def pytmx(module: str = "pytmx") -> ModuleType:
    """A module of pytmx. Importing it loads pygame, which is slow and would greet on standard output."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    return importlib.import_module(f"pytmx.{module}")
