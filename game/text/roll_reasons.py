"""The reasons for a target number or a score, in words."""

from collections.abc import Iterable

from game.i18n import tr, tr_plural, translatable
from game.model.rolls import Reason, ReasonCode
from game.rules.special.registry import find_rule
from game.text.lists import join_with_commas

# Each reason's message, followed by the names of the fields that its values fill.
_REASONS: dict[ReasonCode, tuple[str, ...]] = {
    ReasonCode.BALLISTIC_SKILL: (translatable("BS {bs}"), "bs"),
    ReasonCode.SECOND_CHANCE: (translatable("BS {bs} rolls a miss again"), "bs"),
    ReasonCode.SNAP_MOVED: (translatable("snap shots: a heavy weapon that moved"),),
    ReasonCode.SNAP_GROUNDED: (translatable("snap shots: gone to ground"),),
    ReasonCode.SNAP_OUT_OF_RANKS: (translatable("snap shots: out of ranks"),),
    ReasonCode.SNAP_RALLIED: (translatable("snap shots: just rallied"),),
    ReasonCode.SNAP_OVERWATCH: (translatable("snap shots: overwatch"),),
    ReasonCode.WEAPON_SKILL: (translatable("WS {ws} against WS {enemy_ws}"), "ws", "enemy_ws"),
    ReasonCode.CHARGING: (translatable("+1 A for charging"),),
    ReasonCode.TWO_WEAPONS: (translatable("+1 A for two weapons"),),
    ReasonCode.STRENGTH: (translatable("S {strength} against T {toughness}"), "strength", "toughness"),
    ReasonCode.ARMOUR: (translatable("{save}+ armour"), "save"),
    ReasonCode.PIERCED: (translatable("AP {ap} pierces {save}+ armour"), "save", "ap"),
    ReasonCode.NO_ARMOUR: (translatable("no armour"),),
    ReasonCode.ARMOUR_IGNORED: (translatable("{save}+ armour is ignored"), "save"),
    ReasonCode.COVER: (translatable("{save}+ cover"), "save"),
    ReasonCode.GROUNDED: (translatable("{save}+ cover, gone to ground"), "save"),
    ReasonCode.INVULNERABLE: (translatable("{save}+ invulnerable"), "save"),
    ReasonCode.FEEL_NO_PAIN: (translatable("Feel No Pain {roll}+"), "roll"),
    ReasonCode.LANDING: (translatable("landing in difficult ground, a 1 fails"),),
    ReasonCode.DANGEROUS: (translatable("a 1 fails"),),
    ReasonCode.LEADERSHIP: (translatable("Ld {ld}"), "ld"),
    ReasonCode.INSPIRING_PRESENCE: (translatable("the general's Ld {ld}"), "ld"),
    ReasonCode.LOST_BY: (translatable("−{margin} for losing by {margin}"), "margin"),
    ReasonCode.LOWEST_INITIATIVE: (translatable("lowest I {initiative}"), "initiative"),
    ReasonCode.AIMED: (translatable("BS {bs}, −{penalty} for aiming"), "bs", "penalty"),
    ReasonCode.SPOTTED: (translatable("BS {bs}, −1 for indirect fire at what only a friend sees"), "bs"),
    ReasonCode.UNSEEN: (translatable("indirect fire at what nobody sees"),),
    ReasonCode.TOUGHNESS: (translatable("T {toughness}"), "toughness"),
    ReasonCode.OWN_STRENGTH: (translatable("S {strength}"), "strength"),
    ReasonCode.SUPPORTING: (translatable("supporting attacks, one each"),),
    ReasonCode.RANKS: (translatable("+{bonus} for ranks"), "bonus"),
    ReasonCode.FLANK: (translatable("+{bonus} for the flank"), "bonus"),
    ReasonCode.REAR: (translatable("+{bonus} for the rear"), "bonus"),
    ReasonCode.BANNER: (translatable("+{bonus} for a banner"), "bonus"),
    ReasonCode.HIGH_GROUND: (translatable("+{bonus} for higher ground"), "bonus"),
    ReasonCode.AFRAID: (translatable("afraid"),),
    ReasonCode.SNAP_SHAKEN: (translatable("snap shots: shaken"),),
    ReasonCode.SNAP_STUNNED: (translatable("snap shots: stunned"),),
    ReasonCode.SNAP_JINKED: (translatable("snap shots: jinked"),),
    ReasonCode.SNAP_SPEED: (translatable("snap shots: moving too fast"),),
    ReasonCode.SNAP_FLYER: (translatable("snap shots: the target is a flyer"),),
    ReasonCode.JINK: (translatable("{save}+ cover, jinking"), "save"),
    ReasonCode.FRONT_ARMOUR: (translatable("S {strength} against front armour {armour}"), "strength", "armour"),
    ReasonCode.SIDE_ARMOUR: (translatable("S {strength} against side armour {armour}"), "strength", "armour"),
    ReasonCode.REAR_ARMOUR: (translatable("S {strength} against rear armour {armour}"), "strength", "armour"),
    ReasonCode.WALLS: (translatable("S {strength} against armour {armour}"), "strength", "armour"),
    ReasonCode.ARMOUR_PIERCING: (translatable("+{bonus} for AP {ap}"), "bonus", "ap"),
    ReasonCode.OPEN_TOPPED: (translatable("+{bonus} for open-topped"), "bonus"),
    ReasonCode.CANNOT_EXPLODE: (translatable("only AP 1 or 2 can make it explode"),),
    ReasonCode.HAMMER_OF_WRATH: (translatable("Hammer of Wrath"),),
    ReasonCode.POWER: (translatable("a power needs no roll to hit"),),
    ReasonCode.POWER_AT_FLYER: (translatable("a power hits a flyer only on a 6"),),
    ReasonCode.RAM: (translatable("a ram"),),
    ReasonCode.BLAST: (translatable("the blast"),),
    ReasonCode.DEATH_OR_GLORY: (translatable("Death or Glory"),),
    ReasonCode.ROUGH_GOING: (translatable("a 1 costs 1 HP and immobilises it"),),
    ReasonCode.SPECIAL_RULE: (translatable("a special rule"),),
    ReasonCode.CRASH: (translatable("it crashes on a 1 or a 2"),),
}


def rule_label(written: str) -> str:
    """The title of the special rule that is written so."""
    rule = find_rule(written)
    return rule.label if rule else written


def reason_text(reason: Reason) -> str:
    """One reason as an item of a list, such as "S 4 against T 3"."""
    if reason.rule and (rule := find_rule(reason.rule)):
        if reason.why is ReasonCode.SPECIAL_RULE:
            return rule.label
        # Translators: a reason and the special rule that it comes from, such as "6+ cover (Stealth)".
        return tr("{reason} ({rule})", reason=reason_text(Reason(reason.why, reason.values)), rule=rule.label)
    match reason.why, reason.values:
        case ReasonCode.SLAIN, (models,):
            return tr_plural("{count} kill", "{count} kills", models)
        case ReasonCode.STEADFAST, (ranks, enemy_ranks):
            return tr_plural(
                "Steadfast: {count} rank against {enemy_ranks}",
                "Steadfast: {count} ranks against {enemy_ranks}",
                ranks,
                enemy_ranks=enemy_ranks,
            )
        case ReasonCode.DISRUPTED, (ranks, enemy_ranks):
            return tr_plural(
                "Disrupted, so not Steadfast despite {count} rank against {enemy_ranks}",
                "Disrupted, so not Steadfast despite {count} ranks against {enemy_ranks}",
                ranks,
                enemy_ranks=enemy_ranks,
            )
    message, *fields = _REASONS[reason.why]
    return tr(message, **dict(zip(fields, reason.values, strict=False)))


def reasons_text(reasons: Iterable[Reason]) -> str:
    return join_with_commas(map(reason_text, reasons))
