"""What must hold of powers, worked out from the events alone."""

from game.model import events as ev

STATS = ("S", "T", "A", "Ld", "Sv", "move")


class PowerChecker:
    def __init__(self):
        self.tried = set()

    def check(self, event, battle, gaps):
        """`battle` is as it stood just before the event, and `gaps` measures between two lists of models."""
        if isinstance(event, ev.PowerTried):
            unit, target = battle.units[event.unit], battle.units[event.target]
            caster, attempt = unit.model(event.model), (battle.round, event.unit, event.model)
            assert unit.side == battle.side and battle.phase in ("movement", "shooting")
            assert event.power in caster.profile.powers and not unit.fleeing and not caster.injuries.down
            assert (target.side == unit.side) == (event.power.target == "friend")
            indoors = target.holds or battle.units[event.unit].holds
            assert indoors or gaps([caster], target.models).min() <= event.power.range + 0.05
            assert attempt not in self.tried, "two powers in one turn"
            self.tried.add(attempt)
        elif isinstance(event, ev.PowerBegan):
            under = [(each.power.key, each.side) for each in battle.units[event.unit].powers]
            assert (event.effect.power.key, event.effect.side) not in under, "a power added to itself"
        elif isinstance(event, ev.Healed):
            assert event.condition.W <= battle.units[event.unit].entry.models[event.model].W
        elif isinstance(event, ev.PhaseBegan) and event.phase == "movement":
            self.check_powers_have_ended(battle)

    def check_powers_have_ended(self, battle):
        for unit in battle.standing():
            assert all(effect.side != battle.side for effect in unit.powers), "a power outlasted its turn"
            for model in () if unit.powers else unit.models:
                listed = unit.entry.models[model.id]
                assert all(getattr(model.profile, stat) == getattr(listed, stat) for stat in STATS)
