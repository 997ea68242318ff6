"""The one-line summaries of maps, armies and saves that several menus show."""

from game.files.errors import Problem, printable
from game.files.maps.loader import Map
from game.files.saves.save_file import SaveHeader
from game.i18n import tr, tr_plural
from game.model.profiles import Army
from game.rules.missions.mission import mission_of
from game.text.quantities import models_text


def map_facts(map: Map) -> str:
    """The size of a map, its number of objectives, and whether it uses the skirmish rules."""
    width, height = map.field.size
    facts = [
        tr("{width} × {height} m", width=round(width), height=round(height)),
        tr_plural("{count} objective", "{count} objectives", len(mission_of(map.field).objectives)),
    ]
    if map.field.skirmish:
        facts.append(tr("skirmish"))
    return " · ".join(facts)


def army_size_text(army: Army) -> str:
    return " · ".join([tr_plural("{count} unit", "{count} units", len(army.units)), models_text(army.models)])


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
