"""Whatever the file, it is either refused or gives a scenario that survives being written out."""

import copy
import random
import tomllib

import msgspec
import pytest

from core.engine.files import BadFile
from core.m44.files import read_scenario, write_toml
from core.m44.files.editor.pieces import FIXTURES, TILES, VEHICLES
from core.m44.files.toml.layout import lay_out
from core.m44.scenario import Scenario
from core.m44.special_rules import SpecialRules
from tests.core.m44.files.samples import BOARD, busy_document, encoded, hexagon, load, m44, toml

ODD_VALUES = [
    *(True, False, -1, 0, 1, 2, 3, 10**30, 2.5, "", " ", "7", "²", "{x}", 'a "b"\\\n\x07', "x" * 300),
    *("G5", "c4", "Z99", "axis", "ALLIES", "truck", "river", "loco", "vehger", "tag4", "medal0"),
    *(
        [],
        [[]],
        [1],
        ["G5", "G5"],
        [["G5", "H5"]],
        {},
        {"0": "G5"},
        {"item": 3},
        {"at": "G5"},
        {"name": "rail"},
    ),
]

EVERY_KEY = toml(
    """
name = "Every key"
face = "beach"
medals = { allies = 3, axis = 5 }
roads = [["C5", "D5", "E5"]]
railways = [["H7", "I7", "J7"]]
rivers = [["D6", "D5", "C4"]]
objectives = [
  { at = ["C5", "E5"], side = "axis", kind = "sole-control", medals = 2, needed = 2, turn_start = true },
]
sudden_death = [{ at = ["B9", "C9"], side = "allies" }]
exits = [{ at = "G9", side = "allies" }]
minefields = ["F5", { at = "G5", side = "axis", decoy_medal = true, strength = 0 }]
markers = ["K5"]
not_enforced = ["It rains."]
[terrain]
hill = ["B7"]
road = ["K3", "L3"]
impassable = ["B7", "L7"]
blocks-artillery = ["B7"]
[obstacles]
bridge = [{ at = "D5", bearing = 90 }]
bunker = [{ at = "G7", owner = "axis" }]
[shapes]
E5 = { road = ["W", "NE"] }
[labels]
B7 = ["Two", "lines"]
[rules]
removed_cards = "Barrage"
barred_cards = { side = "axis", cards = "Dig In" }
card_swaps = { cards = "probe", as = "Air Power" }
impassable = { at = "A5", side = "axis" }
recovery = "B5"
general_winter = "axis"
winter_weather = true
no_unit_medals = "axis"
commissar = "allies"
marines = true
italian_high_command = true
growing_hand = { axis = 2 }
wins_on_empty_deck = "axis"
no_air_power = true
air_strikes = ["axis", { side = "allies", spotters = ["B7"] }]
british = true
italian = true
no_resupply = true
slow_armor = ["axis"]
desert = true
night = { falling = true, roller = "axis" }
fog = true
flooded = true
smoke_screen = "allies"
hospital_recovery = true
oasis_recovery = true
headquarters = [{ at = "F9", side = "axis" }]
demolitions = [{ at = "D5", side = "axis", by_dice = true, needs_neighbour = true, medal = true }]
paradrops = [
  { side = "allies", units = 2, center = "G7", drift = 0, unit = "engineers", turn = 2, by_day = true },
]
reinforcements = [
  { side = "axis", units = [{ type = "armor", figures = 2 }], turn = 3, holding = ["G7"], at = ["A9"] },
]
airlifts = [{ at = "E9", side = "axis" }]
armor_breakthrough = { side = "axis", units = ["armor"] }
infantry_exit_counts_2 = true
truck_exit_counts_figures = true
must_exit = { side = "allies", units = 2 }
empty_sections = [{ side = "axis", sections = [1, 3], medals = 2 }]
[text.it]
name = "Ogni chiave"
briefing = "Una \\"riga\\".\\nUn'altra."
[practice]
hands = { allies = ["Ambush"] }
dice = ["star"]
""",
    '{ at = "C1", side = "allies", type = "truck", figures = 3, losses = 1, landing_craft = true }',
    '{ at = "C7", side = "axis", nation = "italian", boats = true, leader = true, camouflaged = true }',
    '{ at = "D7", side = "axis", steadfast = true, medals = 0, may_exit = false }',
    '{ at = "H7", side = "axis", type = "train", car = "I7", rear = "E", passengers = ["armor"] }',
)


def check(data):
    """Whether the file was accepted."""
    try:
        scenario = load(data)
    except BadFile as refusal:
        assert all(str(problem) for problem in refusal.problems)
        return False
    assert load(write_toml(scenario).encode()) == scenario
    assert msgspec.json.decode(msgspec.json.encode(scenario), type=Scenario) == scenario
    return True


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [slot for key in keys for slot in [(value, key), *slots(value[key])]]


def damaged(document, chance):
    document = copy.deepcopy(document)
    for _ in range(chance.choice((1, 1, 2, 4))):
        places = slots(document)
        holder, key = chance.choice(places)
        other_holder, other_key = chance.choice(places)
        holder[key] = copy.deepcopy(chance.choice([other_holder[other_key], *chance.sample(ODD_VALUES, 4)]))
        if chance.random() < 0.15:
            del holder[key]
    return document


def test_every_special_rule_has_its_key():
    rules, off = load(EVERY_KEY).rules, SpecialRules()

    assert [name for name in off.__struct_fields__ if getattr(rules, name) == getattr(off, name)] == []
    assert check(EVERY_KEY)


@pytest.mark.parametrize("kind", ["toml", "m44"])
def test_damaged_values(kind, rounds=100):
    chance = random.Random(44)
    clean = tomllib.loads(EVERY_KEY.decode()) if kind == "toml" else busy_document()
    write = (lambda document: lay_out(document, {}).encode()) if kind == "toml" else encoded

    assert {check(write(damaged(clean, chance))) for _ in range(rounds)} == {True, False}


def test_damaged_bytes(rounds=100):
    chance = random.Random(44)
    outcomes = set()
    for _ in range(rounds):
        data = bytearray(chance.choice((EVERY_KEY, encoded(busy_document()))))
        start = chance.randrange(len(data))
        data[start : start + chance.choice((0, 1, 9, 999))] = chance.randbytes(chance.randrange(3))
        outcomes.add(check(bytes(data)))

    assert outcomes == {True, False}


def test_any_map_from_the_editor_can_be_written_as_toml(rounds=10):
    chance = random.Random(44)
    for _ in range(rounds):
        hexagons = []
        for name in chance.sample(sorted(BOARD.by_name.keys() - {"A1", "M9"}), 80):
            pieces = {"terrain": {"name": chance.choice(list(TILES)), "orientation": chance.randint(1, 6)}}
            if chance.random() < 0.3:
                pieces["rect_terrain"] = {"name": chance.choice([*FIXTURES, *VEHICLES]), "orientation": 2}
            hexagons.append(hexagon(name, **pieces))

        assert check(m44(*hexagons, face=chance.choice(("BEACH", "WINTER"))))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (toml() + b"#" * 1_000_000, "1 MB"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, "32 levels"),
        (toml("medals = 0x" + "f" * 9000), "whole number"),
        (toml("name = 1944-06-06"), "text in quotes"),
        *((toml(f"{key} = {['A1'] * 1001}"), "1000 entries") for key in ("roads", "markers", "labels.A1")),
        (m44(*[hexagon("G5")] * 999), "1000 entries"),
    ],
    ids=range(10),
)
def test_files_that_are_no_scenario(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_scenario(data)
