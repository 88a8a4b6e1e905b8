"""A TOML document as a scenario."""

from dataclasses import replace
from typing import Any

from core.m44.board import BOARDS, BoardSize, Face
from core.m44.files.entries import Entry
from core.m44.files.texts import (
    UNTITLED,
    all_named,
    first_name,
    in_order,
    language_code,
    one_line,
    paragraphs,
)
from core.m44.files.toml import schema
from core.m44.files.toml.forms import SIDE, key_words
from core.m44.files.toml.ground import MAP_KEYS, read_map
from core.m44.files.words import BOARD_WORDS, FACE_WORDS
from core.m44.scenario import Map, Practice, Scenario, Text
from core.m44.sides import BySide, Side
from core.m44.special_rules import SpecialRules

TEXT_KEYS = ("name", "subtitle", "history", "briefing", "victory", "rules")

_TEXT_WORDS = key_words(TEXT_KEYS, title="name", description="briefing")
_KEYS = (
    *TEXT_KEYS,
    *("board", "face", "bottom", "first", "medals", "cards"),
    *schema.LISTS,
    *MAP_KEYS,
    *("text", "not_enforced", "practice"),
)
_WORDS = key_words(
    _KEYS, title="name", description="briefing", rails="railways", mines="minefields", special_rules="rules"
)


def read_toml(root: Entry, fallback_name: str) -> Scenario:
    reading = root.reading
    top = {key: Entry(None, key, reading) for key in _KEYS} | root.keyed(_WORDS)
    size = top["board"].attempt(lambda entry: entry.word(BOARD_WORDS), None)
    if size is None and top["board"].value is not None:
        # Without the board, every hex name would be a problem of its own.
        reading.stop_at_problems()
    reading.board = BOARDS[size or BoardSize.STANDARD]
    face = top["face"].attempt(lambda entry: entry.word(FACE_WORDS), Face.COUNTRY)
    bottom = top["bottom"].attempt(SIDE.read, Side.ALLIES)
    practice = top["practice"].attempt(schema.PRACTICE.read, None)

    # `rules` is either the table of special rules or, as text, their prose.
    special = top["rules"]
    if isinstance(special.value, str):
        special = replace(special, value=None)
    else:
        top["rules"] = replace(special, value=None)
    name = one_line(top.pop("name").attempt(Entry.text, ""))
    texts = _texts(top)
    name = name or first_name(texts) or fallback_name or UNTITLED
    texts = all_named(texts, name)
    reading.ground = read_map(Map(reading.board.size, face), top, _WORDS)
    lists: dict[str, Any] = {key: top[key].attempt(form.read, ()) for key, form in schema.LISTS.items()}
    return Scenario(
        name=name,
        map=reading.ground,
        cards=top["cards"].attempt(schema.CARDS.read, _usual_hands(practice)),
        medals=top["medals"].attempt(schema.MEDALS.read, BySide(schema.USUAL_MEDALS, schema.USUAL_MEDALS)),
        bottom=bottom,
        first=top["first"].attempt(SIDE.read, bottom),
        rules=special.attempt(schema.RULES.read, SpecialRules()),
        texts=texts,
        not_enforced=top["not_enforced"].attempt(lambda entry: entry.each(Entry.text), prose_rules(texts)),
        practice=practice,
        **lists,
    )


def prose_rules(texts: tuple[Text, ...]) -> tuple[str, ...]:
    """What is not enforced, where the file does not say."""
    return next((paragraphs(text.rules) for text in texts if text.rules), ())


def _usual_hands(practice: Practice | None) -> BySide[int]:
    hands = (practice or Practice()).hands
    return BySide(max(schema.USUAL_CARDS, len(hands.allies)), max(schema.USUAL_CARDS, len(hands.axis)))


def _texts(top: dict[str, Entry]) -> tuple[Text, ...]:
    """Words at the top level are English."""
    entries = {"en": {key: top[key] for key in TEXT_KEYS if key in top}}
    for language, table in top["text"].attempt(Entry.pairs, []):
        given = table.attempt(lambda entry: entry.keyed(_TEXT_WORDS), {})
        entries.setdefault(language_code(language), {}).update(given)
    return in_order(
        Text(language, **{key: entry.attempt(Entry.text, "") for key, entry in given.items()})
        for language, given in entries.items()
    )
