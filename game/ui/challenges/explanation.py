"""Puts into words where a plan's chance came from."""

from game.i18n import tr, tr_name, translatable
from game.match.challenges.happenings import HappeningKind as Kind
from game.match.challenges.judge import Factor, Judgement
from game.model.battle import Battle
from game.model.rolls import ReasonCode
from game.model.units import Face
from game.text.quantities import decimal_text

_RARE = 0.02
_ATTACKS = (Kind.FIRE, Kind.OVERWATCH, Kind.BLOWS)
# By the kind of happening, and its face or its help.
_SENTENCES: dict[tuple[Kind, Face | ReasonCode | None], str] = {
    (Kind.SKIPPED, None): translatable("{unit} cannot carry out an order."),
    (Kind.POWER, None): translatable("{name} works on {target}."),
    (Kind.FIRE, None): translatable("Fire from {unit} harms {target}."),
    (Kind.OVERWATCH, None): translatable("Overwatch from {unit} harms {target}."),
    (Kind.BLOWS, None): translatable("Blows from {unit} harm {target}."),
    (Kind.ARMOUR, Face.FRONT): translatable("{unit} hits the front armour of {target}."),
    (Kind.ARMOUR, Face.FLANK): translatable("{unit} hits the side armour of {target}."),
    (Kind.ARMOUR, Face.REAR): translatable("{unit} hits the rear armour of {target}."),
    (Kind.FALLS, None): translatable("{name} is slain."),
    (Kind.CHARGE, None): translatable("The charge of {unit} reaches {target}."),
    (Kind.CHARGE, Face.FRONT): translatable("The charge of {unit} reaches the front of {target}."),
    (Kind.CHARGE, Face.FLANK): translatable("The charge of {unit} reaches the flank of {target}."),
    (Kind.CHARGE, Face.REAR): translatable("The charge of {unit} reaches the rear of {target}."),
    (Kind.MORALE_TEST, None): translatable("{unit} takes a morale test on its own Ld."),
    (Kind.MORALE_TEST, ReasonCode.INSPIRING_PRESENCE): translatable("{unit} takes a morale test on its general's Ld."),
    (Kind.BREAK_TEST, None): translatable("{unit} loses the fight, and is not Steadfast."),
    (Kind.BREAK_TEST, ReasonCode.STEADFAST): translatable("{unit} loses the fight, but is Steadfast."),
    (Kind.BREAK_TEST, ReasonCode.INSPIRING_PRESENCE): translatable("{unit} loses the fight, but has its general's Ld."),
    (Kind.FLEES, None): translatable("{unit} flees."),
}


def telling_factors(judgement: Judgement, battle: Battle, most: int) -> list[Factor]:
    """The factors that are worth a line, in order. If there are too many, those that swayed the chance least go."""

    def was_ordered(factor: Factor) -> bool:
        """Whether the player asked for it. Then it has its line even if it never came off."""
        kind, unit, target, *_ = factor.happening
        if kind in _ATTACKS and target is not None:
            return (battle.target(unit).side, battle.target(target).side) == (battle.side, 1 - battle.side)
        return kind in (Kind.POWER, Kind.CHARGE)

    factors = [factor for factor in judgement.factors if factor.share >= _RARE or was_ordered(factor)]
    kept = sorted(factors, key=_sway, reverse=True)[:most]
    return [factor for factor in factors if factor in kept]


def _sway(factor: Factor) -> float:
    """The part of the variance in the trials' results that this factor accounts for."""
    if factor.chance_then is None or factor.chance_otherwise is None:
        return 0.0
    return factor.share * (1 - factor.share) * (factor.chance_then - factor.chance_otherwise) ** 2


def factor_text(factor: Factor, battle: Battle) -> str:
    kind, unit, target, name, face, help = factor.happening
    target_name = "" if target is None else tr_name(battle.target(target).name)
    return tr(
        _SENTENCES[kind, face or help], unit=tr_name(battle.target(unit).name), target=target_name, name=tr_name(name)
    )


def means_text(factor: Factor) -> str:
    """An attack's mean hits and wounds. It is empty for anything else."""
    if factor.happening.kind not in _ATTACKS:
        return ""
    return tr(
        "On average, {hits} hits do {damage} damage.",
        hits=decimal_text(factor.hits),
        damage=decimal_text(factor.wounds),
    )
