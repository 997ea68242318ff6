"""Whether round bases stand in one chain, and clear of one another."""

import math
from itertools import combinations

from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import EPSILON


def chain_shortfall(bases: BodyGroup, link: float) -> float:
    """The fewest metres by which gaps must shrink to join all the round bases with links no longer than `link`."""
    bodies, total = bases.bodies, 0.0
    # Each round base that is still outside the chain, with its gap to the nearest that is in.
    outside = [(math.inf, body.at, body.base.width / 2) for body in bodies[1:]]
    joined = [(body.at, body.base.width / 2) for body in bodies[:1]]
    while outside:
        if not joined:
            outside.remove(nearest := min(outside))
            total += nearest[0] - link
            joined.append(nearest[1:])
        (centre, own), rest = joined.pop(), []
        for least, at, radius in outside:
            gap = math.dist(centre, at) - own - radius
            if gap - link <= EPSILON:
                joined.append((at, radius))
            else:
                rest.append((gap if gap < least else least, at, radius))
        outside = rest
    return total


def any_overlap(bases: BodyGroup) -> bool:
    """Whether any two of these round bases overlap."""
    discs = [(body.at, body.base.width / 2) for body in bases.bodies]
    return min([math.dist(a, b) - r - s for (a, r), (b, s) in combinations(discs, 2)], default=0.0) < -EPSILON
