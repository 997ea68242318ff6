"""A scenario's rules in plain words: what each trigger waits for and does, what scores, and who arrives when.

`sides` is what to call the two sides.
"""

from collections.abc import Iterable, Iterator, Sequence

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model.battlefield import Placement
from game.model.scenario import CHARACTER, GENERAL, Objective, Scenario, Scored, Trigger, When, same_name
from game.model.temper import Temper
from game.text.descriptions.terrain import worth_text
from game.text.lists import join_alternatives, join_names
from game.text.quantities import metres_text
from game.text.scenario_words import scenario_text

Sides = tuple[str, str]

_TEMPERS = {
    Temper.BOLD: translatable("When the computer plays {side}, it is bold."),
    Temper.WARY: translatable("When the computer plays {side}, it is wary."),
}


def in_quotes(name: str) -> str:
    return tr("“{name}”", name=name)


def condition_text(trigger: Trigger, sides: Sides, names: Sequence[str]) -> str:
    """When it fires. `names` are what to call its `units`."""
    unit = join_alternatives(names)
    side, count = tr("either side") if trigger.side is None else sides[trigger.side], trigger.count
    match trigger.when:
        case When.START:
            return tr("It is set off after deployment.")
        case When.ROUND:
            return tr("It is set off as round {round} begins.", round=trigger.round)
        case When.ENTERS:
            return tr_plural(
                "It is set off when a model of {who} stands in its area after a move.",
                "It is set off when {count} models of {who} stand in its area after a move.",
                count,
                who=unit or side,
            )
        case When.DELIVERS if trigger.objective:
            what = in_quotes(tr_name(trigger.objective))
            return tr("It is set off when {who} carries {objective} into its area.", who=unit or side, objective=what)
        case When.DELIVERS:
            return tr("It is set off when {who} carries an objective into its area.", who=unit or side)
        case When.HOLDS:
            return tr_plural(
                "It is set off when {side} has more models in its area as a round ends.",
                "It is set off when {side} has had more models in its area at the end of {count} rounds running.",
                count,
                side=side,
            )
        case When.LOSES if trigger.units_needed > 1:
            return tr_plural(
                "It is set off when {side} has lost {count} of {names}.",
                "It is set off when {side} has lost {count} of {names}.",
                trigger.units_needed,
                side=side,
                names=join_names(names),
            )
        case When.LOSES:
            return _loss_text(trigger, side, unit)
        case When.EXITS if trigger.units_needed > 1:
            return tr_plural(
                "It is set off when {count} of {names} has left by an exit.",
                "It is set off when {count} of {names} have left by exits.",
                trigger.units_needed,
                names=join_names(names),
            )
        case When.EXITS if unit:
            return tr("It is set off when {unit} has left by an exit.", unit=unit)
        case When.EXITS:
            return tr("It is set off when {share}% of the points of {side} have left by exits.", share=count, side=side)
        case When.END:
            return tr("It is set off after the last round, before the result.")


def _loss_text(trigger: Trigger, side: str, unit: str) -> str:
    if not trigger.unit:
        return tr("It is set off when {side} has lost {share}% of its points.", side=side, share=trigger.count)
    if same_name(trigger.unit, GENERAL):
        return tr("It is set off when {side} has lost its general.", side=side)
    if same_name(trigger.unit, CHARACTER):
        return tr_plural(
            "It is set off when {side} has lost a character other than its general.",
            "It is set off when {side} has lost {count} characters other than its general.",
            trigger.count,
            side=side,
        )
    return tr("It is set off when {side} has lost {name}.", side=side, name=unit)


def proviso_texts(trigger: Trigger) -> Iterator[str]:
    """How it depends on other triggers, and whether it repeats."""
    if trigger.after:
        yield tr("It waits for {names}.", names=_all_of(trigger.after))
    if trigger.unless:
        yield tr("It is stopped for good by {names}.", names=join_alternatives(map(in_quotes, trigger.unless)))
    if trigger.repeat:
        yield (
            tr("It is set off again as every later round begins.") if trigger.when is When.ROUND else tr("It repeats.")
        )


def stake_texts(trigger: Trigger, sides: Sides) -> Iterator[str]:
    """The points and the win that it gives, which players may know of beforehand."""
    for side, points in zip(sides, trigger.score, strict=True):
        if points > 0:
            yield tr_plural(
                "It gives {count} point to {side}.", "It gives {count} points to {side}.", points, side=side
            )
        elif points:
            yield tr_plural(
                "It takes {count} point from {side}.", "It takes {count} points from {side}.", -points, side=side
            )
    if trigger.win is not None:
        yield tr("It wins the battle for {side}.", side=sides[trigger.win])


def action_texts(trigger: Trigger, sides: Sides) -> Iterator[str]:
    """All that it does."""
    if trigger.say:
        yield tr("It says: {words}", words=in_quotes(scenario_text(trigger.say)))
    if trigger.exit:
        yield tr("The units that entered leave the table, safe.")
    if trigger.remove:
        yield tr("It takes away {names}.", names=_all_of(trigger.remove))
    if trigger.revive is not None:
        yield tr("It brings back the destroyed units of {side}.", side=sides[trigger.revive])
    yield from stake_texts(trigger, sides)
    if trigger.goal:
        yield tr("The players are told: {words}", words=in_quotes(scenario_text(trigger.goal)))


def objective_text(objective: Objective, sides: Sides) -> str:
    worth, distance = worth_text(objective, sides), metres_text(objective.radius)
    if objective.scored is Scored.END:
        scores = tr("As the battle ends, it gives its holder {worth}.", worth=worth)
    else:
        scores = tr("As each round from the second ends, it gives its holder {worth}.", worth=worth)
    if objective.carried:
        held = tr("It is picked up from within {distance}, and carried.", distance=distance)
    else:
        held = tr("The side with more models within {distance} holds it.", distance=distance)
    return f"{held} {scores}"


def arrival_text(placement: Placement, sides: Sides) -> str:
    fields = {"unit": in_quotes(placement.unit), "side": sides[placement.side], "round": placement.round}
    if not placement.after:
        return tr("{unit} arrives for {side} in round {round}.", **fields)
    if placement.round is None:
        return tr("{unit} arrives for {side} after {names}.", names=_all_of(placement.after), **fields)
    return tr("{unit} arrives for {side} after {names}, from round {round}.", names=_all_of(placement.after), **fields)


def terms_texts(scenario: Scenario, sides: Sides) -> Iterator[str]:
    """What each side is told and starts with, and who plays first."""
    for index, side in enumerate(sides):
        if goal := scenario.goals[index]:
            yield tr("The goal of {side} is: {words}", side=side, words=in_quotes(scenario_text(goal)))
        if (share := scenario.strength[index]) < 100:
            yield tr("Only {share}% of the points of {side} take the field.", side=side, share=share)
        if share := scenario.reserves[index]:
            yield tr("At least {share}% of the points of {side} start in reserve.", side=side, share=share)
        if sentence := _TEMPERS.get(scenario.tempers[index]):
            yield tr(sentence, side=side)
    if scenario.first_turn is not None:
        yield tr("The first turn goes to {side}.", side=sides[scenario.first_turn])


def verdict_text(scenario: Scenario) -> str:
    if scenario.tie_break:
        return tr("If nothing ends the battle sooner, the higher score wins, and points destroyed settle a tie.")
    return tr("If nothing ends the battle sooner, the higher score wins, and a tie is a draw.")


def _all_of(names: Iterable[str]) -> str:
    return join_names(map(in_quotes, names))
