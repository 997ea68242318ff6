"""The words for the two ways to play a battle on a server."""

from game.i18n import tr


def pace_name(correspondence: bool) -> str:
    return tr("By correspondence") if correspondence else tr("Live")


def pace_text(correspondence: bool) -> str:
    if correspondence:
        return tr(
            "A turn at a time. Both deploy unseen. While you are away, your standing answers and the computer make "
            "your small choices."
        )
    return tr("Both players are there, and the battle waits for each of their choices.")
