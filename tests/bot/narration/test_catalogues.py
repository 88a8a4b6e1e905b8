import ast
import gettext
import io
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import mofile

from bot.narration import catalogue, translations
from bot.narration.language import Say, catalogue_paths, language_of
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
    whole = catalogue.read(language)
    whole.update(catalogue.template(), no_fuzzy_matching=True)
    assert catalogue.untranslated(whole) == [], "run `make translations`, then fill in the new entries"
    for message in whole:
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
def test_the_split_catalogues_translate_as_one_would(language):
    ours = Translations(catalogue_paths(language))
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


def test_the_reader_joins_lines_follows_the_plural_rule_and_leaves_unfinished_entries_in_english(tmp_path):
    (po := tmp_path / "cs.po").write_text(UNFINISHED)
    template = Translations([po]).template
    assert template(phrase('Say "{word}"\ntwice')) == 'Due volte\n"{word}"'
    assert [template(counted("{n} card", "{n} cards", n)) for n in (1, 3, 5)] == ["one", "few", "many"]
    assert [template(counted("{n} die", "{n} dice", n)) for n in (1, 2)] == ["{n} die", "{n} dice"]
    for english in ("doubtful", "empty", "gone", ""):
        assert template(Phrase(english)) == english


def test_the_compiled_form_is_reused_but_never_when_stale_damaged_or_impossible(tmp_path, monkeypatch):
    po, kept = tmp_path / "it.po", tmp_path / "__pycache__" / "it.compiled"

    def worded():
        return Translations([po]).template(Phrase("yes"))

    po.write_text('msgid "yes"\nmsgstr "si"\n')
    assert worded() == "si"
    with monkeypatch.context() as patch:
        patch.delattr(translations, "_compile")
        assert worded() == "si"
    po.write_text('msgid "yes"\nmsgstr "sì"\n', encoding="utf-8")
    assert worded() == "sì"
    kept.write_bytes(kept.read_bytes()[:-9])
    assert worded() == "sì"
    kept.unlink()
    kept.mkdir()
    assert worded() == "sì"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A source tree with one game, go. Gives a function that writes a file in it."""

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    monkeypatch.setattr(catalogue, "_ROOT", tmp_path)
    for module in ("bot.narration.catalogue", "bot.narration.language"):
        monkeypatch.setattr(f"{module}.LOCALES", tmp_path / "bot/narration/locales")
        monkeypatch.setattr(f"{module}.GAMES", tmp_path / "bot/games")
    write("bot/games/go/__init__.py", "phrase('ko'); phrase('pass')")
    write("core/go/rules.py", "counted('a stone', 'stones', n)")
    write("core/engine/turn.py", "phrase('pass'); phrase('turn')")
    entries = ('"ko"\nmsgstr "Ko"', '"pass"\nmsgstr "passen"', '"turn"\nmsgstr "Zug"')
    stones = '"a stone"\nmsgid_plural "stones"\nmsgstr[0] "ein Stein"\nmsgstr[1] "Steine"'
    write("bot/narration/locales/de.po", "".join(f"msgid {entry}\n\n" for entry in (*entries, stones)))
    return write


def german():
    template = Translations(catalogue_paths("de")).template
    return [template(words) for words in (phrase("ko"), phrase("pass"), counted("a stone", "stones", 2))]


def test_one_whole_catalogue_translates_everything_even_beside_an_empty_one(project):
    assert german() == ["Ko", "passen", "Steine"]
    project(
        "bot/games/go/locales/de.po", 'msgid "a stone"\nmsgid_plural "stones"\nmsgstr[0] ""\nmsgstr[1] ""'
    )
    assert german() == ["Ko", "passen", "Steine"]
    assert not any(catalogue.update("de").values())


def test_a_phrase_moves_with_its_translation_to_the_game_that_alone_uses_it_and_back(project):
    def held():
        files = [translations.parse(path.read_bytes(), "de") for path in catalogue_paths("de")]
        return [{message.id for message in file if message.id} for file in files]

    catalogue.update("de")
    assert held() == [{"pass", "turn"}, {"ko", ("a stone", "stones")}]
    project("core/engine/turn.py", "phrase('ko')")
    catalogue.update("de")
    assert held() == [{"ko"}, {"pass", ("a stone", "stones")}]
    assert german() == ["Ko", "passen", "Steine"]


def test_a_new_language_gets_every_phrase_to_translate(project):
    assert sorted(map(len, catalogue.update("pl").values())) == [2, 2]
    assert catalogue.read("pl").num_plurals == 3


def test_phrases_are_found_inside_f_strings_too():
    source = """text = f"{say(phrase('Rule {id}.', id=1))} {say(counted('a die', 'dice', n))}" """
    assert list(catalogue.templates_in(source)) == [("Rule {id}.",), ("a die", "dice")]
