"""The facts of an aftermath in words, each with its dice and the reason for its number."""

from typing import NamedTuple

from game.campaign import facts
from game.campaign.aftermath import FATES
from game.campaign.casualties import FRIEND_WITHIN
from game.campaign.experience import Earnings
from game.campaign.facts import Recovery
from game.campaign.roster import Fate, Outcome
from game.campaign.text.careers import fate_label, limbs_text
from game.campaign.text.summaries import supplies_text
from game.i18n import tr, tr_name, tr_plural, translatable
from game.model.units import LEGS, BodyPart
from game.text.lists import join_with_commas
from game.text.quantities import metres_text
from game.text.value_labels import label

_RECOVERY = {
    Recovery.USUAL: translatable("Each comes back on {needs}+."),
    Recovery.WON: translatable("Each comes back on {needs}+, because you won."),
    Recovery.MEDIC: translatable("Each comes back on {needs}+, because a medic survived."),
}
_FATES = {
    Fate.DEAD: translatable("{name} is dead."),
    Fate.MAIMED: translatable("{name} lives, but loses a limb: {part}."),
    Fate.LAID_UP: translatable("{name} will miss the next battle."),
    Fate.SCARRED: translatable("{name} recovers, with a scar: {part}."),
    Fate.MIRACLE: translatable("A miracle: {name} recovers, and gains Hatred."),
}
_GOOD_FATES = {Fate.DEAD: False, Fate.MAIMED: False, Fate.LAID_UP: None, Fate.SCARRED: True, Fate.MIRACLE: True}


class AftermathLine(NamedTuple):
    """`dice` pairs each face with whether it passed, or None if it was only added up. `good` is None for plain news."""

    text: str
    why: str = ""
    good: bool | None = None
    dice: tuple[tuple[int, bool | None], ...] = ()
    tip: str = ""


def pay_text(paid: facts.Paid) -> str:
    if paid.outcome is Outcome.CONCEDED:
        return tr("Conceding pays nothing.")
    if paid.outcome is Outcome.WON:
        return tr("The victory pays {supplies}.", supplies=supplies_text(paid.supplies))
    return tr("You get {supplies}, half of what a victory pays.", supplies=supplies_text(paid.supplies))


def describe_fact(fact: facts.AboutSomeone) -> AftermathLine:
    name = tr_name(fact.name)
    match fact:
        case facts.RecoveryRolled():
            return _recovery(fact)
        case facts.FateRolled():
            return _fate(fact)
        case facts.Returned():
            why = tr_plural(
                "{count} model had left the table, and needs no roll.",
                "{count} models had left the table, and need no roll.",
                fact.count,
            )
            return AftermathLine(tr("{name}: back in camp.", name=name), why, True)
        case facts.LimbsLost():
            text = tr("{name}: {injuries}.", name=name, injuries=limbs_text(fact.limbs))
            return AftermathLine(
                text, tr("What is lost in battle stays lost.") + " " + _limb_effect(fact.limbs[0]), False
            )
        case facts.VehicleLost(repair=int(price)):
            why = tr("It can be repaired for {supplies}, which is half its price.", supplies=supplies_text(price))
            return AftermathLine(tr("{name} is a wreck.", name=name), why)
        case facts.VehicleLost():
            return AftermathLine(tr("{name} exploded.", name=name), tr("There is nothing left to repair."), False)
        case facts.UnitLost():
            return AftermathLine(tr("Nobody is left of {name}.", name=name), tr("It is struck off the roster."), False)
        case facts.BackOnDuty():
            return AftermathLine(tr("{name} is fit to fight again.", name=name), good=True)
        case facts.Succeeded():
            return AftermathLine(tr("{name} is now the general.", name=name), tr("The most senior model succeeds."))
    assert isinstance(fact, facts.ExperienceEarned)
    return AftermathLine(name, earnings_text(fact.earned), True if fact.level else None)


def _recovery(fact: facts.RecoveryRolled) -> AftermathLine:
    text = tr_plural(
        "{name}: {back} of {count} fallen model came back.",
        "{name}: {back} of {count} fallen models came back.",
        len(fact.dice),
        name=tr_name(fact.name),
        back=fact.back,
    )
    dead = [tr_name(model) for model, die in zip(fact.models, fact.dice, strict=False) if die < fact.needs]
    tip = tr("The dead: {models}.", models=join_with_commas(dead)) if dead else ""
    dice = tuple((die, die >= fact.needs) for die in fact.dice)
    return AftermathLine(text, tr(_RECOVERY[fact.why], needs=fact.needs), None if dead else True, dice, tip)


def _fate(fact: facts.FateRolled) -> AftermathLine:
    first, second = fact.dice
    fields = {"first": first, "second": second, "total": fact.total, "distance": metres_text(FRIEND_WITHIN)}
    if fact.friend:
        why = tr(
            "{first} + {second}, +1 for {friend} within {distance}: {total}.", friend=tr_name(fact.friend), **fields
        )
    else:
        why = tr("{first} + {second}, with no survivor within {distance}: {total}.", **fields)
    tip = fate_table()
    if fact.part and fact.limb_dice:
        why += " " + tr("A {die} gave the limb.", die=fact.limb_dice[-1])
        tip += "\n" + _limb_effect(fact.part)
    elif fact.fate is Fate.DEAD and fact.total >= FATES[Fate.MAIMED]:
        why += " " + tr("There was no limb left to lose.")
    dice: list[tuple[int, bool | None]] = [(first, None), (second, None)]
    dice += [(die, number == len(fact.limb_dice)) for number, die in enumerate(fact.limb_dice, 1)]
    text = tr(_FATES[fact.fate], name=tr_name(fact.name), part=label(fact.part) if fact.part else "")
    return AftermathLine(text, why, _GOOD_FATES[fact.fate], tuple(dice), tip)


def fate_table() -> str:
    """A line for each row of the table that a fallen character rolls on."""
    tops = [*(least - 1 for least in list(FATES.values())[1:]), None]
    rows = zip(FATES.items(), tops, strict=True)
    return "\n".join(f"{least}{f'–{top}' if top else '+'}: {fate_label(fate)}" for (fate, least), top in rows)


def _limb_effect(limb: BodyPart) -> str:
    return tr("A leg halves the move, and costs 1 WS.") if limb in LEGS else tr("An arm costs 1 WS and 1 BS.")


def earnings_text(earned: Earnings) -> str:
    parts = (
        (earned.fighting, translatable("fighting +{points}")),
        (earned.destroying, translatable("kills +{points}")),
        (earned.winning, translatable("victory +{points}")),
        (earned.objective, translatable("objective +{points}")),
    )
    return join_with_commas(tr(words, points=points) for points, words in parts if points)
