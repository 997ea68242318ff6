"""An enemy that deploys and then only passes, which any player of a mission should beat."""

from game.bots import Player, decisions, orders, player, refusal


class Passive(Player):
    """It deploys as `normal` does, and leaves to `normal` whatever the rules will not let it pass."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self._normal = player("normal", seed)

    def decide(self, battle, decision):
        passing = orders.EndPhase() if isinstance(decision, decisions.Act) else orders.Decline()
        if isinstance(decision, decisions.Deployment) or refusal(battle, decision, passing):
            return self._normal.decide(battle, decision)
        return passing
