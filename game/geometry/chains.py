"""Whether bodies stand in one chain."""

from game.geometry.bodies import Crowd
from game.geometry.points import EPSILON


def slack(crowd: Crowd, link: float) -> float:
    """The fewest metres by which gaps must shrink to join all the bodies with links no longer than `link`."""
    if len(crowd) < 2:
        return 0.0
    excess = (crowd.gaps(crowd) - link).tolist()
    outside, total = dict(enumerate(excess[0])), 0.0
    del outside[0]
    while outside:
        nearest = min(outside, key=outside.__getitem__)
        over = outside.pop(nearest)
        total += over if over > EPSILON else 0.0
        row = excess[nearest]
        outside = {index: min(over, row[index]) for index, over in outside.items()}
    return total
