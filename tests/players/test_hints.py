"""The reasons that the computer gives for its options."""

import gettext

import pytest

from game import bots, i18n
from game.model.orders import Charge
from game.players.registry import PLAYER_NAMES, player_label
from tests.support.builders import Table, regiment


class Bracketed(gettext.NullTranslations):
    def gettext(self, message):
        return f"«{message}»"


@pytest.fixture
def bracketed():
    i18n.use_catalog(Bracketed())
    yield
    i18n.use_catalog(gettext.NullTranslations())


def test_every_reason_in_a_battle_is_made_of_whole_translated_sentences(bracketed):
    game = bots.new_game("steading", ("watch-skirmish", "horde-skirmish"), seed=4)
    while decision := game.decision:
        options = bots.sensible_orders(game.battle, decision)
        for option in options:
            assert option.why.startswith("«") and option.why.endswith(".»") and "{" not in option.why
        game.give(options[0].order)


def test_the_hint_for_a_charge_on_a_regiment_names_the_side_that_it_meets():
    table = Table(regiment(20, (400, 320), facing=90, WS=6), regiment(15, (500, 300), facing=0), phase="charge")
    order, why = bots.hint(table.battle, table.decision)
    assert order == Charge(0, 1) and why.startswith(f"Charge {table.unit(1).name} in the flank: ")


def test_every_player_has_a_label_of_its_own_and_a_bot_keeps_its_name():
    assert len({player_label(name) for name in PLAYER_NAMES}) == len(PLAYER_NAMES)
    assert player_label("my{bot}.py:Mine") == "Computer: my{bot}.py:Mine"
