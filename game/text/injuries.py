"""Hit locations, in words."""

from game.model import events as ev
from game.model.units import LEGS, BodyPart, Down, Injuries, Model, Unit
from game.text.log_line import LineParts, LoggedRoll, LogLevel


def part_name(part: BodyPart) -> str:
    return part.replace("-", " ")


def injury_labels(injuries: Injuries) -> list[str]:
    """What is wrong with a model, in a few words each."""
    parts = [f"{part_name(part)} {'lost' if part in injuries.lost else 'hit'}" for part in injuries.hit]
    return [*parts, injuries.down.value] if injuries.down else parts


def _stats(model: Model, now: ev.Condition) -> list[str]:
    was = model.profile
    values = ("W", was.W, now.W), ("WS", was.WS, now.WS), ("BS", was.BS, now.BS), ("I", was.I, now.I)
    return [f"{stat} {before} to {after}" for stat, before, after in values if before != after]


def injury_effect_text(model: Model, part: BodyPart, now: ev.Condition) -> str:
    """What a wound on this part does, if it leaves the model in that condition."""
    changes = _stats(model, now)
    if part in LEGS and part not in model.injuries.hit:
        changes.append("cannot move" if all(leg in now.injuries.hit for leg in LEGS) else "half movement")
    if now.injuries.lost != model.injuries.lost:
        changes.append("the limb is lost")
    if now.injuries.down is Down.COLLAPSED and model.injuries.down is not Down.COLLAPSED:
        changes.append("collapses")
    return (", ".join(changes) or "no further harm") if now.W else "a mortal wound"


def describe_injury(event: ev.Injured | ev.ConditionChanged, unit: Unit) -> LineParts:
    model, now = unit.model(event.model), event.condition
    name, changes = model.profile.name, _stats(model, now)
    if isinstance(event, ev.ConditionChanged):
        text = f"{name} {'is knocked down' if now.injuries.down else 'stands up'}"
        return (
            f"{text}{': ' * bool(changes)}{', '.join(changes)}.",
            LogLevel.DETAIL if now.injuries.down else LogLevel.ACTION,
            [],
        )
    where = part_name(event.part) + (", which is lost, so in the body" if event.counts_as is not event.part else "")
    logged_roll = LoggedRoll((event.die,), why="hit location") if event.die else LoggedRoll((), why="aimed")
    return (
        f"{name} is hit in the {where}: {injury_effect_text(model, event.part, now)}.",
        LogLevel.DETAIL,
        [logged_roll],
    )
