"""The languages that the game has catalogs for, and the choice among them."""

import ctypes
import gettext
import locale
import os
import re
import sys
from functools import cache
from pathlib import Path

from game.files.bundled import bundled
from game.i18n import current_catalog, translatable, use_catalog

ENGLISH = "en"
# Translators: the name of your own language, in that language. It is not the word for English.
_OWN_NAME = translatable("English (the name of this language)")
# In gettext's order.
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@cache
def _catalog_files() -> dict[str, Path]:
    return {path.parts[-3]: path for path in sorted(bundled("assets").glob("locale/*/LC_MESSAGES/messages.mo"))}


@cache
def _catalog(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    with _catalog_files()[code].open("rb") as file:
        return gettext.GNUTranslations(file)


def languages() -> list[str]:
    """The code of each language, with English first."""
    return [ENGLISH, *_catalog_files()]


def language_name(code: str) -> str:
    """What a language calls itself."""
    return "English" if code == ENGLISH else _catalog(code).gettext(_OWN_NAME)


def language_of(written: str) -> str | None:
    """The code that serves a locale such as "hu", "RU" or "pt_BR.UTF-8", if the game has one."""
    codes = {code.lower(): code for code in languages()}
    language, *region = re.split("[-_.@]", written.strip().lower())
    return codes.get("_".join([language, *region[:1]])) or codes.get(language)


def system_language() -> str:
    """The first language that the system asks for and the game has, or else English."""
    wanted = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if sys.platform == "win32" and not wanted:
        wanted = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return next(filter(None, map(language_of, wanted.split(":"))), ENGLISH)


def current_language() -> str:
    return current_catalog().info().get("language", ENGLISH)


def use_language(code: str) -> None:
    """From now on, writes in this language. A code that is empty, or that the game lacks, means the system's."""
    code = language_of(code) or system_language()
    if code != current_language():
        use_catalog(_catalog(code))
