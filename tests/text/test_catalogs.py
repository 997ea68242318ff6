"""Each language's catalog is whole, fits the English, and is compiled."""

import gettext
import io
import re
from functools import cache

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from game.files.languages import language_name, use_language
from game.i18n import NAME_CONTEXT, tr
from game.text.quantities import decimal_text, metres_text, models_text, show_inches, with_chosen_distances
from tests.support.messages import ROOT, extracted, forms_of

CATALOGS = {path.parts[-3]: path for path in ROOT.glob("assets/locale/*/LC_MESSAGES/messages.po")}
each_language = pytest.mark.parametrize("code", sorted(CATALOGS))


@cache
def catalog(code):
    return read_po(io.BytesIO(CATALOGS[code].read_bytes()))


def translations(code):
    """Yields each form of each translation, after the English forms."""
    for message in catalog(code):
        if message.id:
            for form in message.string if message.pluralizable else [message.string]:
                yield forms_of(message), form


@each_language
def test_every_message_is_translated_and_none_is_stale(code):
    def keys(messages):
        return {(message.context, *forms_of(message)) for message in messages if message.id}

    assert keys(extracted()) == keys(message for message in catalog(code) if not message.fuzzy)
    assert [english for english, form in translations(code) if not form] == []


@each_language
def test_a_translation_keeps_its_fields_links_and_distances(code):
    def kept(text):
        return set(re.findall(r"\{\w+(?::\S+?)?\}|%(?:\(\w+\))?[sr]|\]\([^)]*\)|(?<![\w.])\d+(?=\s[mм](?!\w))", text))

    def differs(english, form):
        return (set().union(*map(kept, english)) ^ kept(form)) - ({"{count}"} if len(english) > 1 else set())

    assert [form for english, form in translations(code) if differs(english, form)] == []


@each_language
def test_the_compiled_catalog_is_up_to_date(code):
    write_mo(fresh := io.BytesIO(), catalog(code))
    files = fresh.getvalue(), CATALOGS[code].with_suffix(".mo").read_bytes()
    wanted, found = (gettext.GNUTranslations(io.BytesIO(file))._catalog | {"": ""} for file in files)
    assert wanted == found, "Run: python -m tools.catalogs"


def test_no_hungarian_field_takes_an_ending_or_an_article():
    guessed = re.compile(r"\ba\(z\)|\}-?[a-záéíóöőúüű]{1,4}\b(?!\})|\b[Aa]z? \{(?:unit|target|name)\}")
    # A place's name is a compound word, such as "Borz-domb".
    sentences = [form for english, form in translations("hu") if not catalog("hu").get(english[0], NAME_CONTEXT)]
    assert [form for form in sentences if guessed.search(form)] == []


def test_no_russian_name_is_left_in_latin_letters():
    names = [message.string for message in catalog("ru") if message.context == NAME_CONTEXT]
    assert len(names) > 900
    assert [name for name in names if re.search("[A-Za-z]", name.replace("{name}", ""))] == []


def test_hungarian_numbers():
    use_language("hu")
    assert (language_name("hu"), decimal_text(2.5), metres_text(90)) == ("Magyar", "2,5", "90 m")
    assert [models_text(count) for count in (1, 5)] == ["1 modell", "5 modell"]


def test_russian_numbers():
    use_language("ru")
    assert (language_name("ru"), decimal_text(2.5), metres_text(90)) == ("Русский", "2,5", "90 м")
    counts = [models_text(count) for count in (1, 3, 11, 21, 25)]
    assert counts == ["1 модель", "3 модели", "11 моделей", "21 модель", "25 моделей"]


@each_language
def test_formatted_numbers_take_the_languages_marks(code):
    use_language(code)
    written = tr("{name:>6}: {area:,.1f}, {width:g}", name="A, B.", area=12345.5, width=2.5)
    assert written.split() == ["A,", "B.:", "12", "345,5,", "2,5"]


def test_russian_prose_in_inches():
    use_language("ru")
    show_inches(True)
    try:
        assert with_chosen_distances("До 5 моделей идут на 366 м.") == "До 5 моделей идут на 24,4″."
    finally:
        show_inches(False)
