import ast
import gettext
import io
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import mofile

from bot.narration import catalogue
from bot.narration.language import Say, language_of
from bot.narration.translations import Translations
from core.engine.phrase import Phrase, counted, phrase

ROOT = Path(__file__).parents[3]
TRANSLATED = sorted(path.stem for path in catalogue.LOCALES.glob("*.po"))


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def phrase_calls():
    for package in ("bot", "core", "renderers"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("phrase", "counted"):
                    yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def test_every_phrase_is_a_literal_whose_facts_are_given():
    wrong = []
    for where, call in phrase_calls():
        templates = call.args[: 2 if call.func.id == "counted" else 1]
        given = {keyword.arg for keyword in call.keywords} | ({"n"} if call.func.id == "counted" else set())
        if not all(isinstance(template, ast.Constant) and template.value for template in templates):
            wrong.append(f"{where} cannot be extracted")
        elif None not in given and not all(fields(template.value) <= given for template in templates):
            wrong.append(f"{where} lacks a fact")
    assert not wrong


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing_and_each_keeps_its_facts(language):
    translations = catalogue.read(language)
    translations.update(catalogue.template(), no_fuzzy_matching=True)
    assert catalogue.untranslated(translations) == [], "run `make translations`, then fill in the new entries"
    for message in translations:
        if message.pluralizable:
            needed = fields(message.id[1])
            assert all(
                needed - {"n"} <= fields(form) <= needed | {"n"} | fields(message.id[0])
                for form in message.string[1:]
            ), message.id
            assert fields(message.string[0]) <= needed | {"n"} | fields(message.id[0]), message.id
        elif message.id:
            assert fields(message.string) == fields(message.id), message.id


def test_italian_words_nested_phrases_and_plurals():
    say = Say(language_of("it-IT"))
    assert say(phrase("Waiting for {names}.", names=("north", phrase("the computer")))).endswith(
        "north, il computer."
    )
    limit = [say(counted("{n} hour", "{n} hours", n)) for n in (1, 2)]
    assert limit == ["1 ora", "2 ore"]


def test_a_language_that_we_lack_falls_back_to_english():
    assert language_of("ja") == "en"


@pytest.mark.parametrize("language", TRANSLATED)
def test_our_quick_reader_agrees_with_babel(language):
    ours = Translations((catalogue.LOCALES / f"{language}.po").read_text(encoding="utf-8"))
    compiled = io.BytesIO()
    mofile.write_mo(compiled, messages := catalogue.read(language))
    theirs = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    for message in messages:
        if message.pluralizable:
            for n in (0, 1, 2, 5, 1_000_000):
                assert ours.template(counted(*message.id, n)) == theirs.ngettext(*message.id, n)
        elif message.id:
            assert ours.template(Phrase(message.id)) == theirs.gettext(message.id)


# As a translator's editor would save it.
UNFINISHED = r"""
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && "
"n<=4 ? 1 : 2);\n"

#, fuzzy
msgid "doubtful"
msgstr "a guess"

#, python-brace-format
msgid ""
"Say \"{word}\"\n"
"twice"
msgstr ""
"Due volte\n"
"\"{word}\""

msgid "empty"
msgstr ""

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "one"
msgstr[1] "few"
msgstr[2] "many"

#~ msgid "gone"
#~ msgstr "via"
"""


def test_the_reader_joins_lines_follows_the_plural_rule_and_leaves_unfinished_entries_in_english():
    template = Translations(UNFINISHED).template
    assert template(phrase('Say "{word}"\ntwice')) == 'Due volte\n"{word}"'
    assert [template(counted("{n} card", "{n} cards", n)) for n in (1, 3, 5)] == ["one", "few", "many"]
    assert [template(counted("{n} die", "{n} dice", n)) for n in (1, 2)] == ["{n} die", "{n} dice"]
    for english in ("doubtful", "empty", "gone"):
        assert template(Phrase(english)) == english


def test_phrases_are_found_inside_f_strings_too():
    source = """text = f"{say(phrase('Rule {id}.', id=1))} {say(counted('a die', 'dice', n))}" """
    assert list(catalogue.templates_in(source)) == [("Rule {id}.",), ("a die", "dice")]
