"""What the camp has to sell, in words."""

from game.campaign import camp
from game.campaign.camp import Offer, Ware
from game.campaign.roster import Roster
from game.i18n import tr, tr_name
from game.text.lists import join_with_commas
from game.text.quantities import models_text
from game.text.value_labels import label


def offer_text(roster: Roster, offer: Offer) -> tuple[str, str]:
    """What is bought, and a few words on what that does."""
    soldier = offer.soldier
    if offer.option:
        return tr_name(offer.option.name), tr("For {model}", model=tr_name(soldier.title))
    if offer.limb:
        return tr("Artificial limb: {part}", part=label(offer.limb)), tr("For {model}", model=tr_name(soldier.title))
    if offer.ware is Ware.REPAIR:
        return tr("Repair"), tr("The wreck can fight again")
    if offer.ware is Ware.RECRUIT:
        size = len(camp.new_unit(roster, soldier.profile).models)
        weapons = dict.fromkeys(tr_name(weapon.name) for weapon in soldier.profile.weapons)
        return tr_name(soldier.profile.name), join_with_commas((models_text(size) if size > 1 else "", *weapons))
    if offer.ware is Ware.EXTRA_MODEL:
        return tr_name(soldier.armed.name), tr("One more for the unit")
    return tr_name(soldier.armed.name), tr("A replacement for one of the dead")
