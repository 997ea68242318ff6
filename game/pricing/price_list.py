"""The fair prices of what an army file offers: its options, and whole lists."""

import math
from collections.abc import Iterable

from game.files.armies.army_list import ArmyList
from game.files.armies.wargear import Option, equipped
from game.model.profiles import Profile
from game.pricing.formula import exact_price, fair_price


def fair_option_price(option: Option, profiles: Iterable[Profile]) -> int:
    """What an option adds, on average, to the price of those of an army's profiles that may take it.

    It is never free: a weapon that is no better than the one that it replaces still gives a choice.
    """
    takers = [profile for profile in profiles if option.room_on(profile)]
    added = math.fsum(exact_price(equipped(profile, (option,))) - exact_price(profile) for profile in takers)
    return max(round(added / max(len(takers), 1)), 1)


def fair_list_price(listed: ArmyList, profiles: Iterable[Profile]) -> int:
    """What a list would cost if each of its models and options had its fair price."""
    offered = tuple(profiles)
    models = sum(fair_price(model) for unit in listed.units for model in unit.models)
    bought = (count * fair_option_price(option, offered) for unit in listed.units for option, count in unit.options)
    return models + sum(bought)
