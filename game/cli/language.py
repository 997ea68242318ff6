"""The `--language` option, which every command takes."""

import argparse
from collections.abc import Sequence

from game.files.languages import language_of, languages, use_language
from game.files.settings import SettingsFile, default_settings_path
from game.i18n import tr, translatable
from game.text.lists import join_alternatives

# argparse's own messages that a player can meet. Python has no translations of them.
_ARGPARSE_MESSAGES = (
    translatable("usage: "),
    translatable("positional arguments"),
    translatable("options"),
    translatable("show this help message and exit"),
    translatable("%(prog)s: error: %(message)s\n"),
    translatable("argument %(argument_name)s: %(message)s"),
    translatable("the following arguments are required: %s"),
    translatable("unrecognized arguments: %s"),
    translatable("invalid choice: %(value)r (choose from %(choices)s)"),
    translatable("invalid %(type)s value: %(value)r"),
    translatable("not allowed with argument %s"),
    translatable("expected one argument"),
    translatable("expected at least one argument"),
)


def add_language_option(parser: argparse.ArgumentParser) -> None:
    words = tr(
        "the language of the text: {codes} (default: the one in Settings, or the system's)",
        codes=join_alternatives(languages()),
    )
    parser.add_argument("--language", type=_language, metavar="CODE", help=words)


def choose_language(arguments: Sequence[str]) -> list[str]:
    """Sets the language before the command is parsed, so that its help is translated. Returns the other arguments."""
    vars(argparse)["_"] = lambda message: tr(message) if message in _ARGPARSE_MESSAGES else message
    use_language(SettingsFile(default_settings_path()).settings.language)
    parser = argparse.ArgumentParser(prog="steadfast", add_help=False)
    add_language_option(parser)
    given, others = parser.parse_known_args(arguments)
    if given.language:
        use_language(given.language)
    return others


def _language(written: str) -> str:
    if code := language_of(written):
        return code
    raise argparse.ArgumentTypeError(
        tr("there is no language {name}: choose {codes}", name=repr(written), codes=join_alternatives(languages()))
    )
