"""The bot as an Italian player meets it."""

import random
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

from bot.games.registry import PRESENTERS
from bot.narration import catalogue
from bot.narration.language import Say
from core.engine.names import fold
from core.engine.phrase import phrase
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.packages import package_title
from core.fof.charts.terrain import CoverKind, TerrainKind
from core.fof.charts.units import Kind
from core.m44.actions import DEED_NAMES
from core.m44.cards import CARDS
from renderers import text as lettering
from tests.bot.chat_table import Chat, buttons_of
from tests.bot.games.fof.playing import SMALL, taps
from tests.bot.games.m44.games import scenario

ROOT = Path(__file__).parents[3]
SAY = Say("it")
# Discord's limit. Telegram's buttons have none.
LONGEST_LABEL = 80

_WORD = re.compile(r"(?<![\w/])[^\W\d_]{3,}(?!\w)")
# A command runs to the end of its clause, since its keywords stay in English.
_COMMAND = re.compile(r"(?<!\w)/[a-z_]+[^.,:;\n]*")
_RULE_OR_HASH = re.compile(r"\b[FMTX]-[A-Z]+-\d+|\b[0-9a-f]{16,64}\b")
# Counters' tags and hit effects, such as XO or PC, and combat results cut short on an action card.
_CODE = re.compile(r"[A-Z]{3,4}|Col|Inc|Man")
# The names that these tests give, and the places on the lesson's map.
_NAMES = {"nord", "sud", "prova", "bellerive", "mont", "clair"}


def words_in(text):
    return _WORD.findall(_COMMAND.sub(" ", _RULE_OR_HASH.sub(" ", text)))


def italian_texts(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        if key == "it":
            yield repr(value).replace("\\n", " ")
        elif isinstance(value, dict | list):
            yield from italian_texts(value)


@cache
def vocabulary():
    """Every word of the Italian catalogue and scenarios, outside their {facts} and commands."""
    entries = [message for message in catalogue.read("it") if message.id]
    forms = [form for one in entries for form in (one.string if one.pluralizable else [one.string])]
    texts = [re.sub(r"{\w+}", " ", form) for form in forms]
    for path in (ROOT / "core").rglob("*.toml"):
        texts += italian_texts(tomllib.loads(path.read_text(encoding="utf-8")))
    return {word.casefold() for text in texts for word in words_in(text)} | _NAMES


def foreign(texts):
    """Each word that is not from an Italian text, with a line that shows it."""
    return {
        word: line
        for line in {line for text in texts for line in text.splitlines()}
        for word in words_in(line)
        if word.casefold() not in vocabulary() and not _CODE.fullmatch(word)
    }


class ItalianChat(Chat):
    """Keeps every message that anyone saw."""

    def __init__(self, seed=1):
        super().__init__(seed=seed)
        self.answers = []

    def send(self, name, text, **request):
        reply = super().send(name, text, locale="it-IT", **request)
        self.answers += reply.messages
        return reply

    @property
    def seen(self):
        return [*self.answers, *(sent.outgoing.message for sent in self.sent)]


@pytest.fixture
def drawn(monkeypatch):
    """Gives the words on some pictures, as they are drawn."""
    written, runs = [], lettering._runs

    def noting(text):
        written.append(text)
        return runs(text)

    def words_on(pictures):
        for picture in pictures:
            picture.encoded()
        assert written
        return written

    monkeypatch.setattr(lettering, "_runs", noting)
    return words_on


def check_italian(chat, drawn):
    labels = [button.label for message in chat.seen for button in buttons_of(message)]
    pictures = [message.picture for message in chat.seen if message.picture]
    texts = [text for message in chat.seen for text in (message.title, message.text)]
    assert foreign([*texts, *labels, *(picture.alt for picture in pictures)]) == {}
    assert max(map(len, labels)) <= LONGEST_LABEL
    # Drawing is slow, so only the wordiest picture of each kind is read.
    wordiest = {picture.kind: picture for picture in sorted(pictures, key=lambda one: len(one.sheet))}
    on_pictures = drawn(picture for picture in wordiest.values() if picture.file_name.endswith("jpg"))
    assert foreign(on_pictures) == {}


def test_the_check_notices_english():
    assert set(foreign([str(phrase("Play a command card.")), "In C4: infantry"])) >= {"card", "infantry"}
    assert foreign([SAY(phrase("Play a command card.")), "Usa /seat give."]) == {}


def test_a_whole_game_of_memoir_shows_no_english(drawn):
    chat, chooser = ItalianChat(), random.Random(1)
    units = (
        "F4 allies armor, H4 allies infantry losses=1, G3 allies truck figures=2, D4 allies infantry,"
        "F6 axis infantry, H6 axis armor losses=1, D6 axis infantry, J6 axis artillery"
    )
    file = scenario(units, medals=2, axis=("Ambush", "Probe Left", "Barrage")).replace("Test ground", "Prova")
    chat.do("nord", "/new m44 opponent=sud pace=strict", file=file)
    for typed in ("/hand", "/standing", "/reach F4", "/odds F4 F6", "/los F4 J6", "/special"):
        chat.do("nord", typed)
    for typed in ("/move F4 F9", "/play xx", "/battle F4", "/resupply G3 D4"):
        chat.send("nord", typed)
    player = None
    while not (game := chat.game)["over"]:
        if player not in game["waiting_for"]:
            player = game["waiting_for"][0]
            chat.do(player, "/turn")
        buttons = chat.panel(player).buttons
        for verb in ("/battle", "/resupply", "/advance", "/play", "/move", "/turn", "/order", ""):
            if wanted := [button for button in buttons if button.command.startswith(verb)]:
                assert chat.press(player, chooser.choice(wanted[:4])).ok
                break
    for typed in ("/status", "/log", "/map testo", "/briefing", "/more", "/stats", "/games", "/export"):
        chat.do("nord", typed)

    check_italian(chat, drawn)


def test_a_whole_mission_of_fields_of_fire_shows_no_english(drawn):
    chat = ItalianChat()
    chat.do("nord", "/new fof", file=SMALL["offensive"].replace("raid", "prova"))
    for typed in ("/setup", "/setup segnali", "/setup compagnia", "/start_game", "/hand", "/why 1/1"):
        chat.do("nord", typed)
    for typed in ("/order 1/1 avvista", "/move 1/1 2.3", "/standing", "/options"):
        chat.send("nord", typed)
    assert len(list(taps(chat))) > 20
    for typed in ("/status", "/log", "/details 2", "/mission_log", "/map testo", "/map 1.1", "/los 1.1 2.2"):
        chat.do("nord", typed)

    check_italian(chat, drawn)


def test_the_lesson_decks_and_help_show_no_english(drawn):
    chat = ItalianChat()
    for typed in (
        *("/start", "/help", "/scenarios m44", "/scenarios fof", "/remind", "/lesson", "/turn", "/seat"),
        *("/draw m44 3", "/draw carte azione", "/draw carte terreno", "/draw carte francesi con jolly 5"),
        *("/deck", "/roll 3 autocarro", "/sequence offensiva", "/companion"),
    ):
        chat.do("nord", typed)

    check_italian(chat, drawn)


def test_the_enemy_packages_of_our_own_missions_have_italian_names():
    names = [
        name for mission in PRESENTERS["fof"].rules.builtin().values() for name in mission.enemy.packages
    ]
    assert names and foreign(SAY(package_title(name)) for name in names) == {}


@pytest.mark.parametrize("game", ["m44", "fof"])
def test_every_topic_is_italian_and_has_a_name_of_its_own(game):
    topics = PRESENTERS[game].topics()
    scenes = [topic.explain(SAY) for topic in topics]
    assert foreign(text for scene in scenes for text in (scene.title, scene.text)) == {}
    assert max(len(scene.text) for scene in scenes) <= 900
    check_distinct([topic.name for topic in topics])


def check_distinct(names):
    owners = {}
    for name in names:
        for spelling in (SAY(name), str(name)):
            assert owners.setdefault(fold(spelling), name) == name, spelling


@pytest.mark.parametrize("things", [OrderKind, Kind, Item, TerrainKind, CoverKind])
def test_no_two_things_in_fields_of_fire_share_a_name(things):
    check_distinct([thing.label for thing in things])


def test_no_two_cards_or_deeds_share_a_name():
    check_distinct([card.name for card in CARDS.values()])
    check_distinct(DEED_NAMES.values())


@pytest.mark.parametrize("language", ["it", "en"])
@pytest.mark.parametrize("typed", ["attacco al centro", "attack center", "ATTACCO"])
def test_a_card_is_played_by_its_name_in_either_language(language, typed):
    chat = Chat()
    chat.do("nord", f"/language {language}")
    file = scenario("F4 allies infantry, F8 axis infantry", allies=("Attack Center", "Barrage"))
    chat.do("nord", "/new m44 opponent=sud", file=file)

    title = chat.do("nord", f"/play {typed}").messages[0].title

    assert title.endswith({"it": "Attacco al Centro", "en": "Attack Center"}[language])


@pytest.mark.parametrize(
    ("language", "names"),
    [("it", "Attacco a Sinistra, Attacco al Centro"), ("en", "Attack Left, Attack Center")],
)
def test_a_refusal_lists_names_in_the_language_of_the_place(language, names):
    chat = Chat()
    chat.do("nord", f"/language {language}")
    chat.do("nord", "/new m44 opponent=sud", file=scenario("F4 allies infantry, F8 axis infantry"))

    assert names in chat.refused("nord", "/play attac")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("autocarro", "Autocarri"),
        ("soccorrere", "Soccorrere"),
        ("ferita", "Soccorrere"),
        ("forest", "Bosco"),
        ("fase di comando", "Fase di Comando"),
        ("fase di pulizia", "3.8 Pulizia"),
        ("inchiodato", "Inchiodato"),
        ("esposto", "Esposto"),
        ("gruppo paralizzato", "Gruppo Paralizzato"),
        ("litter team", "Gruppo Inutile"),
        ("contatto potenziale a", "Contatto Potenziale A"),
        ("attivita corrente", "Attività Corrente"),
    ],
)
def test_the_rules_know_the_players_own_words(typed, title):
    chat = ItalianChat()
    chat.do("nord", "/lesson")

    assert chat.do("nord", f"/rules {typed}").messages[0].title == title


def test_a_place_starts_from_the_platforms_language_and_then_keeps_its_own():
    chat = Chat()
    chat.do("nord", "/lesson", locale="it-IT")
    assert chat.do("sud", "/help", locale="en-US").messages[0].title == "Aiuto"

    chat.do("nord", "/language english")
    assert chat.do("nord", "/help", locale="it").messages[0].title == "Help"
