"""A model's injuries and what they do to it, in words."""

from game.i18n import tr, translatable
from game.model.events import Condition
from game.model.units import LEGS, BodyPart, Down, Injuries, Model
from game.text.lists import join_with_commas
from game.text.value_labels import label, stat_label

_HIT = {
    BodyPart.LEFT_LEG: translatable("Left leg hit"),
    BodyPart.RIGHT_LEG: translatable("Right leg hit"),
    BodyPart.LEFT_ARM: translatable("Left arm hit"),
    BodyPart.RIGHT_ARM: translatable("Right arm hit"),
    BodyPart.BODY: translatable("Body hit"),
    BodyPart.HEAD: translatable("Head hit"),
}
_LOST = {
    BodyPart.LEFT_LEG: translatable("Left leg lost"),
    BodyPart.RIGHT_LEG: translatable("Right leg lost"),
    BodyPart.LEFT_ARM: translatable("Left arm lost"),
    BodyPart.RIGHT_ARM: translatable("Right arm lost"),
}


def injury_labels(injuries: Injuries) -> list[str]:
    """What is wrong with a model, such as "Left leg hit" and "Knocked down"."""
    labels = [tr((_LOST if part in injuries.lost else _HIT)[part]) for part in injuries.hit]
    return [*labels, label(injuries.down)] if injuries.down else labels


def stat_changes(model: Model, after: Condition) -> list[str]:
    """Each stat that differs between the model and its new condition, such as "WS 4 to 2"."""
    hurt = model.hurt_to((after.WS, after.BS, after.I), after.W, after.injuries).profile
    values = ((stat, getattr(model.profile, stat), getattr(hurt, stat)) for stat in ("W", "WS", "BS", "I"))
    return [
        # Translators: a stat changes, as in "WS 4 to 2".
        tr("{stat} {old} to {new}", stat=stat_label(stat), old=old, new=new)
        for stat, old, new in values
        if old != new
    ]


def injury_effect_text(model: Model, part: BodyPart, after: Condition) -> str:
    """Lists what a wound on this part does to the model, given the condition that it leaves the model in."""
    if not after.W:
        return tr("a mortal wound")
    effects = stat_changes(model, after)
    if part in LEGS and part not in model.injuries.hit:
        both_legs = all(leg in after.injuries.hit for leg in LEGS)
        effects.append(tr("cannot move") if both_legs else tr("half movement"))
    if after.injuries.lost != model.injuries.lost:
        effects.append(tr("the limb is lost"))
    if after.injuries.down is Down.COLLAPSED and model.injuries.down is not Down.COLLAPSED:
        effects.append(tr("collapses"))
    return join_with_commas(effects) or tr("no further harm")
