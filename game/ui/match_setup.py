"""What is chosen before a battle begins: its map, armies, players, seed and length."""

from dataclasses import dataclass, replace

import msgspec

from game.files.maps.loader import Map
from game.files.matchup import field_for, with_tempers
from game.files.saves.save_file import Save
from game.match.resume import players_of
from game.model.profiles import Army
from game.model.temper import Temper
from game.players.registry import HUMAN
from game.rules.dice import fresh_seed
from game.rules.engine import Engine
from game.ui.art.saved_map import AnyMap, SavedMap

DEFAULT_PLAYERS = HUMAN, "normal"


@dataclass(frozen=True)
class BattleSetup:
    map: AnyMap
    armies: tuple[Army, Army]
    players: tuple[str, str]
    seed: int
    rounds: int
    skirmish: bool | None = None  # None leaves it to the map.
    tempers: tuple[Temper | None, Temper | None] = (None, None)  # So does each of these.

    @classmethod
    def of_save(cls, save: Save, players: tuple[str, str] | None = None) -> "BattleSetup":
        """The set-up of a saved battle, with its own players unless others are given."""
        record = save.record
        seed = fresh_seed() if record.seed is None else record.seed
        map = SavedMap(record.field, save.scenery)
        return cls(map, record.armies, players or players_of(save), seed, record.field.rounds)

    @property
    def needs_briefing(self) -> bool:
        """Whether it has a mission or triggers, or a map that has a briefing and places units or brings its armies."""
        field = self.map.field
        peopled = field.placements or (isinstance(self.map, Map) and any(self.map.armies))
        return bool(field.scenario.mission or field.scenario.triggers or (field.briefing and peopled))

    def again(self) -> "BattleSetup":
        """The same set-up with new dice."""
        return replace(self, seed=fresh_seed())

    def start(self) -> Engine:
        """Raises Refused if an army does not fit its zone."""
        skirmish = self.map.field.skirmish if self.skirmish is None else self.skirmish
        field = msgspec.structs.replace(field_for(self.map.field, self.armies), rounds=self.rounds, skirmish=skirmish)
        return Engine.start(with_tempers(field, self.tempers), self.armies, self.seed)
