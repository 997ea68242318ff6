"""Feel No Pain: a model's own, or what a medic gives its unit."""

from collections.abc import Iterable, Sequence

from game.cache import cached
from game.model.profiles import Profile
from game.model.rolls import Reason, ReasonCode, TargetNumber
from game.model.units import Model, Unit
from game.rules.special.registry import rules_of


def to_feel_no_pain(profile: Profile, unit: Unit | None = None) -> TargetNumber | None:
    """What a model of this profile needs to ignore a wound. Without its `unit`, no medic is counted."""
    return _best(profile, _medics(unit).values() if unit else ())


def feel_no_pain_in_turn(unit: Unit, victims: Sequence[Model]) -> list[TargetNumber | None]:
    """What each victim needs, given that those before it have died. So a medic helps until the moment that it dies."""
    medics, needs = dict(_medics(unit)), []
    for model in victims:
        needs.append(_best(model.profile, medics.values()))
        medics.pop(model.id, None)
    return needs


def _best(profile: Profile, given: Iterable[TargetNumber]) -> TargetNumber | None:
    if profile.armour:
        return None
    own = profile.feel_no_pain
    best = None if own is None else TargetNumber(own, (Reason(ReasonCode.FEEL_NO_PAIN, (own,)),))
    for needs in given:
        if not best or needs.chance > best.chance:
            best = needs
    return best


@cached
def _medics(unit: Unit) -> dict[int, TargetNumber]:
    """The best Feel No Pain that each model gives the whole unit, by its id. Most give none."""
    given = [
        (model.id, TargetNumber(value, (rule.reason,)))
        for model in unit.models
        if model.profile.rules
        for rule in rules_of(model.profile)
        if (value := rule.unit_feel_no_pain())
    ]
    return dict(sorted(given, key=lambda each: each[1].chance))
