"""Hit locations: where a wound lands on a character, a monster or anyone in a skirmish, and what it does there."""

from msgspec.structs import replace

from game.model.battlefield import Battlefield
from game.model.events import Condition, ConditionChanged, Injured, KindOfTest, Slain
from game.model.rolls import Reason, ReasonCode, RollLimit
from game.model.units import ARMS, LEGS, BodyPart, Down, Injuries, Model
from game.rules.dice import Purpose
from game.rules.special.registry import rules_of
from game.rules.umpire import Umpire

LOCATIONS = tuple(BodyPart)
# What aiming at each part takes off BS.
AIMING = dict.fromkeys(LEGS + ARMS, 1) | {BodyPart.BODY: 2, BodyPart.HEAD: 3}


def uses_hit_locations(field: Battlefield | None, model: Model) -> bool:
    """Whether wounds on this model roll hit locations. With no field, the battle is taken not to be a skirmish."""
    profile = model.profile
    if profile.armour:
        return False
    return bool(field and field.skirmish) or any(rule.uses_hit_locations for rule in rules_of(profile))


def move_share(model: Model) -> float:
    """The share of any move, run or charge that the model can make."""
    return move_share_with(model.injuries) if model.profile.move else 0.0


def move_share_with(injuries: Injuries) -> float:
    """The share of any move that a model with these injuries can make. Each leg that is hit takes half."""
    if injuries.down:
        return 0.0
    return 1 - sum(leg in injuries.hit for leg in LEGS) / 2 if injuries.hit else 1.0


def condition_of(model: Model) -> Condition:
    """The model's own values, which injuries work on. Powers are added afterwards."""
    return Condition(*model.skills, model.profile.W, model.injuries)


def counts_as(before: Condition, part: BodyPart) -> BodyPart:
    """The part that a hit counts against: a hit on a lost limb is a body hit."""
    return BodyPart.BODY if part in before.injuries.lost else part


def after_hit(before: Condition, part: BodyPart) -> Condition:
    """A model's condition after a wound on this part, before any Toughness test. No injury ever raises a value."""
    part, was = counts_as(before, part), before.injuries
    WS, BS = was.regains or (before.WS, before.BS)
    injuries = replace(was, hit=tuple(each for each in BodyPart if each in (*was.hit, part)), regains=None)
    if part is BodyPart.HEAD:
        return Condition(
            min(WS, 1), min(BS, 1), min(before.I, 1), max(before.W - 2, 0), replace(injuries, down=Down.COLLAPSED)
        )
    if part is BodyPart.BODY:
        after = Condition(WS, BS, min(before.I, 1), before.W - 1, injuries)
    else:
        pair = LEGS if part in LEGS else ARMS
        completes = part not in was.hit and all(limb in injuries.hit for limb in pair)
        lower = [min(value, 1) if completes else max(value - 1, 0) for value in (WS, BS)]
        skills = lower[0], lower[1] if part in ARMS else BS
        if any(old and not new for old, new in zip((WS, BS), skills, strict=True)):
            injuries = replace(injuries, lost=tuple(each for each in BodyPart if each in (*was.lost, part)))
        after = Condition(*skills, before.I, before.W, injuries)
    return knocked_down(after) if was.down is Down.KNOCKED_DOWN else after


def needs_toughness_test(after: Condition, part: BodyPart) -> bool:
    """Whether a wound that counted as `part` calls for a Toughness test."""
    return part is BodyPart.BODY and after.W > 0 and not after.injuries.down


def knocked_down(before: Condition) -> Condition:
    injuries = replace(before.injuries, down=Down.KNOCKED_DOWN, regains=(before.WS, before.BS))
    return replace(before, WS=min(before.WS, 1), BS=min(before.BS, 1), injuries=injuries)


def risen(before: Condition) -> Condition:
    WS, BS = before.injuries.regains or (before.WS, before.BS)
    return replace(before, WS=WS, BS=BS, injuries=replace(before.injuries, down=None, regains=None))


def injure(umpire: Umpire, unit: int, id: int, aimed: BodyPart | None) -> bool:
    """Inflicts one unsaved wound, where it was aimed or else where the die says. Returns whether the model lives."""
    model = umpire.unit(unit).model(id)
    die = None if aimed else umpire.dice.roll(1, Purpose.LOCATION)[0]
    part, before = aimed or LOCATIONS[(die or 1) - 1], condition_of(model)
    after, counted = after_hit(before, part), counts_as(before, part)
    umpire.record(Injured(unit, id, die, part, counted, after))
    if not after.W:
        umpire.record(Slain(unit, (id,)))
    elif needs_toughness_test(after, counted):
        limit = RollLimit(model.profile.T, (Reason(ReasonCode.TOUGHNESS, (model.profile.T,)),))
        if not umpire.test(unit, KindOfTest.KEEP_FEET, limit, Purpose.TOUGHNESS, id):
            umpire.record(ConditionChanged(unit, id, knocked_down(after)))
    return after.W > 0


def stand_up(umpire: Umpire, unit: int, model: Model) -> None:
    """In its Rally phase, a knocked-down model gets up, and a collapsed one does so if it passes a Strength test."""
    now = condition_of(model)
    limit = RollLimit(model.profile.S, (Reason(ReasonCode.OWN_STRENGTH, (model.profile.S,)),))
    collapsed = now.injuries.down is not Down.KNOCKED_DOWN
    if not collapsed or umpire.test(unit, KindOfTest.STAND_UP, limit, Purpose.STRENGTH, model.id):
        umpire.record(ConditionChanged(unit, model.id, risen(now)))
