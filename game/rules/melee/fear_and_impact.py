"""What comes before the blows of a round: fear tests, and the hits of chargers that have an impact."""

from collections.abc import Iterable, Mapping

from game.geometry.shapes.points import EPSILON
from game.model.battle import Battle
from game.model.blows import BEFORE_BLOWS
from game.model.events import Frightened, KindOfTest
from game.model.profiles import Profile
from game.model.rolls import Reason, RollLimit, TargetNumber
from game.model.units import Model, Unit
from game.rules.melee.melee_attacks import hulls_touched, wounding_in_melee
from game.rules.morale.leadership import leadership_test, take_leadership_test
from game.rules.movement.spacing import TOUCH
from game.rules.special.registry import attack_rules, rules_in, rules_of, unit_rules
from game.rules.special.special_rule import SpecialRule
from game.rules.umpire import Umpire
from game.rules.wounds.attacks import Attack


def causes_fear(rules: Iterable[SpecialRule]) -> bool:
    return any(rule.causes_fear for rule in rules)


def _enemies(battle: Battle, unit: Unit) -> list[Unit]:
    return [battle.units[id] for id in (*unit.foes, *hulls_touched(battle, unit))]


def _touching(unit: Unit, other: Unit) -> list[Model]:
    """The unit's models that touch the other."""
    touches = unit.bases.gaps(other.footprint).min(axis=1) <= TOUCH + EPSILON
    return [model for model, does in zip(unit.models, touches, strict=True) if does]


def fear_test(battle: Battle, unit: Unit) -> RollLimit | None:
    """The test that a unit in a fight must take before the blows, if any."""
    fearsome = [enemy for enemy in _enemies(battle, unit) if causes_fear(rules_in(enemy))]
    if not fearsome or unit.vehicle or causes_fear(unit_rules([model.profile for model in unit.models])):
        return None
    faces = any(causes_fear(rules_of(model.profile)) for enemy in fearsome for model in _touching(enemy, unit))
    return leadership_test(battle, unit, KindOfTest.FEAR) if faces else None


def take_fear_tests(umpire: Umpire, ids: Iterable[int]) -> None:
    for id in ids:
        test = fear_test(umpire.battle, umpire.unit(id))
        if test and not take_leadership_test(umpire, id, KindOfTest.FEAR, test):
            umpire.record(Frightened(id))


def impact_rule(profile: Profile) -> SpecialRule | None:
    """The rule by which a model makes the most hits when it charges, if it has any."""
    rules = (rule for rule in rules_of(profile) if rule.impact_hits())
    return max(rules, key=lambda rule: rule.impact_hits(), default=None)


def impacts(battle: Battle, unit: Unit, foes: Mapping[int, int]) -> list[Attack]:
    """The hits that a unit makes before any blow. Each model hits an enemy that it touches: its target if it can."""
    if not unit.charging or not any(rule.impact_hits() for rule in rules_in(unit)):
        return []
    targets: dict[int, int] = {}
    for enemy in _enemies(battle, unit):
        for model in _touching(unit, enemy):
            if model.id not in targets or foes.get(model.id) == enemy.id:
                targets[model.id] = enemy.id
    return impacts_on(battle, unit, targets)


def impacts_on(battle: Battle, unit: Unit, targets: Mapping[int, int]) -> list[Attack]:
    """The hits of those of a unit's models that have charged into these targets."""
    groups: dict[tuple[int, int, int, Reason, tuple[str, ...]], list[int]] = {}
    for model in unit.models:
        if model.id in targets and (rule := impact_rule(own := model.profile)):
            kind = targets[model.id], own.S, rule.impact_hits(), rule.reason, attack_rules(own)
            groups.setdefault(kind, []).append(model.id)
    return [
        Attack(
            unit=unit.id,
            target=target,
            models=tuple(models),
            weapon=None,
            count=hits * len(models),
            hit=TargetNumber(1, (reason,)),
            wound=wounding_in_melee(S, battle.units[target]),
            initiative=BEFORE_BLOWS,
            bearer_rules=bearer_rules,
        )
        for (target, S, hits, reason, bearer_rules), models in groups.items()
    ]
