"""An attack's target numbers in words, for the window's cards and the terminal alike."""

from collections.abc import Iterable, Sequence

from game.i18n import tr, tr_name, tr_plural
from game.model.rolls import Attempt, WoundPool
from game.model.units import Unit
from game.odds.averages import victim_of
from game.rules.wounds.attacks import Attack
from game.rules.wounds.feel_no_pain import to_feel_no_pain
from game.text.lists import join_with_commas
from game.text.quantities import reroll_targets_text


def describe_attack(attack: Attack, target: Unit) -> str:
    """Lists an attack's numbers, such as "14 shots, hit 4+, wound 5+, save 5+"."""
    victim = victim_of(attack, target)
    items = [
        _count(attack),
        # Translators: the roll that is needed to hit, as in "hit 4+".
        tr("hit {needs}", needs=reroll_targets_text(attack.to_hit)),
        _against_armour(attack) if target.vehicle else _wounding(attack),
    ]
    pools = () if target.vehicle else attack.pools
    save = attack.to_save(victim, pools[-1] if pools else None)
    if save.needs.value:
        items.append(tr("save {needs}", needs=reroll_targets_text(save)))
    elif not target.vehicle:
        items.append(tr("no save"))
    for pool in pools:
        if (other := attack.to_save(victim, pool)).chance != save.chance:
            items.append(_pool_save(pool, other))
    if pain := to_feel_no_pain(victim.profile, target):
        items.append(tr("Feel No Pain {roll}+", roll=pain.value))
    if attack.damage > 1 and not target.vehicle:
        items.append(tr("damage {number}", number=attack.damage))
    return join_with_commas(items)


def _pool_save(pool: WoundPool, save: Attempt) -> str:
    if pool.least == 6:
        needs = reroll_targets_text(save)
        return tr("save {needs} on a 6 to wound", needs=needs) if save.needs.value else tr("no save on a 6 to wound")
    if save.needs.value:
        return tr("save {needs} if the wound is a {die}+", needs=reroll_targets_text(save), die=pool.least)
    return tr("no save if the wound is a {die}+", die=pool.least)


def shots_text(attacks: Sequence[Attack]) -> str:
    """All the shots of these attacks, such as "6 shots", or "4 to 9 shots" if some are rolled for."""
    least, most = sum(min(attack.count_chances) for attack in attacks), sum(attack.most for attack in attacks)
    if least == most:
        return tr_plural("{count} shot", "{count} shots", most)
    return tr_plural("{least} to {count} shot", "{least} to {count} shots", most, least=least)


def _count(attack: Attack) -> str:
    if attack.shot_dice:
        # Translators: {dice} is such as "2d6".
        return tr("{dice} shots", dice=attack.shot_dice.times(attack.count))
    if attack.initiative is None:
        return tr_plural("{count} shot", "{count} shots", attack.count)
    return tr_plural("{count} blow", "{count} blows", attack.count)


def _wounding(attack: Attack) -> str:
    if attack.to_wound.needs.value is None:
        return tr("cannot wound")
    return tr("wound {needs}", needs=reroll_targets_text(attack.to_wound))


def _against_armour(attack: Attack) -> str:
    glance = attack.to_wound.needs.value
    if glance is None:
        return tr("cannot harm")
    if glance < 1:
        return tr("always penetrate")
    if glance < 6:
        needs = tr("glance {glance}, penetrate {penetrate}+", glance=glance, penetrate=glance + 1)
    else:
        needs = tr("glance {glance}", glance=glance)
    if attack.to_wound.needs.best_of:
        # Translators: {needs} is such as "glance 4, penetrate 5+".
        needs = tr("{needs} (the higher of two dice)", needs=needs)
    # Translators: dice that fail are rolled again. {needs} is such as "glance 4, penetrate 5+".
    return tr("{needs} (failures again)", needs=needs) if attack.to_wound.again else needs


def weapon_names(attacks: Iterable[Attack]) -> list[str]:
    """The name of each kind of weapon that makes these attacks."""
    return list(dict.fromkeys(tr_name(attack.weapon.name) for attack in attacks if attack.weapon))
