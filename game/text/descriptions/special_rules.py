"""The rulebook's page of special rules, made from their registry."""

from game.i18n import tr, translatable
from game.rules.special.registry import rules_for
from game.rules.special.special_rule import Bearer
from game.text.quantities import with_chosen_distances

_HEADINGS = {
    Bearer.MODEL: translatable("Rules of models"),
    Bearer.VEHICLE: translatable("Rules of vehicles"),
    Bearer.WEAPON: translatable("Rules of weapons"),
}


def special_rules_page() -> str:
    """The rulebook's page that lists every special rule, in Markdown."""
    lines = [
        "# " + tr("Special rules"),
        "",
        tr("A model, a vehicle or a weapon may have any of the rules in its table."),
    ]
    for bearer, heading in _HEADINGS.items():
        lines += ["", "## " + tr(heading), ""]
        lines += [_row(tr("Rule"), tr("In an army file"), tr("Effect")), "|---|---|---|"]
        for rule in sorted((each() for each in rules_for(bearer)), key=lambda rule: rule.label):
            title = f"[{rule.label}]({rule.section})" if rule.section else f"**{rule.label}**"
            written = f"{rule.name} N" if rule.numbers else rule.name
            lines.append(_row(title, f"`{written}`", with_chosen_distances(rule.description)))
    return "\n".join(lines) + "\n"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
