"""Short words for how a campaign and its battles stand."""

from game.campaign.files.save_file import CampaignHeader
from game.campaign.progress import Stage
from game.campaign.roster import Outcome
from game.i18n import tr, tr_plural, translatable_context

_OUTCOMES = {
    Outcome.WON: translatable_context("outcome of a battle", "Victory"),
    Outcome.DRAWN: translatable_context("outcome of a battle", "Draw"),
    Outcome.LOST: translatable_context("outcome of a battle", "Defeat"),
    Outcome.CONCEDED: translatable_context("outcome of a battle", "Conceded"),
}


def outcome_label(outcome: Outcome) -> str:
    return tr(_OUTCOMES[outcome])


def record_text(won: int, fought: int) -> str:
    return tr_plural("{won} of {count} battle won", "{won} of {count} battles won", fought, won=won)


def progress_text(header: CampaignHeader) -> str:
    """Such as "In battle, 2 of 3 battles won"."""
    record = record_text(header.won, len(header.battles))
    if header.stage is Stage.BATTLE:
        return tr("In battle, {record}", record=record) if header.battles else tr("In the first battle")
    if header.stage is Stage.ENDED:
        return tr("Over, {record}", record=record)
    return record if header.battles else tr("Before the first battle")


def supplies_text(count: int) -> str:
    return tr_plural("{count} supply", "{count} supplies", count)
