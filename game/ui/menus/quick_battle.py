"""What Quick battle chooses for the player."""

import random

from game.files.armies.reader import load_army
from game.files.catalog import army_lists_by_faction
from game.files.maps.generator.recipe import RANDOM_MAP
from game.files.maps.loader import load_map
from game.files.matchup import DEFAULT_ARMIES
from game.files.missions.reader import built_in_missions
from game.ui.match_setup import DEFAULT_PLAYERS, BattleSetup


class QuickBattles:
    """Sets up battles on random maps. None has the mission or the enemy of the one before it."""

    def __init__(self) -> None:
        self._mission = self._enemy = ""

    def set_up(self, seed: int) -> BattleSetup:
        own, pick = DEFAULT_ARMIES[0], random.Random(seed).choice
        self._mission = pick([name for name in built_in_missions() if name != self._mission])
        self._enemy = pick([name for _, name, _ in army_lists_by_faction() if name not in (own, self._enemy)])
        map = load_map(RANDOM_MAP, self._mission, seed)
        return BattleSetup(map, (load_army(own), load_army(self._enemy)), DEFAULT_PLAYERS, seed, map.field.rounds)
