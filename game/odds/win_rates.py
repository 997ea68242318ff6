"""How far a win rate from a number of battles can be trusted."""

import math


def win_rate_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a win rate, which stays sound for few games and lopsided results."""
    if not games:
        return 0.0, 1.0
    z, rate = 1.96, wins / games
    middle, half = rate + z * z / (2 * games), z * math.sqrt(rate * (1 - rate) / games + (z / (2 * games)) ** 2)
    scale = 1 + z * z / games
    return max((middle - half) / scale, 0.0), min((middle + half) / scale, 1.0)
