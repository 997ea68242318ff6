"""The one-line summaries of maps, armies and saves that several menus show."""

from game.files.armies.regularity import Irregularity
from game.files.errors import Problem, printable
from game.files.saves.save_file import SaveHeader
from game.i18n import tr, tr_plural
from game.model.profiles import Army
from game.rules.missions.mission import mission_of
from game.text.quantities import distance_number, metres_text, models_text
from game.ui.art.saved_map import AnyMap

_MOST_LINES = 6


def map_facts(map: AnyMap) -> str:
    """A map's size, its number of objectives or else of rounds, and whether it uses the skirmish rules."""
    (width, height), objectives = map.field.size, len(mission_of(map.field).objectives)
    facts = [
        tr("{width} × {distance}", width=distance_number(width), distance=metres_text(height)),
        tr_plural("{count} objective", "{count} objectives", objectives)
        if objectives
        else tr_plural("{count} round", "{count} rounds", map.field.rounds),
    ]
    if map.field.skirmish:
        facts.append(tr("skirmish"))
    return " · ".join(facts)


def army_size_text(army: Army) -> str:
    return " · ".join([tr_plural("{count} unit", "{count} units", len(army.units)), models_text(army.models)])


def irregular_text(broken: list[Irregularity]) -> str:
    """What makes a list irregular, with a line for each of the first few limits that it breaks."""
    lines = [tr("The list is irregular. It can still be played."), *(each.sentence for each in broken[:_MOST_LINES])]
    if (rest := len(broken) - _MOST_LINES) > 0:
        lines.append(tr_plural("It breaks {count} more limit.", "It breaks {count} more limits.", rest))
    return "\n".join(lines)


def progress(header: SaveHeader) -> str:
    """How far a saved battle has got."""
    if header.result:
        return tr("Finished")
    if header.round:
        return tr("Round {round} of {rounds}", round=header.round, rounds=header.rounds)
    return tr("Deployment")


def problem_text(problem: Problem) -> str:
    """A problem with a file, for a card that already shows the file's name."""
    text = str(problem).removeprefix(printable(f"{problem.file}: "))
    # A problem is written to follow its file's name, so it lacks the capital of a sentence.
    return text[:1].upper() + text[1:]
