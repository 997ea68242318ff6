"""What a card says of a scenario: what a move would set off, and what a marked area is for."""

from collections.abc import Iterable, Iterator

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.events import Event, Exited, PickedUp, TriggerFired
from game.model.scenario import Trigger, When
from game.rules.missions.conditions import is_armed, models_by_side
from game.rules.missions.goals import nearness
from game.text.descriptions.terrain import objective_in_sentence
from game.text.descriptions.units import side_name
from game.text.scenario_words import scenario_text
from game.text.scenarios.scenario_outline import Sides, condition_text, in_quotes, stake_texts
from game.text.scenarios.triggers import area_title, unit_names
from game.ui.graphics.pixels import Colour
from game.ui.widgets.cards import CardRow, Rows, TextRow, ValueRow, remark
from game.ui.widgets.theme import ACCENT, BAD, SMALL, TEXT


def move_outcome_rows(battle: Battle, side: int, events: Iterable[Event]) -> Rows:
    """What a move by the side would pick up, set off or leave by. A trigger that is meant as a surprise stays one."""
    rows: list[CardRow] = []
    for event in events:
        match event:
            case PickedUp():
                name = objective_in_sentence(battle.field, event.objective)
                rows.append(_notice(tr("Picks up {objective}, and then cannot run or embark.", objective=name), ACCENT))
            case TriggerFired() if (trigger := battle.field.scenario.triggers[event.trigger]).announced:
                rows += _fired_rows(battle, trigger, side)
            case Exited():
                words = tr(
                    "{unit} leaves the table, safe, and does not come back.",
                    unit=tr_name(battle.units[event.unit].name),
                )
                rows.append(_notice(words, ACCENT))
    return tuple(rows)


def _notice(words: str, colour: Colour) -> CardRow:
    return TextRow(words, SMALL._replace(bold=True), colour)


def _fired_rows(battle: Battle, trigger: Trigger, side: int) -> Iterator[CardRow]:
    harms = trigger.score[side] < trigger.score[1 - side] if trigger.win is None else trigger.win != side
    if trigger.goal:
        yield _notice(tr("Sets off {goal}", goal=in_quotes(scenario_text(trigger.goal))), BAD if harms else ACCENT)
    for sentence in stake_texts(trigger, _sides(battle)):
        yield remark(sentence, BAD if harms else ACCENT)


def trigger_area_rows(battle: Battle, index: int, brief: bool) -> Rows:
    """A marked area's goal, and how near it is to firing. Unless `brief`, also its rule."""
    trigger, sides = battle.field.scenario.triggers[index], _sides(battle)
    if brief and not trigger.goal:
        return ()
    rules = [condition_text(trigger, sides, unit_names(battle, trigger)), *stake_texts(trigger, sides)]
    if trigger.exit:
        rules.append(tr("The units that entered leave the table, safe."))
    if not is_armed(battle, index):
        rules.append(tr("Something else must happen first."))
    return (
        TextRow(area_title(trigger) or tr("Marked ground"), SMALL._replace(bold=True), ACCENT),
        *([remark(scenario_text(trigger.goal), TEXT)] if trigger.goal else ()),
        *([] if brief else [remark(" ".join(rules))]),
        *_standing_rows(battle, index),
    )


def _standing_rows(battle: Battle, index: int) -> Iterator[CardRow]:
    trigger, (have, need) = battle.field.scenario.triggers[index], nearness(battle, index)
    if trigger.when is When.HOLDS:
        for side, models in zip(_sides(battle), models_by_side(battle, trigger), strict=True):
            yield ValueRow(side, tr_plural("{count} model", "{count} models", models))
        if have and (streak := battle.progress.streak(index)):
            held = tr_plural(
                "{side} has held it for {have} of {count} round.",
                "{side} has held it for {have} of {count} rounds.",
                need,
                side=side_name(battle, streak.side),
                have=have,
            )
            yield remark(held, TEXT)
    elif need > 1:
        yield ValueRow(tr("Models here"), tr("{have} of {need}", have=have, need=need))


def _sides(battle: Battle) -> Sides:
    return side_name(battle, 0), side_name(battle, 1)
