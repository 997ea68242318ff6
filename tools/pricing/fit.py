"""Fits the coefficients of the formula for fair prices to a file of battles.

python -m tools.pricing.fit --write
"""

import argparse
import math
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from msgspec.structs import asdict, replace

from game.pricing import coefficients
from game.pricing.coefficients import FITTED, Coefficients
from game.pricing.formula import exact_price, model_worth
from game.pricing.standard_enemy import STANDARD_ENEMY
from tools.pricing.evidence import FEWEST_BATTLES, Evidence
from tools.pricing.results import add_results_option, read_results

# What each coefficient is believed to be before any battle, and the doubt in its logarithm.
BELIEFS = {
    "attack": (0.72, 0.15),
    "toughness": (0.5, 0.2),
    "pace": (0.25, 0.5),
    "nerve": (0.2, 0.5),
    "closing": (0.6, 0.5),
    "range": (0.7, 0.4),
    "moving": (1.0, 0.6),
    "area": (1.0, 0.4),
    "indirect": (1.5, 0.4),
    "melee": (0.28, 0.5),
    "body": (0.5, 0.6),
    "unit": (2.0, 0.7),
    "seat": (0.15, 0.5),
    "support": (1.0, 0.4),
    "vehicle": (1.0, 0.3),
    "flyer": (0.6, 0.4),
    "regiment": (0.9, 0.3),
    "character": (0.9, 0.3),
    "monster": (0.7, 0.3),
}


def costs_of(evidence, fit=FITTED):
    """What each unit is worth, at the size that it really had."""
    return evidence.by_unit([model_worth(profile, fit) for profile in evidence.profiles]) + fit.scale * fit.unit


def fitted(evidence):
    """The best coefficients, and each one's standard error as a share of it."""
    usual, doubts = np.array(list(BELIEFS.values())).T

    def with_factors(factors):
        return Coefficients(scale=FITTED.scale, **dict(zip(BELIEFS, (usual * factors).tolist(), strict=True)))

    logs, covariance = evidence.best_factors(lambda each: costs_of(evidence, with_factors(each)), doubts)
    return _to_scale(with_factors(np.exp(logs))), dict(zip(BELIEFS, np.sqrt(covariance.diagonal()), strict=True))


def _to_scale(fit):
    """Battles show only how prices compare. The scale is that at which the standard enemy costs its own points."""
    for _ in range(3):
        dear = math.fsum(each.share * exact_price(each.profile, fit) / each.profile.points for each in STANDARD_ENEMY)
        fit = replace(fit, scale=fit.scale / dear)
    return Coefficients(**{name: round(value, 3) for name, value in asdict(fit).items()})


def report(evidence, fit, errors):
    for name, error in errors.items():
        print(f"{name:<10} {getattr(fit, name):6.3f} ± {error:.0%}")
    costs, kinds = costs_of(evidence, fit), defaultdict(list)
    lead, _, unexplained = evidence.explain_margins(costs)
    print(f"\n{len(unexplained)} battles. Twice the points lead by {lead:.2f}.")
    print(f"Margins vary by {evidence.margins.std():.3f}, and by {unexplained.std():.3f} after prices and luck.\n")
    for at, unit in enumerate(evidence.units):
        kinds[unit.kind].append(at)
    usual = evidence.done.sum() / costs.sum()
    ratios = {kind: evidence.done[at].sum() / costs[at].sum() / usual for kind, at in kinds.items()}
    for kind in sorted(ratios, key=ratios.get):
        print(f"{kind:<16} did {ratios[kind]:.2f} of its price, in {len(kinds[kind])} units")


def write(fit):
    file = Path(coefficients.__file__)
    text = file.read_text(encoding="utf-8")
    for name, value in asdict(fit).items():
        text = re.sub(rf"(?<= {name}: float = )[\d.]+", str(value), text)
    file.write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--write", action="store_true", help="put the coefficients in game/pricing/coefficients.py")
    add_results_option(parser)
    args = parser.parse_args()
    if len(results := read_results(args.results)) < FEWEST_BATTLES:
        parser.error(f"{args.results} has fewer than {FEWEST_BATTLES} battles. Play more with tools.pricing.sample.")
    evidence = Evidence(results)
    fit, errors = fitted(evidence)
    report(evidence, fit, errors)
    if args.write:
        write(fit)


if __name__ == "__main__":
    main()
