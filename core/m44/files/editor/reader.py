"""A .m44 document as a scenario. Only what a game needs is taken: never the authors' names or accounts."""

import re

from msgspec.structs import replace

from core.engine.entries import Fault, Words
from core.engine.files import BadFile
from core.engine.names import fold
from core.engine.phrase import phrase
from core.m44.board import BOARDS, BoardSize, Face
from core.m44.files.checks import MOST_CARDS, MOST_MEDALS
from core.m44.files.editor.forces import Muster, read_units
from core.m44.files.editor.ground import read_map
from core.m44.files.editor.hexagons import read_hexagons
from core.m44.files.editor.options import with_behaviors, with_options, with_sudden_death
from core.m44.files.editor.tags import with_tags
from core.m44.files.editor.unread import report_unread
from core.m44.files.entries import Entry, Reading
from core.m44.files.map_queries import out_of_depth
from core.m44.files.texts import UNTITLED, all_named, beyond_routine, first_name, in_order, language_code
from core.m44.files.words import BOARD_WORDS, FACE_WORDS, SIDE_WORDS
from core.m44.scenario import Map, Scenario, Text
from core.m44.sides import ENEMY, BySide, Side
from core.m44.terrain import Terrain

_LATE_WAR = 1943
_EARLY_WEAPON_CARDS = re.compile(r"\bSWAs?\s*[1-3]\b", re.IGNORECASE)
# What the editor fills a new scenario with.
_PLACEHOLDER = re.compile(
    r"(my|mon|ma|mes|meine?) (title|titre|titel|description|beschreibung|rules|règles|regeln"
    r"|victory conditions|conditions de victoire|historical background|contexte historique)\.?",
    re.IGNORECASE,
)
_TEXT_KEYS = ("name", "subtitle", "historical", "description", "victory", "rules")
_STARTERS = Words(phrase("first player"), {"PLAYER1": "top", "PLAYER2": "bottom", "SPECIAL": "special"})


def read_editor_file(root: Entry, fallback_name: str) -> Scenario:
    reading, info, board = root.reading, root["game_info"], root["board"]
    for part in (info, board):
        if not part or not isinstance(part.value, dict):
            cause = phrase("This is not a scenario from the editor: it has no {key}.", key=part.place)
            raise BadFile(cause)
    size = board["type"].attempt(lambda entry: entry.word(BOARD_WORDS), BoardSize.STANDARD)
    reading.stop_at_problems()
    reading.board = BOARDS[size]
    face = board["face"].attempt(lambda entry: entry.word(FACE_WORDS), Face.COUNTRY)
    bottom = _bottom(info)
    texts = in_order(_texts(root["text"]))
    name = first_name(texts) or fallback_name or UNTITLED

    hexagons = read_hexagons(board["hexagons"])
    muster = Muster(read_map(Map(size, face), hexagons, board["labels"]), bottom, _early_war(info, texts))
    scenario = Scenario(
        name=name,
        map=muster.ground,
        units=read_units(muster, hexagons, reading),
        cards=_for_players(info, "cards", MOST_CARDS, bottom),
        medals=_for_players(info, "victory", MOST_MEDALS, bottom),
        bottom=bottom,
        first=_first(info["starting"], bottom),
        texts=all_named(texts, name),
    )
    scenario = with_tags(_with_shallows(scenario, reading), hexagons, reading)
    scenario = with_options(scenario, info["options"], muster)
    scenario = with_behaviors(scenario, hexagons, info["options"])
    scenario = with_sudden_death(scenario, info["victory"], info["victory_conditions"])
    report_unread(reading)
    return replace(scenario, not_enforced=_prose(scenario))


def _bottom(info: Entry) -> Side:
    """Player 1 sits at the top (M-BRD-6)."""
    with info.reading.part():
        bottom = ENEMY[info["side_player1"].word(SIDE_WORDS)]
        if info["side_player2"] and info["side_player2"].word(SIDE_WORDS) is not bottom:
            raise info["side_player2"].fault(phrase("Both players are on the same side."), "M-SET-1")
        return bottom
    return Side.ALLIES


def _first(starting: Entry, bottom: Side) -> Side:
    starter = starting.attempt(lambda entry: entry.word(_STARTERS), "bottom") if starting else "bottom"
    if starter == "special":
        cause = phrase("Only the text says who begins, so the side at the bottom does.")
        starting.reading.leave_out(starting.fault(cause, "M-SET-1"))
    return ENEMY[bottom] if starter == "top" else bottom


def _for_players(info: Entry, key: str, most: int, bottom: Side) -> BySide[int]:
    counts = dict.fromkeys(Side, most)
    for player, side in ((1, ENEMY[bottom]), (2, bottom)):
        with info.reading.part():
            counts[side] = info[f"{key}_player{player}"].number(1, most)
    return BySide(counts[Side.ALLIES], counts[Side.AXIS])


def _texts(by_language: Entry) -> list[Text]:
    def words(entry: Entry) -> str:
        with entry.reading.detail():
            if entry and not _PLACEHOLDER.fullmatch(entry.text()):
                return entry.text()
        return ""

    texts = []
    for language, entry in by_language.attempt(Entry.pairs, []):
        if fold(language) and isinstance(entry.value, dict):
            texts.append(Text(language_code(language), *(words(entry[key]) for key in _TEXT_KEYS)))
        elif entry:
            entry.reading.leave_out(entry.expected(phrase("a table of keys and values")))
    return texts


def _early_war(info: Entry, texts: tuple[Text, ...]) -> bool:
    """Which rules the special weapons follow (X-SWA-1 to X-SWA-6)."""
    date = info["date_begin"].attempt(Entry.text, "") if info["date_begin"] else ""
    year = re.search("[0-9]{4}", date)
    named = any(_EARLY_WEAPON_CARDS.search(text.rules) for text in texts)
    return named or not year or int(year[0]) < _LATE_WAR


def _with_shallows(scenario: Scenario, reading: Reading) -> Scenario:
    """A unit in a river means that the prose lets it wade."""
    wading = [unit.at for unit in scenario.units if out_of_depth(scenario.map, unit)]
    for at in wading:
        cause = phrase("A unit starts in deep water, so this hex is played as a fordable stream.")
        reading.leave_out(Fault(scenario.board.names[at], cause, "X-TER-28"))
    tiles = (
        replace(tile, terrain=Terrain.STREAM) if tile.at in wading else tile for tile in scenario.map.tiles
    )
    return replace(scenario, map=replace(scenario.map, tiles=tuple(tiles)))


def _prose(scenario: Scenario) -> tuple[str, ...]:
    """The briefing, victory conditions and rules, each from the first language that has it."""
    known = {scenario.cards.allies, scenario.cards.axis, scenario.medals.allies, scenario.medals.axis}
    parts = zip(*((text.briefing, text.victory, text.rules) for text in scenario.texts), strict=True)
    return tuple(
        line for versions in parts for line in beyond_routine(next(filter(None, versions), ""), known)
    )
