"""A unit's or a character's past in words: history, injuries and scars."""

from collections.abc import Collection

from game.campaign.roster import LEVELS, Career, Fate, HistoryLine, Memorial, RosterUnit, Soldier
from game.i18n import tr, tr_name, tr_plural, translatable_context
from game.model.units import BodyPart, Injuries
from game.text.descriptions.injuries import injury_labels
from game.text.lists import join_names, join_with_commas
from game.text.quantities import models_text
from game.text.value_labels import label

_FATES = {
    Fate.DEAD: translatable_context("fate", "Dead"),
    Fate.MAIMED: translatable_context("fate", "Loses a limb"),
    Fate.LAID_UP: translatable_context("fate", "Misses the next battle"),
    Fate.SCARRED: translatable_context("fate", "Recovers, with a scar"),
    Fate.MIRACLE: translatable_context("fate", "A miracle, and Hatred"),
}
_FATES_IN_HISTORY = {
    Fate.DEAD: translatable_context("history", "Fell, and died."),
    Fate.MAIMED: translatable_context("history", "Fell, and was carried off."),
    Fate.LAID_UP: translatable_context("history", "Fell, and was laid up for a battle."),
    Fate.SCARRED: translatable_context("history", "Fell, and bears the scar."),
    Fate.MIRACLE: translatable_context("history", "Fell, and rose by a miracle."),
}


def fate_label(fate: Fate) -> str:
    return tr(_FATES[fate])


def level_text(level: int) -> str:
    return tr("Level {level}", level=level) if level else tr("No level yet")


def experience_text(career: Career) -> str:
    if career.level == len(LEVELS):
        return tr("{experience} experience", experience=career.experience)
    return tr("{experience} of {needed} experience", experience=career.experience, needed=LEVELS[career.level])


def limbs_text(lost: Collection[BodyPart]) -> str:
    return join_with_commas(injury_labels(Injuries(tuple(lost), tuple(lost))))


def history_text(line: HistoryLine, in_a_unit: bool = False) -> str:
    """What was done and suffered in one battle, in a few short sentences. A character `in_a_unit` shares its kills."""
    own = tr_plural("Destroyed {count} model.", "Destroyed {count} models.", line.kills)
    shared = tr_plural("The unit destroyed {count} model.", "The unit destroyed {count} models.", line.kills)
    sentences = [
        (shared if in_a_unit else own) if line.kills else "",
        tr_plural("Buried {count} of its own.", "Buried {count} of its own.", line.dead) if line.dead else "",
        tr("Was wrecked.") if line.wrecked else "",
        tr(_FATES_IN_HISTORY[line.fate]) if line.fate else "",
        tr("{injuries}.", injuries=limbs_text(line.limbs)) if line.limbs else "",
    ]
    return " ".join(filter(None, sentences)) or tr("Came through it.")


def marks_of(soldier: Soldier) -> list[str]:
    """A line for each lost limb, artificial limb and scar."""
    return [
        *(limbs_text([limb]) for limb in soldier.lost),
        *(tr("{part}: artificial", part=label(limb)) for limb in soldier.artificial),
        *(
            tr("{part}: a scar from {place}", part=label(scar.part), place=tr_name(scar.place))
            for scar in soldier.scars
        ),
    ]


def strength_text(unit: RosterUnit) -> str:
    """What a unit is made of, and what it lacks."""
    if len(unit.soldiers) == 1 and not unit.vacancies:
        return join_with_commas((tr_name(unit.soldiers[0].armed.name), limbs_text(unit.soldiers[0].lost)))
    whole = len(unit.soldiers) + len(unit.vacancies)
    size = tr_plural("{some} of {count} model", "{some} of {count} models", whole, some=len(unit.fit))
    models = size if len(unit.fit) < whole else models_text(whole)
    names = join_names(tr_name(each.name) for each in unit.characters)
    return tr("{models}, with {names}", models=models, names=names) if names else models


def memorial_text(memorial: Memorial) -> tuple[str, str]:
    """An entry in the roll of the dead: who, and where."""
    place, career = tr_name(memorial.place), memorial.career
    if memorial.count:
        who = tr_plural("{unit}: {count} dead", "{unit}: {count} dead", memorial.count, unit=tr_name(memorial.name))
        return who, tr("Fell at {place}.", place=place)
    where = tr_plural(
        "{profile}. Lost at {place}, after {count} battle.",
        "{profile}. Lost at {place}, after {count} battles.",
        len(career.history),
        profile=tr_name(memorial.profile.name),
        place=place,
    )
    return tr_name(memorial.name), where
