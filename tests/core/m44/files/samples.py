"""Small invented files of both kinds."""

import json

import pytest

from core.engine.files import BadFile
from core.m44.board import BOARDS, BoardSize, col_row
from core.m44.files import read_scenario

BOARD = BOARDS[BoardSize.STANDARD]
ARMIES = ('{ at = "A1", side = "allies" }', '{ at = "M9", side = "axis" }')


def at(name):
    return BOARD.by_name[name]


def names(hexes):
    return [BOARD.names[each] for each in hexes]


def toml(rest="", *units):
    """Two units in opposite corners, any further ones, and the rest of the file."""
    return f"units = [{', '.join(ARMIES + units)}]\n{rest}".encode()


def hexagon(name, *tags, **pieces):
    """A piece is its name, or a dict."""
    col, row = col_row(at(name))
    named = {slot: piece if isinstance(piece, dict) else {"name": piece} for slot, piece in pieces.items()}
    listed = [tag if isinstance(tag, dict) else {"name": tag} for tag in tags]
    return {"row": row, "col": col, **named, **({"tags": listed} if listed else {})}


def document(*hexagons, face="COUNTRY", text=None, **info):
    return {
        "game_info": {
            "date_begin": "1944-06-06",
            "starting": "PLAYER2",
            "side_player1": "AXIS",
            "side_player2": "ALLIES",
            "cards_player1": 4,
            "cards_player2": 5,
            "victory_player1": 6,
            "victory_player2": 3,
            **info,
        },
        "board": {
            "type": "STANDARD",
            "face": face,
            "hexagons": [hexagon("A1", unit="infus"), hexagon("M9", unit="infger"), *hexagons],
        },
        "text": text or {"en": {"name": "An invented example"}},
    }


def encoded(document):
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def m44(*hexagons, **keys):
    return encoded(document(*hexagons, **keys))


def load(data):
    return read_scenario(data).scenario


def left_out(data):
    return [str(note) for note in read_scenario(data).left_out]


def problems(data):
    with pytest.raises(BadFile) as refusal:
        read_scenario(data)
    return [str(problem) for problem in refusal.value.problems]


def tile(scenario, name):
    return next((each for each in scenario.map.tiles if each.at == at(name)), None)


def unit(scenario, name):
    return next((each for each in scenario.units if each.at == at(name)), None)


def obstacles(scenario, name):
    return [each.obstacle for each in scenario.map.fixtures if each.at == at(name)]


def busy_document():
    """One that has something of every kind."""
    medal = {
        "name": "medal1",
        "group": ["E5", "f6"],
        "medal": {"permanent": True, "counts_for": 2, "nbr_hex": 2},
    }
    busy = document(
        hexagon("C5", terrain={"name": "road", "orientation": 1}, unit={"name": "vehus", "nbr_units": 2}),
        hexagon(
            "D5",
            terrain={"name": "river", "orientation": 2},
            rect_terrain={"name": "bridge", "orientation": 5},
        ),
        hexagon("E5", medal, terrain={"name": "roadFL", "orientation": 1}),
        hexagon("F6", terrain={"name": "hills", "behavior": "STEEP_HILL"}, obstacle="sand", unit="gunger"),
        hexagon("G7", {"name": "tag3", "behavior": "MINE_FIELD", "side": "AXIS"}),
        hexagon("G9", {"name": "tag4", "behavior": "EXIT_MARKER", "side": "ALLIES", "group": ["H9"]}),
        hexagon("H5", "tag1", terrain="rail", rect_terrain="loco"),
        hexagon("I5", terrain="rail", rect_terrain="wagon"),
        hexagon("K1", rect_terrain="barge", unit={"name": "infus", "badge": "badge37"}),
        hexagon("K7", terrain="wcastle"),
        face="BEACH",
        text={"fr": {"name": "Le pré salé", "rules": "Les collines sont escarpées.\nIl fait beau."}},
        options={
            "night_visibility_rules": True,
            "airdrop": {
                "side": "ALLIES",
                "nbr_units": [2, 1],
                "center": "G5",
                "range": 3,
                "unit": {"name": "inf2us"},
            },
            "empty_section_medals": {"side": "ALLIES", "sections": [0, 2], "count_for": 2},
            "supply_train_rules": {"side": "ALLIES", "nbr_units": [1, 1], "unit": {"name": "infru"}},
        },
        victory={"condition": [{"group_sudden_death": {"side": "AXIS", "number": 1, "group": ["C5", "D5"]}}]},
    )
    busy["board"]["labels"] = [{"row": 4, "col": 8, "text": ["Pré", "Salé"]}]
    return busy
