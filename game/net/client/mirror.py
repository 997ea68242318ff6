"""A client's copy of a battle, built from the server's events and checked as a save is. No rule is run to make it."""

from typing import NamedTuple

from msgspec.structs import asdict, astuple, replace

from game.files.saves.save_checks import apply_if_valid, has_valid_decision_points
from game.model.battle import Battle
from game.model.orders import Shoot
from game.model.record import Record
from game.net.denials import DenialCode, Denied
from game.net.messages import Began, Prompt, Update
from game.rules.order_validation import malformed_field

# An undo to an older battle than these rebuilds it from the events.
_BATTLES_KEPT = 12


class Mirror(NamedTuple):
    """It never changes. `battles` are by the number of events before them: the first, the step's, and the last few."""

    record: Record
    prompt: Prompt
    battles: dict[int, Battle]

    @classmethod
    def before_any_event(cls, began: Began) -> "Mirror":
        field, armies = began.terms.field, began.terms.armies
        record = Record(field=field, armies=armies, seed=None, events=(), orders=(), pauses=(), rules=began.rules)
        return cls(record, Prompt(0, None), {0: Battle.muster(field, armies)})

    @property
    def battle(self) -> Battle:
        return self.battles[len(self.record.events)]

    def after(self, update: Update) -> "Mirror":
        """Raises Denied if the update does not fit."""
        old, at = self.record, update.after
        _require(
            all(
                0 <= n <= len(items) for n, items in zip(astuple(at), (old.events, old.orders, old.rolled), strict=True)
            )
        )
        record = replace(
            old,
            events=old.events[: at.events] + update.events,
            orders=old.orders[: at.orders] + update.orders,
            rolled=old.rolled[: at.dice] + update.rolled,
            pauses=old.pauses[: at.orders] + update.pauses,
        )
        _require(has_valid_decision_points(record) and all(each.side in (0, 1, None) for each in update.pauses))
        battles = {count: battle for count, battle in self.battles.items() if count <= at.events}
        needed = record.pauses[-1].step.events, len(record.events)
        for count in needed:
            known = max(each for each in battles if each <= count)
            battle = battles[known]
            for event in record.events[known:count]:
                if not (after := apply_if_valid(battle, event)):
                    raise Denied(DenialCode.BAD_ANSWER)
                battle = after
            battles[count] = battle
        _require(_fits(update.prompt, battle))
        kept = 0, *needed, *sorted(battles)[-_BATTLES_KEPT:]
        return Mirror(record, update.prompt, {count: battles[count] for count in kept})


def _require(condition: bool) -> None:
    if not condition:
        raise Denied(DenialCode.BAD_ANSWER)


def _fits(prompt: Prompt, battle: Battle) -> bool:
    """Whether something is asked just as long as the battle goes on, and only about units that it has."""
    decision = prompt.decision
    if decision is None or battle.result:
        return decision is None and battle.result is not None
    named = [run.unit for run in prompt.runs]
    for name, value in asdict(decision).items():
        if name in ("unit", "tank", "charger"):
            named.append(value)
        elif name in ("units", "casters", "withdrawers"):
            named += value
        elif isinstance(value, Shoot):
            named.append(-1 if malformed_field(value) else value.unit)
    targets = range(len(battle.units) + len(battle.field.terrain))
    aimed = all(id in targets for id in getattr(decision, "targets", ()))
    return aimed and decision.side in (0, 1) and all(id in range(len(battle.units)) for id in named)
