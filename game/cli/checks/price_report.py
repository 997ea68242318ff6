"""What `check` says about an army's prices."""

from game.files.armies.reader import ArmySource
from game.files.armies.wargear import Option
from game.i18n import tr, tr_name, tr_plural
from game.model.profiles import Profile
from game.pricing.formula import fair_price
from game.pricing.options import fair_option_price
from game.text.quantities import fair_price_text, points_text

# A file may have thousands, which would take minutes.
MOST_PRICED = 100


def price_report(source: ArmySource) -> tuple[dict[str, object], list[str]]:
    """The facts, and a line for each price that is not the fair one. What the list fields is priced first."""
    units = source.listed.units
    bought: list[Profile | Option] = [model for unit in units for model in unit.models]
    bought += [option for unit in units for option, count in unit.options for _ in range(count)]
    offered = list(dict.fromkeys((*bought, *source.profiles, *source.options)))
    fair = {
        each: fair_price(each) if isinstance(each, Profile) else fair_option_price(each, source.profiles)
        for each in offered[:MOST_PRICED]
    }
    total = sum(fair[each] for each in bought) if fair.keys() >= set(bought) else None
    lines = [
        f"  {tr_name(each.name)}: {points_text(each.points)}, {fair_price_text(price)}"
        for each, price in fair.items()
        if each.points != price
    ]
    if total is not None:
        heading = tr_plural(
            "At fair prices it would cost {count:,} point.", "At fair prices it would cost {count:,} points.", total
        )
        lines.insert(0, heading if lines else tr("Its prices are the fair ones."))
    if len(offered) > MOST_PRICED:
        lines.append(tr("Only the first {most} profiles and options were priced.", most=MOST_PRICED))
    prices = {
        section: {
            each.key: {"points": each.points, "fair": price} for each, price in fair.items() if isinstance(each, kind)
        }
        for section, kind in (("profiles", Profile), ("options", Option))
    }
    return {"fair_points": total, "prices": prices}, lines
