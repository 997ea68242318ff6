"""Babel's extractors for the sentences in the shipped content. babel.toml says which files each one reads.

Most go through the game's own readers, so the catalog holds just what the game looks up.
"""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeAlias

from game.campaign.files.reader import is_campaign, read_campaign
from game.files.armies.reader import load_army_source
from game.files.exercises.challenges import CHALLENGE_CONTEXT, read_challenge
from game.files.exercises.lessons import LESSON_CONTEXT, read_lesson
from game.files.maps.loader import load_map
from game.files.missions.mission_file import MISSION_CONTEXT
from game.files.missions.reader import load_mission
from game.files.rulebook import RULEBOOK_CONTEXT, read_page
from game.i18n import NAME_CONTEXT

# A line number, the gettext function that the message is for, its arguments, and comments for translators.
Extracted: TypeAlias = tuple[int, str, tuple[str, ...], list[str]]


def extract_lesson(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source = file.read()
    for message in _messages_passed_by(read_lesson(source).reworded):
        yield _line_of(message, source), "pgettext", (LESSON_CONTEXT, message), []


def extract_challenge(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source = file.read()
    for message in _messages_passed_by(read_challenge(source).reworded):
        yield _line_of(message, source), "pgettext", (CHALLENGE_CONTEXT, message), []


def extract_mission(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source = file.read()
    for message in _messages_passed_by(load_mission(Path(file.name)).reworded):
        yield _line_of(message, source), "pgettext", (MISSION_CONTEXT, message), []


def extract_rulebook_page(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source, name = file.read(), Path(file.name).name
    for message in _messages_passed_by(lambda reword: read_page(name, source.decode(), reword)):
        comments = ["Markdown. Keep what is in round brackets after a link as it is."] if "](" in message else []
        yield _line_of(message, source), "pgettext", (RULEBOOK_CONTEXT, message), comments


def extract_map(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source, map = file.read(), load_map(file.name)
    field = (map.drawn or map).field
    kinds = {
        "A map's briefing.": [field.briefing],
        "The name of a place, which is written on the table.": [label.words for label in field.labels],
        "What a side is called in a scenario.": field.scenario.roles,
        "A line that says what a side must do.": [*field.scenario.goals, *(t.goal for t in field.scenario.triggers)],
        "What a scenario says when something happens.": [trigger.say for trigger in field.scenario.triggers],
    }
    yield from _commented(kinds, source)
    yield from _names("The title of a map.", [field.title], source)
    yield from _names("A place or a piece of terrain.", [each.name for each in field.terrain], source)
    yield from _names("An objective.", [each.name for each in field.scenario.objectives], source)


def extract_campaign(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    yield from extract_map(file)
    if not is_campaign(path := Path(file.name)):
        return
    source, campaign = path.read_bytes(), read_campaign(path)
    kinds = {
        "The name of a battle of a campaign.": [place.name for place in campaign.waypoints],
        "A campaign's story.": [
            text for place in campaign.waypoints for text in (place.before, place.if_won, place.if_lost)
        ],
        "The background of a character or a unit.": [veteran.background for veteran in campaign.veterans],
    }
    yield from _commented(kinds, source)


def _commented(kinds: dict[str, list[str]], source: bytes) -> Iterator[Extracted]:
    """Each message that is not empty, with the comment that it is listed under."""
    for comment, messages in kinds.items():
        for message in filter(None, messages):
            yield _line_of(message, source), "gettext", (message,), [comment]


def _names(comment: str, names: Iterable[str], source: bytes) -> Iterator[Extracted]:
    for name in sorted(set(filter(None, names))):
        yield _line_of(name, source), "pgettext", (NAME_CONTEXT, name[:1].upper() + name[1:]), [comment]


def extract_army(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source, army = file.read(), load_army_source(Path(file.name))
    yield from _commented({"An army's description.": [army.about]}, source)
    bearers = [*army.profiles, *army.options]
    powers = [power for each in bearers for power in each.powers]
    weapons = [weapon for profile in army.profiles for weapon in profile.weapons]
    weapons += [each.weapon for each in (*army.options, *powers) if each.weapon]
    kinds = {
        "An army.": [army.army],
        "A unit.": army.army.units,
        "A kind of model.": army.profiles,
        "Wargear.": army.options,
        "A weapon.": weapons,
        "A power.": powers,
    }
    for comment, things in kinds.items():
        yield from _names(comment, [thing.name for thing in things], source)


def extract_recruit_names(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source = file.read()
    for lists in tomllib.loads(source.decode()).values():
        yield from _names("A person's name or nickname.", lists["names"], source)
        yield from _names("A unit.", lists["unit_names"], source)


def _messages_passed_by(read: Callable[[Callable[[str], str]], object]) -> list[str]:
    """The messages that a reader hands to the function that would translate them."""
    messages = []

    def note(message: str) -> str:
        messages.append(message)
        return message

    read(note)
    return messages


def _line_of(message: str, source: bytes) -> int:
    """The first line of the file that holds the start of the message."""
    before, found, _ = source.decode().partition(message[:40])
    return before.count("\n") + 1 if found else 1
