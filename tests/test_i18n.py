import gettext
import io

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from game.i18n import cached_per_language, tr, tr_context, tr_plural, translatable_context, use_catalog


@pytest.fixture
def russian():
    catalog, compiled = Catalog(locale="ru", fuzzy=False), io.BytesIO()
    catalog.add("{unit} rams {target}.", "Цель «{target}»: таран, {unit}.")
    catalog.add(("{count} model", "{count} models"), ("{count} модель", "{count} модели", "{count} моделей"))
    catalog.add("Save", "Спасбросок", context="roll")
    write_mo(compiled, catalog)
    yield gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    use_catalog(gettext.NullTranslations())


def test_a_translation_orders_its_own_fields_and_has_its_own_plurals(russian):
    use_catalog(russian)
    assert tr("{unit} rams {target}.", unit="A", target="B") == "Цель «B»: таран, A."
    counts = [tr_plural("{count} model", "{count} models", count) for count in (1, 3, 11, 21)]
    assert counts == ["1 модель", "3 модели", "11 моделей", "21 модель"]


def test_a_context_tells_two_meanings_apart(russian):
    marked = translatable_context("roll", "Save")
    assert tr(marked) == "Save"
    use_catalog(russian)
    assert (tr(marked), tr_context("roll", "Save"), tr("Save")) == ("Спасбросок", "Спасбросок", "Save")


@pytest.mark.parametrize("text", ["", "{0} {unit.name} {", "100%s"])
def test_a_users_text_is_never_a_format(russian, text):
    use_catalog(russian)
    assert tr(text) == text
    assert tr("{unit} flees!", unit=text) == f"{text} flees!"


def test_cached_text_follows_the_language(russian):
    word = cached_per_language(lambda: [tr_context("roll", "Save")])
    assert word() is word() and word() == ["Save"]
    use_catalog(russian)
    assert word() == ["Спасбросок"]
