"""Babel's extractors for the sentences in the shipped content. babel.toml says which files each one reads.

Most go through the game's own readers, so the catalog holds just what the game looks up.
"""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from babel.messages.extract import extract_python

from game.campaign.files.reader import is_campaign, read_campaign
from game.files.armies.reader import load_army_source
from game.files.exercises.challenges import CHALLENGE_CONTEXT, read_challenge
from game.files.exercises.lessons import LESSON_CONTEXT, read_lesson
from game.files.exercises.position import Position
from game.files.help.rulebook import RULEBOOK_CONTEXT, read_page
from game.files.maps.generator.palettes import PALETTES
from game.files.maps.loader import load_map
from game.files.missions.reader import load_mission
from game.i18n import NAME_CONTEXT, PLACE_CONTEXT
from game.model.scenario import WITH_AN_AREA, Trigger
from game.text.scenario_words import MISSION_CONTEXT

# A line number, the gettext function that the message is for, its arguments, and comments for translators.
Extracted: TypeAlias = tuple[int, str, tuple[str, ...], list[str]]

# What the generator's layouts call their pieces and their places, besides the words of its palettes.
_RANDOM_TERRAIN = (
    "Boulders, Crag, Crater, Deep water, Fallen house, Hill, Ridge, Shallows, Stone bridge, Summit, Track, "
    "Wooden bridge"
)
_RANDOM_PLACES = (
    "Acre Bridge Brook Common Corner Cross End Fields Fold Ford Forest Gap Gate Glade Heights Lane Market Mill Ridge "
    "River Shore Square Vale"
)


def extract_code(file: BinaryIO, keywords: Any, comment_tags: Any, options: Any) -> Iterator[Any]:
    """Babel's own extractor, which cannot give the context to what `translatable_name` marks."""
    for line, function, message, comments in extract_python(file, keywords, comment_tags, options):
        if function == "translatable_name":
            yield line, "pgettext", (NAME_CONTEXT, _capitalised(str(message))), comments
        else:
            yield line, function, message, comments


def extract_random_map_words(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    """The parts of a random map's names, which `tr_name` puts together."""
    source, terrain, places = file.read(), _RANDOM_TERRAIN.split(", "), _RANDOM_PLACES.split()
    for each in PALETTES.values():
        terrain += [*each.woods, *each.rough, *each.hazards, *each.houses, *each.strongpoints, *each.ruins]
        terrain += [*each.boundaries, each.road]
        places += [*each.ruins, *each.hills, each.farm, each.lake]
        parts = {
            'The {name} of a place such as "{name} Hill". It must suit every such pattern.': each.epithets,
            "The start of a village's name. Any ending may follow it.": [f"{stem}-" for stem in each.stems],
            "The end of a village's name. It may follow any start.": [f"-{ending}" for ending in each.endings],
        }
        for comment, words in parts.items():
            for word in words:
                yield _line_of(word.strip("-"), source), "pgettext", (PLACE_CONTEXT, word), [comment]
    yield from _names("A place or a piece of terrain.", terrain, source)
    patterns = ["Old {name}", *(f"{{name}} {place}" for place in places)]
    yield from _names('A place on a random map. {name} is a village, or a word such as "Badger".', patterns, source)


def extract_lesson(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source = file.read()
    for message in _messages_passed_by(read_lesson(source).reworded):
        yield _line_of(message, source), "pgettext", (LESSON_CONTEXT, message), []
    yield from _terrain_names(read_lesson(source), source)


def extract_challenge(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source = file.read()
    for message in _messages_passed_by(read_challenge(source).reworded):
        yield _line_of(message, source), "pgettext", (CHALLENGE_CONTEXT, message), []
    yield from _terrain_names(read_challenge(source), source)


def _terrain_names(position: Position, source: bytes) -> Iterator[Extracted]:
    return _names("A place or a piece of terrain.", [patch.name for patch in position.terrain], source)


def extract_mission(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    source, mission = file.read(), load_mission(Path(file.name))
    scenario, triggers = mission.scenario, [rule.trigger for rule in mission.triggers]
    told = [words for trigger in triggers for words in (trigger.say, trigger.goal)]
    for message in filter(None, (scenario.about, *scenario.goals, *scenario.roles, *told)):
        yield _line_of(message, source), "pgettext", (MISSION_CONTEXT, message), []
    yield from _names("The title of a mission.", [scenario.title], source)
    yield from _names("An objective.", [rule.name for rule in mission.objectives], source)
    yield from _area_names(triggers, source)


def _area_names(triggers: Iterable[Trigger], source: bytes) -> Iterator[Extracted]:
    names = [trigger.name for trigger in triggers if trigger.when in WITH_AN_AREA]
    return _names("A marked area of the table.", names, source)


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
    yield from _area_names(field.scenario.triggers, source)


def extract_campaign(file: BinaryIO, *_: object, **__: object) -> Iterator[Extracted]:
    yield from extract_map(file)
    if not is_campaign(path := Path(file.name)):
        return
    source, campaign = path.read_bytes(), read_campaign(path)
    kinds = {
        "A campaign's story.": [
            text for place in campaign.waypoints for text in (place.before, place.if_won, place.if_lost)
        ],
        "The background of a character or a unit.": [veteran.background for veteran in campaign.veterans],
    }
    yield from _commented(kinds, source)
    yield from _names("The name of a battle of a campaign.", [place.name for place in campaign.waypoints], source)
    yield from _names("A character or a unit.", [veteran.name for veteran in campaign.veterans], source)
    yield from _names("A person's name or nickname.", campaign.names, source)
    yield from _names("A unit.", campaign.unit_names, source)


def _commented(kinds: dict[str, list[str]], source: bytes) -> Iterator[Extracted]:
    """Each message that is not empty, with the comment that it is listed under."""
    for comment, messages in kinds.items():
        for message in filter(None, messages):
            yield _line_of(message, source), "gettext", (message,), [comment]


def _names(comment: str, names: Iterable[str], source: bytes) -> Iterator[Extracted]:
    for name in sorted(set(filter(None, names))):
        yield _line_of(name, source), "pgettext", (NAME_CONTEXT, _capitalised(name)), [comment]


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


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
