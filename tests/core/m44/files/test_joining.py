"""How the hexes of a TOML map join, as docs/scenarios.md has it, and how a map is written out."""

import tomllib

import pytest

from core.m44.files import write_toml
from core.m44.files.toml.layout import WIDTH, lay_out
from core.m44.files.words import COMPASS
from tests.core.m44.files.samples import busy_document, encoded, load, tile, toml


def exits(text, name, network):
    return " ".join(COMPASS[way] for way in getattr(tile(load(toml(text)), name), network))


@pytest.mark.parametrize(
    ("text", "name", "network", "ways"),
    [
        ('terrain.road = "C5 D5 D6"', "D5", "road", "NE W"),
        ('terrain.road = "G5"', "G5", "road", "E W"),
        ('terrain.railway = "C5 D5"\nterrain.station = "D6"', "D5", "rail", "NE W"),
        ('terrain.railway = "C5 D5 E5"\nterrain.station = "D6"', "D5", "rail", "E NE W"),
        ('railways = "C5 D5 E5"\nterrain.station = "D6"', "D5", "rail", "E W"),
        ('railways = "C5 D5"\nterrain.level-crossing = "E5"', "D5", "rail", "E W"),
        ('roads = "C5 D5"\nterrain.level-crossing = "E5"', "D5", "road", "E W"),
        ('roads = "C5 D5"\nterrain.road = "D6"', "D5", "road", "NE W"),
        ('roads = ["C5", "D5"]', "D5", "road", "W"),
        ('roads = ["C5 D5", "G5 H5"]', "D5", "road", "W"),
        ('roads = "F1 G1"', "G1", "road", "W SE"),
        ('roads = "G1 F1"', "F1", "road", "E SW"),
        ('roads = "F9 G9"', "G9", "road", "NE W"),
        ('roads = "C5 D5"\nshapes.D5 = { road = ["W", "SE"] }', "D5", "road", "W SE"),
        ('shapes.D5 = { rail = ["W", "SE"] }', "D5", "rail", "W SE"),
        ('railways = "C5 D5 E5"\nterrain.river = "D5"', "D5", "rail", ""),
        ('rivers = "C5 D5"\nterrain.lake = "D6"', "D5", "course", "NE W"),
        ('rivers = "C5 D5"\nterrain.lake = "D6 E5"', "D5", "course", "E W"),
        ('face = "beach"\nrivers = "G4 G3"', "G3", "course", "NE SW"),
        ('terrain.river = "C5 D5 C6"', "C6", "course", "SW SE"),
        ('terrain.river = "C5 D5 C6"', "C5", "course", "NE"),
        ('terrain.river = "C5 D5 C4"', "C4", "course", "NW"),
        ('terrain.river = "G5"', "G5", "course", "E W"),
        ('terrain.river = "G5"\nroads = "F5 G5 H5"', "G5", "course", "NE SW"),
        ('terrain.river = "G5"\nroads = "F5 G5"', "G5", "course", "NE SW"),
        ('terrain.river = "G5"\nrailways = "F5 G5 G6"', "G5", "course", "NW SE"),
        ('terrain.river = "G5"\nroads = ["F5 G5 G6", "G5 F6"]', "G5", "course", "E W"),
        ('terrain.airfield = "G5 G6"', "G5", "course", "NE SW"),
    ],
)
def test_which_edges_a_way_crosses(text, name, network, ways):  # T-ROAD-3
    assert exits(text, name, network) == ways
    assert load(write_toml(load(toml(text))).encode()) == load(toml(text))


@pytest.mark.parametrize(
    ("text", "terrain"),
    [
        ('terrain = { hill = "G5", forest = "G5" }', "forested-hill"),  # X-TER-21
        ('terrain = { forest = "G5", hill = "G5" }', "forested-hill"),
        ('terrain = { town = "G5", hill = "G5" }', "hill-village"),  # X-TER-22
        ('terrain = { hill = "G5", cliff = "G5" }', "cliff"),
        ('terrain = { forest = "G5", woods = "G5" }', "forest"),
        ('rivers = "F5 G5"', "river"),
        ('rivers = "F5 G5"\nterrain.frozen-river = "G5"', "frozen-river"),
        ('roads = "F5 G5"\nterrain.hill = "G5"', "hill"),  # T-ROAD-1
        ('terrain.impassable = "G5"', "open"),  # M-TER-25
        ('face = "beach"\nterrain.blocks-artillery = "G5"', "beach"),
    ],
)
def test_what_two_things_on_a_hex_make(text, terrain):
    assert tile(load(toml(text)), "G5").terrain == terrain


def test_a_map_is_written_as_a_person_would_write_it():
    source = """
name = "Mill"
roads = [["H5", "I5"], ["B5", "C5", "D5", "E5"], ["C5", "C6"]]
labels = { B5 = "Mill", C5 = ["Mill", "Race"] }
obstacles.bunker = ["A1", { at = "B1", owner = "axis" }]
obstacles.bridge = [{ at = "K3", bearing = 0 }]
text.en = { name = "Mill", briefing = "Hold." }
text.it = { name = "Mulino", briefing = "Resistere." }
"""
    written = tomllib.loads(write_toml(load(toml(source))))

    assert [len(road) for road in written["roads"]] == [4, 2, 2]
    assert written["units"][0] == {"at": "A1", "side": "allies", "type": "infantry"}
    assert written["labels"] == {"B5": "Mill", "C5": ["Mill", "Race"]}
    assert written["obstacles"] == {
        "bunker": ["A1", {"at": "B1", "owner": "axis"}],
        "bridge": [{"at": "K3", "bearing": 0}],
    }
    assert written["text"] == {
        "en": {"briefing": "Hold."},
        "it": {"name": "Mulino", "briefing": "Resistere."},
    }
    assert (written["medals"], written["cards"]) == (4, 5)
    assert {"shapes", "terrain", "railways", "rules", "practice", "not_enforced"}.isdisjoint(written)


@pytest.mark.parametrize(
    "text",
    ['practice.hands.axis = ["Ambush"]', 'text.it.name = "Untitled"', 'rules = "Rain."\nnot_enforced = []'],
)
def test_what_is_written_reads_back(text):
    for scenario in (load(toml(text)), load(encoded(busy_document()))):
        assert load(write_toml(scenario).encode()) == scenario


def test_long_lists_and_prose_are_wrapped_without_changing_them():
    top = {
        "hexes": [f"A-{number}" for number in range(60)],
        "lines": ["one line of words"] * 9,
        "prose": 'A "long" tale. ' * 30 + "\n\nThe end.",
        "two words": "short\nlines",
        "word": "x" * 200,
        "units": [{"at": "A1"}, {"at": "B1"}],
        "unit": [{"at": "A1"}],
        "few": ["A1", "B1"],
    }
    text = lay_out(top, {("text", "en"): {"on": True}})
    lines = text.splitlines()

    assert tomllib.loads(text) == top | {"text": {"en": {"on": True}}}
    assert [line for line in lines if len(line) > WIDTH or not line][:2] == ["", "x" * 200 + '"""']
    assert lines.count('  "one line of words",') == 9
    assert lines[1].startswith('  "A-0", "A-1", ')
    assert {'  { at = "B1" },', 'unit = [{ at = "A1" }]', 'few = ["A1", "B1"]', "short"} <= set(lines)
