"""The fair price of a piece of wargear."""

import math
from collections.abc import Iterable
from itertools import islice

from game.files.armies.wargear import Option, can_equip, equipped
from game.model.profiles import Profile
from game.pricing.formula import exact_price

# An option may be for a thousand profiles, and these few stand for them all.
_MOST_TAKERS = 4


def fair_option_price(option: Option, profiles: Iterable[Profile]) -> int:
    """What an option adds, on average, to the price of those of an army's profiles that may take it.

    It is never free: a weapon that is no better than the one that it replaces still gives a choice.
    """
    able = (profile for profile in profiles if option.room_on(profile) and can_equip([profile], [(option, 1)]))
    added = [exact_price(equipped(each, (option,))) - exact_price(each) for each in islice(able, _MOST_TAKERS)]
    return max(round(math.fsum(added) / max(len(added), 1)), 1)
